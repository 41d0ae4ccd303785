//! The lines that a search gives at one depth.

use serde::{Deserialize, Serialize};
use shakmaty::uci::UciMove;

use crate::Score;

/// One line of best play from the position that was asked about, with its score.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Variation {
    /// The score for the side that plays the first move.
    pub score: Score,
    /// The moves of both sides in turn, with castling as king takes rook.
    pub moves: Vec<UciMove>,
}

/// How a search ranked the moves at one depth on the way to its last.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Iteration {
    /// The depth, in plies.
    pub depth: u8,
    /// Each variation's first move and score, best first.
    pub ranking: Vec<(UciMove, Score)>,
}

impl Iteration {
    /// The ranking that these lines, all of one depth, make.
    pub fn of(depth: u8, variations: &[Variation]) -> Iteration {
        let ranking = variations.iter().filter_map(|line| Some((*line.moves.first()?, line.score)));
        Iteration { depth, ranking: ranking.collect() }
    }
}
