//! Labelling: quiet positions in which the side to move is winning or losing, but not yet by much.

use std::{collections::HashSet, ops::RangeInclusive};

use plytale_chess::Side;
use serde::{Deserialize, Serialize};

use crate::{
    analyst::Analyst,
    game::{Game, Ranked, Search},
    records::{FIRST_PLY, Games},
    stored::Course,
};

/// The size of a winning or a losing score.
const BAND: RangeInclusive<i32> = 125..=250;
/// Only a position that comes near it at a glance gets the full search.
const NEAR_BAND: RangeInclusive<i32> = 90..=290;
const GAMES_AT_ONCE: usize = 16;
/// The positions of one game are much alike, so no more of them are looked at.
const POSITIONS_PER_GAME: usize = 32;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Labels {
    pub wanted: usize,
    games_read: usize,
    /// Those of them that gave a label.
    pub games_used: usize,
    /// The winning positions with White to move and with Black, and then the losing ones. Equal
    /// numbers of each keep a concept from gaining by guessing the colour.
    groups: [Vec<String>; 4],
}

impl Labels {
    pub fn new(wanted: usize) -> Labels {
        Labels { wanted, games_read: 0, games_used: 0, groups: Default::default() }
    }

    pub fn count(&self) -> usize {
        self.groups.iter().map(Vec::len).sum()
    }

    /// The winning positions and the losing ones, with as many of each colour in both.
    pub fn balanced(&self) -> [Vec<&str>; 2] {
        let sizes = [0, 1].map(|side| self.groups[side].len().min(self.groups[2 + side].len()));
        [&self.groups[..2], &self.groups[2..]].map(|colours| {
            let taken = colours.iter().zip(sizes).flat_map(|(group, size)| &group[..size]);
            taken.map(String::as_str).collect()
        })
    }

    pub async fn extend<G: Game>(
        &mut self,
        game: &mut G,
        games: &Games<G>,
        course: &Course,
    ) -> anyhow::Result<bool> {
        if !(0..self.groups.len()).any(|group| self.has_room(group)) {
            return Ok(false);
        }
        let at_once = self.wanted.div_ceil(POSITIONS_PER_GAME).clamp(1, GAMES_AT_ONCE);
        let (analyst, first) = (&mut Analyst::new(game), self.games_read);
        let records = games.some(first..first + at_once, course, analyst).await?;
        let (mut random, mut drawn) = (course.random("labels", first), Vec::new());
        for (number, record) in records.iter().enumerate() {
            let later = record.positions().into_iter().skip(FIRST_PLY).map(|own| (number, own));
            drawn.extend(random.choose_multiple(later, POSITIONS_PER_GAME));
        }

        let positions =
            |all: &[(_, G::Position)]| Vec::from_iter(all.iter().map(|own| own.1.clone()));
        let mut glances = analyst.best(&positions(&drawn), Search::GLANCE).await?.into_iter();
        drawn
            .retain(|(_, own)| self.group::<G>(own, glances.next().flatten(), NEAR_BAND).is_some());
        let verdicts = analyst.best(&positions(&drawn), Search::VERDICT).await?;
        let mut known = HashSet::<String>::from_iter(self.groups.iter().flatten().cloned());
        let mut used = HashSet::new();
        for ((number, position), best) in drawn.iter().zip(verdicts) {
            let text = G::write_position(position);
            if let Some(group) = self.group::<G>(position, best, BAND)
                && known.insert(text.clone())
            {
                self.groups[group].push(text);
                used.insert(number);
            }
        }
        self.games_used += used.len();
        self.games_read += records.len();
        Ok(!records.is_empty())
    }

    fn has_room(&self, group: usize) -> bool {
        self.groups[group].len() < self.wanted.div_ceil(self.groups.len())
    }

    /// The group for a position, if it is quiet, its score is in the band, and that group has room.
    fn group<G: Game>(
        &self,
        position: &G::Position,
        best: Option<Ranked<G::Move>>,
        band: RangeInclusive<i32>,
    ) -> Option<usize> {
        let best = best.filter(|best| band.contains(&best.score.abs()))?;
        let group = 2 * usize::from(best.score < 0) + usize::from(G::turn(position) == Side::Black);
        (self.has_room(group) && !G::is_forcing(position, best.played)).then_some(group)
    }
}
