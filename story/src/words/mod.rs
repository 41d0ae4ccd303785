//! The last stage: every sentence that a reader sees, rendered from claims.
//!
//! Nothing here looks at a board or asks an engine. So [`write_story`] can put a stored story into
//! words again, as after a change of wording.

pub mod diagnosis;
pub mod puzzle;

mod closing;
mod concept;
mod deed;
mod finding;
mod headline;
mod mechanism;
mod people;
mod play;
mod script;
mod spoils;
mod standing;
mod step;
mod summary;
mod voice;
mod whole;

pub(crate) use finding::finding;
use plytale_chess::{Piece, Placed, Side};
use script::Script;
pub use summary::summary;
use voice::Voice;
pub(crate) use whole::{write_moment, write_summary};
pub use whole::{write_puzzle, write_story};

use crate::{
    claim::Claim,
    format::{InGame, Reply},
};

/// All the sentences of one scene.
pub struct SceneText {
    /// The opening sentences, which say what the line shows.
    pub headline: String,
    /// The words for each move of the line, in order.
    pub steps: Vec<String>,
    /// The last words, which say how things stand. `None` if the claims give none.
    pub closing: Option<String>,
    /// A sentence for each claim about what players are likely to do. Empty without Maia.
    pub likely: Vec<String>,
}

/// The sentences of a scene whose steps are `sans`, and in which `mover` moves first.
pub fn scene(claims: &[Claim], sans: &[String], mover: Side, user: Option<Side>) -> SceneText {
    let script = Script::new(claims, sans.iter().map(String::as_str).collect(), mover, user);
    SceneText {
        headline: headline::text(&script),
        steps: (1..=sans.len()).map(|ply| step::text(&script, ply)).collect(),
        closing: closing::text(&script),
        likely: people::text(&script.people, sans, script.mover),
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

/// Two phrases with one subject. A comma keeps them apart where one has parts of its own.
fn joined(first: &str, second: &str) -> String {
    let has_parts = [first, second].iter().any(|part| part.contains(',') || part.contains(" and "));
    format!("{first}{} and {second}", if has_parts { "," } else { "" })
}

fn placed(placed: &Placed) -> String {
    format!("{} on {}", placed.piece, placed.square)
}

/// "the b4 bishop", or "the queen".
fn the(placed: Placed) -> String {
    match placed.piece {
        Piece::King | Piece::Queen => format!("the {}", placed.piece),
        piece => format!("the {} {piece}", placed.square),
    }
}

fn number(count: usize) -> String {
    let names = ["no", "one", "two", "three", "four", "five", "six", "seven", "eight"];
    names.get(count).map_or_else(|| count.to_string(), |name| (*name).to_owned())
}

fn times(count: u8) -> String {
    match count {
        1 => "once".to_owned(),
        2 => "twice".to_owned(),
        _ => format!("{} times", number(count.into())),
    }
}
