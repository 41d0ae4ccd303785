//! A score in the words that players use.

use crate::Score;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Band {
    Losing,
    ClearlyWorse,
    SlightlyWorse,
    Level,
    SlightlyBetter,
    ClearlyBetter,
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
