//! A game's tactics as they are stored, and their counts over many games.

use plytale_chess::{Side, motifs::Theme};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Survey {
    pub side: Side,
    /// How many of its moves were evaluated.
    pub moves: u32,
    /// The number of the move after which it was first 1.5 behind.
    pub first_behind: Option<u32>,
    pub sightings: Vec<Sighting>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Sighting {
    pub outcome: Outcome,
    pub themes: Vec<Theme>,
    /// The side's own move, and its ply.
    pub played: String,
    pub ply: u32,
    /// Where `line` starts: after that move for one that is allowed, and else before it.
    pub fen: String,
    /// The engine's line, up to its mate or payoff.
    pub line: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Outcome {
    /// The best move was a tactic, and was played.
    Spotted,
    /// Another was played, and cost 100 cp or more.
    Missed,
    /// Another was played, and cost less.
    Excluded,
    /// A move cost 100 cp or more, and the best reply is a tactic.
    Allowed,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Tactic {
    pub theme: Theme,
    pub spotted: Count,
    pub missed: Count,
    pub excluded: Count,
    pub allowed: Count,
    /// The percentage spotted, of those spotted or missed. Null while it is being measured.
    pub discovery_rate: Option<f64>,
    pub missed_per_100_moves: Option<f64>,
    pub allowed_per_100_moves: Option<f64>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Count {
    pub scenes: u32,
    /// The games that they came from.
    pub games: u32,
}
