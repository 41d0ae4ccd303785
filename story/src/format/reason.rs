//! A moment's reason as it is stored, for statistics and filters.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// Why a move was bad.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Reason {
    /// What sort of thing the move allowed or missed.
    pub kind: ReasonKind,
    /// Whether the move allowed it or missed it, and so which scene shows it.
    pub lead: Lead,
    /// An estimate of how much of the score's drop the reason accounts for, in percent.
    pub share: u8,
    /// The move that the reason turns on, in UCI: the punishment, or the chance that was missed.
    /// Null if there is none.
    pub key_move: Option<String>,
    /// The latest moment in the four plies before that turned on the same move; absent if none did.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub same_as: Option<SameIdea>,
}

/// An earlier moment of the same game.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct SameIdea {
    /// The `ply` of that moment.
    pub ply: u32,
    /// The move of that moment, in SAN.
    #[serde(rename = "move")]
    pub played: String,
}

/// Which scene holds the reason.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Lead {
    /// The consequence: the move allowed something.
    Allowed,
    /// The correct move: the move missed something.
    Missed,
}

/// What sort of thing made a move bad.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema,
)]
#[serde(rename_all = "kebab-case")]
pub enum ReasonKind {
    /// It allows a forced mate.
    Mate,
    /// It lets a forced mate go.
    MissedMate,
    /// It leaves or puts a piece or a pawn where it is simply taken.
    HangingPiece,
    /// It does not take a piece or a pawn that was there to be taken.
    MissedCapture,
    /// It allows a combination that wins material.
    Tactic,
    /// It misses a combination that wins material.
    MissedTactic,
    /// It allows an attack on the king.
    KingAttack,
    /// It misses an attack on the king.
    MissedAttack,
    /// It makes or allows the wrong trade, or misses the right one.
    Trade,
    /// It costs time or development in the first twelve moves.
    Opening,
    /// It is about the pawns' structure.
    Structure,
    /// It is about whose pieces get the better squares.
    Activity,
    /// It is about a passed pawn, or about the kings and pawns of an ending.
    Endgame,
    /// It allows a draw, or misses one.
    Draw,
    /// Nothing was found but the score.
    Score,
}

impl ReasonKind {
    /// Every kind's name, in their order.
    pub const NAMES: [&str; 15] = [
        "mate",
        "missed-mate",
        "hanging-piece",
        "missed-capture",
        "tactic",
        "missed-tactic",
        "king-attack",
        "missed-attack",
        "trade",
        "opening",
        "structure",
        "activity",
        "endgame",
        "draw",
        "score",
    ];

    /// The kind's name in JSON, such as `hanging-piece`.
    pub fn name(self) -> &'static str {
        ReasonKind::NAMES[self as usize]
    }
}
