//! What is said about a puzzle, apart from its solution.

use plytale_chess::Side;

use super::{Language, names::Voice, phrase::say};
use crate::format::puzzle::{Flaw, Goal};

/// What the solver is asked to do: "White to move and mate in 2."
pub fn task(goal: Goal, solver: Side) -> String {
    task_in(goal, solver, Language::ENGLISH)
}

pub(super) fn task_in(goal: Goal, solver: Side, language: Language) -> String {
    let side = Voice::new(solver, None);
    language.sentence(&match goal {
        Goal::Mate(count) => say!("task-mate", side, count),
        Goal::Win => say!("task-win", side),
        Goal::Advantage => say!("task-advantage", side),
        Goal::Hold => say!("task-hold", side),
        Goal::Resist => say!("task-resist", side),
    })
}

/// Why a puzzle is not unique, as a clause in lower case: "there is only one legal move".
pub fn flaw(flaw: &Flaw) -> String {
    match flaw {
        Flaw::OnlyLegalMove => "there is only one legal move".to_owned(),
        Flaw::Lost => "no move holds the game".to_owned(),
        Flaw::Second { at: 1, san } => format!("{san} comes too close to the key"),
        Flaw::Second { at, san } => format!("{san} comes too close, at move {at} of the solution"),
        Flaw::Refuted { at } => format!("the key's score falls at move {at} of the solution"),
    }
}
