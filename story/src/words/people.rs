//! What players are likely to do. The shares are a model's, and are worded as estimates.

use super::{Voice, standing};
use crate::claim::{Branch, Fate, People};

/// The rating is said once for each side.
pub fn text(claims: &[&People], sans: &[String], mover: Voice) -> Vec<String> {
    let first_branch = claims.iter().position(|claim| matches!(claim, People::Branch(_)));
    let each = claims.iter().enumerate();
    each.map(|(index, claim)| sentence(claim, first_branch == Some(index), sans, mover)).collect()
}

fn sentence(claim: &People, is_first_branch: bool, sans: &[String], mover: Voice) -> String {
    let san = |ply: usize| {
        ply.checked_sub(1).and_then(|index| sans.get(index)).map_or("", String::as_str)
    };
    match claim {
        People::Finds { percent, rating } => {
            format!("{} of players rated {rating} would find {}.", share(*percent), san(1))
        }
        People::Branch(Branch { ply, percent, rating, line, fate }) => {
            let then = match fate {
                Fate::Mated => format!("{} mated", mover.other().with_verb("get", "gets")),
                Fate::Loses { net } => format!("net at least +{net} for {}", mover.them()),
                Fate::Stands { score } => standing::state(*score, mover),
            };
            let (share, played) = (share(*percent), line.first().map_or("", String::as_str));
            let who =
                if is_first_branch { format!(" of players rated {rating}") } else { String::new() };
            format!("{share}{who} would answer {} with {played}: {then}.", san(ply - 1))
        }
    }
}

/// No finer than the model is right.
fn share(percent: u8) -> String {
    match percent {
        ..3 => "Under 5%".to_owned(),
        98.. => "Over 95%".to_owned(),
        _ => format!("About {}%", (percent + 2) / 5 * 5),
    }
}
