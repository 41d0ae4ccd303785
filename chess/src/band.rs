//! A score in the words that players use.

use crate::Score;

/// How a side stands by its score, in order from worst to best.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Band {
    /// Behind by 300 centipawns or more, or being mated.
    Losing,
    /// Behind by 150 to 299 centipawns.
    ClearlyWorse,
    /// Behind by 50 to 149 centipawns.
    SlightlyWorse,
    /// Less than 50 centipawns ahead or behind.
    Level,
    /// Ahead by 50 to 149 centipawns.
    SlightlyBetter,
    /// Ahead by 150 to 299 centipawns.
    ClearlyBetter,
    /// Ahead by 300 centipawns or more, or mating.
    Winning,
}

impl From<Score> for Band {
    fn from(score: Score) -> Band {
        match score.centipawns() {
            ..=-300 => Band::Losing,
            -299..=-150 => Band::ClearlyWorse,
            -149..=-50 => Band::SlightlyWorse,
            -49..=49 => Band::Level,
            50..=149 => Band::SlightlyBetter,
            150..=299 => Band::ClearlyBetter,
            300.. => Band::Winning,
        }
    }
}
