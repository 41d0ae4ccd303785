//! The statements about how a scene leaves the game.

use plytale_chess::Score;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// How things stand at the end of a scene. Scores are those of the mover, the side that moves first
/// in the scene.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(tag = "type", rename_all = "kebab-case")]
pub enum Closing {
    /// The other side can't get the material back.
    Final {
        /// The lowest of the scores that the searches gave the mover for the told line.
        score: Score,
    },
    /// A road keeps the scene from being proved: "But with c3 instead of Qd2, White may avoid the
    /// loss."
    WayOut {
        /// The ply of the scene at which the road starts, counting from 1. It may be the one after
        /// the last step.
        ply: usize,
        /// The defender's move that starts the road, in SAN.
        san: String,
    },
    /// Says only who stands better: "Black is winning."
    Standing {
        /// The mover's score in the told line.
        score: Score,
    },
    /// What the mistake did to the score: "White goes from about level to losing."
    Swing {
        /// The mover's score after the mistake.
        score: Score,
        /// The mover's score before the mistake, which is lower.
        was: Score,
    },
    /// The mover was worse before the mistake: "That brings Black back to about level."
    BackToLevel {
        /// The mover's score at the end of the steps.
        score: Score,
        /// The mover's score before the mistake.
        was: Score,
    },
    /// The mover is ahead in material, and the game is level all the same.
    PaidFor {
        /// The mover's score at the end of the steps.
        score: Score,
    },
    /// The steps end in stalemate.
    Stalemate,
}
