//! A score in words. Each word is said only well inside its meaning, as a deeper search moves a score.

use plytale_chess::Score;

use super::{
    names::Voice,
    phrase::{Phrase, say},
};
use crate::claim::{Degree, Standing, TableResult};

impl Standing {
    pub(super) fn name(self) -> Phrase {
        match (self.degree, self.is_behind) {
            (Degree::Level, _) => say!("level"),
            (Degree::Slight, false) => say!("slightly-better"),
            (Degree::Slight, true) => say!("slightly-worse"),
            (Degree::Plain, false) => say!("better"),
            (Degree::Plain, true) => say!("worse"),
            (Degree::Clear, false) => say!("clearly-better"),
            (Degree::Clear, true) => say!("clearly-worse"),
            (Degree::Decisive, false) => say!("winning"),
            (Degree::Decisive, true) => say!("losing"),
        }
    }
}

/// "White is clearly better", as a clause.
pub fn state(score: Score, mover: Voice) -> Phrase {
    let standing = Standing::from(score);
    let side = if standing.is_behind { mover.other() } else { mover };
    match standing.degree {
        Degree::Level => say!("game-is-level"),
        _ => say!("side-stands", side, standing = Standing { is_behind: false, ..standing }.name()),
    }
}

/// The same after a move that was not played.
pub fn would_be(score: Score, side: Voice) -> Phrase {
    match Standing::from(score) {
        Standing { degree: Degree::Level, .. } => say!("game-would-be-level"),
        standing => say!("side-would-stand", side, standing = standing.name()),
    }
}

/// The scores are the punisher's, and the sentence is about the side that erred.
pub fn swing(score: Score, was: Score, mover: Voice) -> Phrase {
    let (side, from, to) = (mover.other(), Standing::from(-was), Standing::from(-score));
    let standing = to.name();
    match to {
        _ if from != to => say!("swing", side, from = from.name(), to = standing),
        Standing { degree: Degree::Level, .. } => say!("swing-still-level"),
        Standing { is_behind: true, .. } => say!("swing-already", side, standing),
        _ => say!("swing-by-less", side, standing),
    }
}

/// A result from the tablebases. It is the mover's, and `was` is the mover's before the mistake.
pub fn exact(result: TableResult, was: Option<TableResult>, mover: Voice) -> Phrase {
    let name = |result| match result {
        TableResult::Win => say!("ending-lost"),
        TableResult::Draw => say!("ending-drawn"),
        TableResult::Loss => say!("ending-won"),
    };
    match (was.filter(|was| *was != result), result) {
        (Some(was), _) => say!("ending-changes", was = name(was), now = name(result)),
        (None, TableResult::Draw) => say!("ending-is-a-draw"),
        (None, TableResult::Win) => say!("ending-is-won", side = mover),
        (None, TableResult::Loss) => say!("ending-is-won", side = mover.other()),
    }
}
