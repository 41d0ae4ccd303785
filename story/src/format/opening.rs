//! A game's opening.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// The last named opening position that a game reached.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Opening {
    /// Its code in the Encyclopaedia of Chess Openings, such as `B12`.
    pub eco: String,
    /// Its English name.
    pub name: String,
    /// The move after which the game never again stood on a named line; null if it ended on one.
    pub left: Option<Departure>,
    /// The same in words.
    pub text: String,
}

/// The move that leaves the named lines.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Departure {
    /// The move's ply: 1 for White's first move.
    pub ply: u32,
    /// The move, in SAN.
    #[serde(rename = "move")]
    pub played: String,
}
