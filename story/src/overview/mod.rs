//! A game as a whole: its opening, how it went, and the moves that deserve praise.

mod course;
mod highlights;

pub use course::{claims, is_winning};
pub use highlights::highlights;
use plytale_chess::{Line, openings};

use crate::format::{Departure, Opening};

/// With no words yet.
pub fn opening(game: &Line) -> Option<Opening> {
    let openings::Name { eco, name } = openings::name(game)?;
    let known = openings::known_plies(game);
    let last_known = game.position(known);
    let left = (game.played(known + 1))
        .map(|played| Departure { ply: last_known.ply(), played: last_known.san(played) });
    Some(Opening { eco: eco.to_owned(), name: name.to_owned(), left, text: String::new() })
}
