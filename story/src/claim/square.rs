//! A square, and the pieces that bear on it.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use shakmaty::Square;

/// A square, written as in "e4".
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct SquareName(
    #[serde(with = "plytale_chess::square")]
    #[schemars(with = "String")]
    pub Square,
);

/// The pieces that bear on a square, with those that stand behind them on the same line.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Contest {
    /// How many enemy pieces attack the piece on the square.
    pub attackers: u8,
    /// How many pieces of its own side defend it.
    pub defenders: u8,
}
