//! The opening, the middlegame and the endgame.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::Position;

/// A part of a game, by the pieces on the board other than kings and pawns.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema,
)]
#[serde(rename_all = "lowercase")]
pub enum Phase {
    /// The first ten moves, while there are eleven pieces or more.
    Opening,
    /// Neither of the others.
    Middlegame,
    /// Six pieces or fewer.
    Endgame,
}

impl Phase {
    /// The phase that a position is in.
    pub fn of(position: &Position) -> Phase {
        let board = position.board();
        match ((board.occupied() & !board.pawns() & !board.kings()).count(), position.ply()) {
            (..=6, _) => Phase::Endgame,
            (11.., ..=21) => Phase::Opening,
            _ => Phase::Middlegame,
        }
    }

    /// Its name in JSON, such as `middlegame`.
    pub fn name(self) -> &'static str {
        match self {
            Phase::Opening => "opening",
            Phase::Middlegame => "middlegame",
            Phase::Endgame => "endgame",
        }
    }
}
