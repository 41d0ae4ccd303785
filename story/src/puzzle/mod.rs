//! Positions with one surprising solution: solving, scoring, ranking and composing them.

pub mod evolution;

mod mining;
mod published;
mod ranking;
mod solution;
pub(crate) mod solve;
mod surprise;

pub use mining::candidates;
pub use ranking::{Ranked, distance, distinct, ranked};

pub use crate::format::puzzle::{
    Choice, FORMAT, Flaw, Goal, LastMove, Published, Puzzle, Scored, Surprise,
};

/// The tag in which a position brings its name.
pub const ID_TAG: &str = "PuzzleId";
/// The tag in which a position brings the key move that its source gives.
pub const KEY_TAG: &str = "Key";
