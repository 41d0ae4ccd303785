//! What players are likely to do. The shares are a model's, and are worded as estimates.

use super::{
    Script,
    phrase::{Phrase, first, say, signed},
    standing,
};
use crate::claim::{Branch, Fate, People};

/// The rating is said once for each side.
pub fn sentences(script: &Script) -> Vec<Phrase> {
    let first_branch = script.people.iter().position(|claim| matches!(claim, People::Branch(_)));
    let each = script.people.iter().enumerate();
    each.map(|(index, claim)| sentence(claim, first_branch == Some(index), script)).collect()
}

pub fn sentence(claim: &People, is_first_branch: bool, script: &Script) -> Phrase {
    let side = script.mover;
    match claim {
        People::Finds { percent, rating } => {
            say!("players-find", share = share(*percent), rating, first = script.moves(1, 1))
        }
        People::Branch(Branch { ply, percent, rating, line, fate }) => {
            let fate = match fate {
                Fate::Mated => say!("gets-mated", side = side.other()),
                Fate::Loses { net } => say!("net-at-least", net = signed(*net), side),
                Fate::Stands { score } => standing::state(*score, side),
            };
            let before = ply.saturating_sub(1);
            let (share, blow, answer) =
                (share(*percent), script.moves(before, before), first(line));
            match is_first_branch {
                true => say!("players-answer", share, rating, blow, answer, fate),
                false => say!("others-answer", share, blow, answer, fate),
            }
        }
    }
}

/// No finer than the model is right.
fn share(percent: u8) -> Phrase {
    match percent {
        ..3 => say!("share-under", percent = 5u8),
        98.. => say!("share-over", percent = 95u8),
        _ => say!("share-about", percent = (percent + 2) / 5 * 5),
    }
}
