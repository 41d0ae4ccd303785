//! The answer to a reader's question about one move or position.

use plytale_chess::{Score, Side};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Merit, Moment};
use crate::claim::Grade;

/// What there is to say about a move, or about a position when no move is given.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Explanation {
    /// The version of this format. Adding a field does not change it.
    pub format: u32,
    /// The position that the question is about.
    pub fen: String,
    /// The side to move in it.
    pub side: Side,
    /// The side that is addressed as "you"; null if the sides are called White and Black.
    pub user: Option<Side>,
    /// The move that was asked about, in SAN; null if the question was about the position.
    #[serde(rename = "move")]
    pub played: Option<String>,
    /// How that move compares with the best; null without one.
    pub verdict: Option<Grade>,
    /// The best move that the engine found, in SAN.
    pub best: String,
    /// The score of `side` after the move that was asked about, or else after the best move.
    pub score: Score,
    /// The name of the profile of search depths.
    pub profile: String,
    /// The depth to which the move and the best move were searched.
    pub depth: u8,
    /// The whole answer in a few sentences.
    pub summary: String,
    /// Why the move is worse than the best, and what punishes it; null if it is not worse.
    pub moment: Option<Moment>,
    /// What the move does if it is not worse, or what the best move does if none was given.
    pub merit: Option<Merit>,
    /// The questions that a reader is likely to ask next.
    pub follow_ups: Vec<FollowUp>,
}

/// A next question. To ask it, give the explanation's `fen` with this `line` and `move`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct FollowUp {
    /// What sort of question it is.
    pub kind: Curiosity,
    /// The moves from the explanation's `fen` up to the question's position, in SAN.
    pub line: Vec<String>,
    /// The move to ask about, in SAN.
    #[serde(rename = "move")]
    pub played: String,
    /// Maia's estimate of how many players choose the move, in percent; null without Maia.
    pub percent: Option<u8>,
    /// The question in words: "Why not Nxe5?"
    pub text: String,
}

/// What a follow-up question is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Curiosity {
    /// The best move in the same position.
    WhyBest,
    /// Another move in the same position.
    WhyNot,
    /// A reply that the explanation does not take.
    WhatIf,
}
