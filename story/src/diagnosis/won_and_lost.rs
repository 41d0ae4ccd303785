//! Where a player's games are won and lost.

use std::{cmp::Reverse, collections::BTreeMap};

use plytale_chess::{Phase, Side};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Mistakes, Played, TimeLeft};
use crate::{format::ReasonKind, tags::GameResult};

/// Where games were won and lost, counted over those whose survey has a `course`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct WonAndLost {
    /// How many games are counted.
    pub games: u32,
    /// The results with each colour in each opening, the most played first.
    pub openings: Vec<OpeningResults>,
    /// The player's moves and mistakes in each phase.
    pub phases: BTreeMap<Phase, Mistakes>,
    /// The same, by how much time they had left.
    pub clock: BTreeMap<TimeLeft, Mistakes>,
    /// The results of the games in which they had a won position.
    pub winning: Results,
    /// The results of the games in which they had a lost position.
    pub losing: Results,
    /// The results by the reason for each game's costliest mistake, the most common first.
    pub reasons: Vec<ReasonResults>,
}

/// How some games ended for the player. A game with no result counts in `games` alone.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Results {
    /// How many games there were.
    pub games: u32,
    /// How many the player won.
    pub won: u32,
    /// How many were drawn.
    pub drawn: u32,
    /// How many the player lost, in whatever way.
    pub lost: u32,
}

/// The games of one opening, with one colour.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct OpeningResults {
    /// The opening's family.
    pub name: String,
    /// The player's colour.
    pub side: Side,
    /// How they ended.
    pub results: Results,
}

/// The games whose costliest mistake had one kind of reason.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct ReasonResults {
    /// The kind of reason.
    pub kind: ReasonKind,
    /// How they ended.
    pub results: Results,
}

impl WonAndLost {
    /// Counts these games.
    pub fn of(games: &[Played]) -> WonAndLost {
        let mut all = WonAndLost::default();
        let mut openings = BTreeMap::<(&String, bool), Results>::new();
        let mut reasons = BTreeMap::<ReasonKind, Results>::new();
        for game in games {
            let Some(course) = &game.survey.course else { continue };
            let is_white = game.survey.side == Side::White;
            all.games += 1;
            add(&mut all.phases, &course.phases);
            add(&mut all.clock, &course.clock);
            let rows = [
                course.opening.as_ref().map(|name| openings.entry((name, is_white)).or_default()),
                course.worst.map(|kind| reasons.entry(kind).or_default()),
                course.was_winning.then_some(&mut all.winning),
                course.was_losing.then_some(&mut all.losing),
            ];
            rows.into_iter().flatten().for_each(|row| row.count(game.fate));
        }
        all.openings.extend(openings.into_iter().map(|((name, is_white), results)| {
            let side = if is_white { Side::White } else { Side::Black };
            OpeningResults { name: name.clone(), side, results }
        }));
        all.reasons
            .extend(reasons.into_iter().map(|(kind, results)| ReasonResults { kind, results }));
        all.openings.sort_by_key(|row| Reverse(row.results.games));
        all.reasons.sort_by_key(|row| Reverse(row.results.games));
        all
    }

    pub(super) fn is_empty(&self) -> bool {
        self.games == 0
    }
}

impl Results {
    fn count(&mut self, result: GameResult) {
        self.games += 1;
        match result {
            GameResult::Won => self.won += 1,
            GameResult::Drew => self.drawn += 1,
            GameResult::Lost | GameResult::LostOnTime | GameResult::Abandoned => self.lost += 1,
            GameResult::Unknown => (),
        }
    }
}

fn add<K: Ord + Copy>(sums: &mut BTreeMap<K, Mistakes>, more: &BTreeMap<K, Mistakes>) {
    for (key, own) in more {
        let sum = sums.entry(*key).or_default();
        (sum.moves, sum.mistakes) = (sum.moves + own.moves, sum.mistakes + own.mistakes);
    }
}
