//! Solving a position as a puzzle, in full or by one search.

use plytale_chess::{Line, Recall};

use super::{Stepped, Task, attempt, of_unknown_progress};
use crate::{
    Settings,
    puzzle::{Puzzle, solve},
    tags::Tags,
};

/// Solves a position, and scores it as a puzzle. The output is `None` if there is no move to make.
#[derive(Clone, Debug)]
pub struct Solve {
    /// Names the task in messages, and must differ from the others of its run.
    pub id: String,
    /// It ends in the position, and has the moves that led there if they are known.
    pub past: Line,
    /// Where the position comes from. They are copied into the puzzle.
    pub tags: Tags,
}

/// A cheap first look at a position, by one search. The output is `None` unless one move stands out.
#[derive(Clone, Debug)]
pub struct Sift(pub Solve);

impl Task for Solve {
    type Output = Option<Puzzle>;

    fn step(&self, settings: &Settings, answers: &dyn Recall) -> Stepped<Option<Puzzle>> {
        attempt(Some(&self.tags), settings, answers, |oracle| {
            of_unknown_progress(solve::in_full(&self.past, &self.tags, oracle))
        })
    }
}

impl Task for Sift {
    type Output = Option<Puzzle>;

    fn step(&self, settings: &Settings, answers: &dyn Recall) -> Stepped<Option<Puzzle>> {
        let Solve { past, tags, .. } = &self.0;
        attempt(Some(tags), settings, answers, |oracle| {
            of_unknown_progress(solve::from_key(past, tags, oracle))
        })
    }
}
