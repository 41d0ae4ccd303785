//! Counts over games, with a rate only where the count can bear one.

use std::{cmp::Reverse, collections::BTreeSet};

use plytale_chess::motifs::Theme;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Count, Focus, Outcome, Played, Tactic};
use crate::tags::GameResult;

/// How many sightings a rate needs before it is given. With this many, a share is within 10 points
/// and a count within 20%, 19 times in 20.
pub const ENOUGH: u32 = 97;
/// Fewer slips than this are no habit.
const LEAST_HABIT: u32 = 2;

/// A player's tactics and losses, counted over a number of games.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Summary {
    /// How many games are counted.
    pub games: u32,
    /// How many moves the player made in them.
    pub moves: u32,
    /// The games in which the player was at some point 150 centipawns or more behind.
    pub games_behind: u32,
    /// The median move number at which the player first fell that far behind; null if never.
    pub first_behind: Option<f64>,
    /// All the games that were lost, with those lost on time and those abandoned.
    pub losses: u32,
    /// The games that the player lost on time.
    pub lost_on_time: u32,
    /// The games that the player lost by leaving them.
    pub abandoned: u32,
    /// The counts for each theme that came up, the most often missed and allowed first.
    pub tactics: Vec<Tactic>,
}

impl Summary {
    /// Counts the tactics and losses in these games.
    pub fn of<'a>(games: impl Iterator<Item = &'a Played>) -> Summary {
        let games: Vec<&Played> = games.collect();
        let moves = games.iter().map(|game| game.survey.moves).sum();
        let mut behind: Vec<u32> =
            games.iter().filter_map(|game| game.survey.first_behind).collect();
        behind.sort();
        let middle =
            behind.get(behind.len().saturating_sub(1) / 2).zip(behind.get(behind.len() / 2));
        let sightings = games.iter().flat_map(|game| &game.survey.sightings);
        let themes: BTreeSet<Theme> =
            sightings.flat_map(|seen| seen.themes.iter().copied()).collect();
        let mut tactics: Vec<Tactic> =
            themes.into_iter().map(|theme| Tactic::of(theme, &games, moves)).collect();
        tactics.sort_by_key(|tactic| Reverse(tactic.slips()));
        let ended = |fate| games.iter().filter(|game| game.fate == fate).count() as u32;
        Summary {
            games: games.len() as u32,
            moves,
            games_behind: behind.len() as u32,
            first_behind: middle.map(|(low, high)| f64::from(low + high) / 2.0),
            losses: ended(GameResult::Lost)
                + ended(GameResult::LostOnTime)
                + ended(GameResult::Abandoned),
            lost_on_time: ended(GameResult::LostOnTime),
            abandoned: ended(GameResult::Abandoned),
            tactics,
        }
    }

    /// Up to three things to work on: the tactics most often missed and allowed, and then the
    /// clock, if it lost three games or more and those are at least a quarter of the losses.
    pub fn focus(&self) -> Vec<Focus> {
        let Summary { lost_on_time, losses, .. } = *self;
        let clock = (lost_on_time > LEAST_HABIT && 4 * lost_on_time >= losses)
            .then_some(Focus::Clock { lost_on_time, losses });
        let habits = self.tactics.iter().filter(|tactic| tactic.slips() >= LEAST_HABIT);
        habits
            .take(3 - usize::from(clock.is_some()))
            .copied()
            .map(Focus::Tactic)
            .chain(clock)
            .collect()
    }
}

impl Tactic {
    fn of(theme: Theme, games: &[&Played], moves: u32) -> Tactic {
        let count = |outcome| {
            let each = games.iter().map(|game| {
                let all = game.survey.sightings.iter();
                all.filter(|seen| seen.outcome == outcome && seen.themes.contains(&theme)).count()
                    as u32
            });
            Count {
                scenes: each.clone().sum(),
                games: each.filter(|scenes| *scenes > 0).count() as u32,
            }
        };
        let [spotted, missed, excluded, allowed] =
            [Outcome::Spotted, Outcome::Missed, Outcome::Excluded, Outcome::Allowed].map(count);
        let rate =
            |part: u32, whole: u32| (10_000.0 * f64::from(part) / f64::from(whole)).round() / 100.0;
        let frequency = |count: Count| (count.scenes >= ENOUGH).then(|| rate(count.scenes, moves));
        let judged = spotted.scenes + missed.scenes;
        Tactic {
            theme,
            spotted,
            missed,
            excluded,
            allowed,
            discovery_rate: (judged >= ENOUGH).then(|| rate(spotted.scenes, judged)),
            missed_per_100_moves: frequency(missed),
            allowed_per_100_moves: frequency(allowed),
        }
    }

    fn slips(&self) -> u32 {
        self.missed.scenes + self.allowed.scenes
    }
}
