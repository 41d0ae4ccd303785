//! Why a move is good.

use plytale_chess::Side;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Lead, Scene};
use crate::claim::Feat;

/// A good move: what it does, and why the natural alternative is worse.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Merit {
    /// The move's ply: 1 for White's first move. From a FEN, it follows the FEN's move number.
    pub ply: u32,
    /// The side that makes the move.
    pub side: Side,
    /// The position before the move.
    pub fen: String,
    /// The move, in SAN.
    #[serde(rename = "move")]
    pub played: String,
    /// What a highlight is praised for. Absent in an explanation.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub kind: Option<Feat>,
    /// The whole explanation in a few sentences.
    pub summary: String,
    /// The scene that shows what the move does. It starts at `fen`, with the move.
    pub scene: Scene,
    /// A move that a player might well choose instead, and that is worse; null if there is none.
    pub alternative: Option<Alternative>,
}

/// The move that a good one is compared with.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Alternative {
    /// The move, in SAN.
    #[serde(rename = "move")]
    pub played: String,
    /// Whether it is worse for what it allows, or for what it misses.
    pub lead: Lead,
    /// The scene that shows what follows it. It starts after the move.
    pub scene: Scene,
}
