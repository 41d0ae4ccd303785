//! How often the side that falls behind first does not lose, by a game's published evaluations.

use plytale_chess::{Score, Side};
use serde::{Deserialize, Serialize};

use crate::tags::{self, GameResult, Tags};

const DEFICITS_CP: [i32; 5] = [150, 300, 500, 800, 1200];
/// A position counts only when there was this much play after it.
const PLIES_LEFT: usize = 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Comeback {
    pub deficit_cp: i32,
    pub games: u32,
    pub not_lost: u32,
}

pub struct Comebacks(pub [Comeback; 5]);

impl Default for Comebacks {
    fn default() -> Comebacks {
        Comebacks(DEFICITS_CP.map(|deficit_cp| Comeback { deficit_cp, games: 0, not_lost: 0 }))
    }
}

impl Comebacks {
    /// `scores` are White's, each with the ply that it follows. A game lost on time is left out.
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
