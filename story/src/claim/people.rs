//! The statements about what players are likely to do.

use plytale_chess::Score;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// What players of a given rating are likely to play, as Maia predicts it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(tag = "type", rename_all = "kebab-case")]
pub enum People {
    /// How many players find the scene's first move: "About 40% of players rated 1500 would find
    /// Qa5+."
    Finds {
        /// The share of players who would play it, from 0 to 100.
        percent: u8,
        /// The rating of the players that Maia's network predicts.
        rating: u16,
    },
    /// A likely move of the defender's that the steps do not take, and where it leads.
    Branch(Branch),
}

/// A likely move of the defender's that the steps do not take.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Branch {
    /// The ply of the scene at which it would be played, counting from 1.
    pub ply: usize,
    /// The share of players who would play it there, from 0 to 100.
    pub percent: u8,
    /// The rating of the players that Maia's network predicts.
    pub rating: u16,
    /// The move and what follows, as far as the evidence goes.
    pub line: Vec<String>,
    /// Where the move leads.
    pub fate: Fate,
}

/// Where a likely move of the defender's leads. "The mover" is the side that moves first in the
/// scene.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(tag = "fate", rename_all = "kebab-case")]
pub enum Fate {
    /// The defender is mated at the end of the branch's line.
    Mated,
    /// The defender loses material: "net at least +3 for Black".
    Loses {
        /// The sum that the mover keeps, in pawns, counted from the start of the scene.
        net: i32,
    },
    /// Neither a mate nor a gain is shown, so only the score is told.
    Stands {
        /// The mover's score after the defender's move.
        score: Score,
    },
}
