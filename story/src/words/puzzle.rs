//! What is said about a puzzle, apart from its solution.

use plytale_chess::Side;

use crate::format::puzzle::{Flaw, Goal};

/// What the solver is asked to do: "White to move and mate in 2."
pub fn task(goal: Goal, solver: Side) -> String {
    let aim = match goal {
        Goal::Mate(moves) => format!("mate in {moves}"),
        Goal::Win => "win".to_owned(),
        Goal::Advantage => "get a clear advantage".to_owned(),
        Goal::Hold => "hold the game".to_owned(),
        Goal::Resist => "resist".to_owned(),
    };
    format!("{solver} to move and {aim}.")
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
