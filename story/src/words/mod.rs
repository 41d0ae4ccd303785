//! Every sentence that a reader sees, rendered from claims. Nothing here looks at a board.

pub mod diagnosis;
pub mod puzzle;

mod closing;
mod concept;
mod headline;
mod people;
mod step;
mod tactic;
mod voice;

use plytale_chess::{Placed, Side};
use voice::Voice;

use crate::{
    claim::Claim,
    format::{InGame, Reply},
};

pub struct SceneText {
    pub headline: String,
    pub steps: Vec<String>,
    pub closing: Option<String>,
    pub likely: Vec<String>,
}

/// The sentences of a scene whose steps are `sans`, and in which `mover` moves first.
pub fn scene(claims: &[Claim], sans: &[String], mover: Side, user: Option<Side>) -> SceneText {
    let (mut headlines, mut purposes, mut closings) = (vec![], vec![vec![]; sans.len()], vec![]);
    let (mover, mut likely) = (Voice::new(mover, user), Vec::new());
    for claim in claims {
        match claim {
            Claim::Headline(headline) => headlines.push(headline),
            Claim::Closing(closing) => closings.push(closing),
            Claim::People(claim) => likely.push(claim),
            Claim::Step { ply, purpose } => {
                if let Some(step) = ply.checked_sub(1).and_then(|index| purposes.get_mut(index)) {
                    step.push(purpose);
                }
            }
        }
    }
    let actors = [mover, mover.other()].into_iter().cycle();
    let step =
        |((purposes, san), actor): ((&Vec<_>, &String), _)| step::text(purposes, san, actor, mover);
    SceneText {
        headline: headline::text(&headlines, sans, mover),
        steps: purposes.iter().zip(sans).zip(actors).map(step).collect(),
        closing: closing::text(&closings, &headlines, sans, mover),
        likely: people::text(&likely, sans, mover),
    }
}

/// What the punisher did in the game.
pub fn in_game(reply: Reply, punisher: Side, user: Option<Side>) -> InGame {
    let they = Voice::new(punisher, user).they();
    let text = match &reply {
        Reply::Found { played } => format!("In the game {they} found {played}."),
        Reply::Strayed { found, missed, played } => {
            format!(
                "In the game {they} found {found}, but then played {played} instead of {missed}."
            )
        }
        Reply::Missed { played } => format!("In the game {they} missed it and played {played}."),
        Reply::Other { played } => format!("In the game {they} played {played} instead."),
        Reply::GameEnded => "The game ended before the reply.".to_owned(),
    };
    InGame { reply, text }
}

fn capitalised(text: &str) -> String {
    let mut chars = text.chars();
    chars.next().map_or_else(String::new, |first| first.to_uppercase().chain(chars).collect())
}

/// "a", "a and b", "a, b and c".
fn listed(items: &[String]) -> String {
    match items {
        [most @ .., last] if !most.is_empty() => format!("{} and {last}", most.join(", ")),
        _ => items.concat(),
    }
}

fn placed(placed: &Placed) -> String {
    format!("{} on {}", placed.piece, placed.square)
}
