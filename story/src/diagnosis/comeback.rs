//! How often the side that falls behind first does not lose, by a game's published evaluations.

use plytale_chess::{Score, Side};
use serde::{Deserialize, Serialize};

use crate::tags::{self, GameResult, Tags};

const DEFICITS_CP: [i32; 5] = [150, 300, 500, 800, 1200];
/// A position counts only when there was this much play after it.
const PLIES_LEFT: usize = 20;

/// How often the side that was first to fall behind by a given score did not lose.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Comeback {
    /// How far behind the side was at least, in centipawns.
    pub deficit_cp: i32,
    /// The games in which a side fell that far behind, and play went on for 20 plies or more.
    pub games: u32,
    /// How many of those games that side won or drew.
    pub not_lost: u32,
}

/// The comeback table, with a row for each deficit: 150, 300, 500, 800 and 1200 centipawns.
pub struct Comebacks(pub [Comeback; 5]);

impl Default for Comebacks {
    fn default() -> Comebacks {
        Comebacks(DEFICITS_CP.map(|deficit_cp| Comeback { deficit_cp, games: 0, not_lost: 0 }))
    }
}

impl Comebacks {
    /// Adds a game that lasted `plies`, unless it was lost on time or its result is unknown.
    /// `scores` are White's, each with the ply that it follows.
    pub fn count(&mut self, tags: &Tags, plies: usize, scores: &[(usize, Score)]) {
        let fates = [Side::White, Side::Black].map(|side| tags::fate(tags, side));
        if fates.contains(&GameResult::LostOnTime) || fates.contains(&GameResult::Unknown) {
            return;
        }
        for row in &mut self.0 {
            let first = scores.iter().find(|(_, score)| score.centipawns().abs() >= row.deficit_cp);
            if let Some((_, score)) = first.filter(|(ply, _)| ply + PLIES_LEFT <= plies) {
                let fate = fates[usize::from(*score > Score::DRAW)];
                row.games += 1;
                row.not_lost += u32::from(matches!(fate, GameResult::Won | GameResult::Drew));
            }
        }
    }
}
