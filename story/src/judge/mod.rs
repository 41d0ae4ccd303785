//! The second stage: judging moves on Lichess's scale.

mod accuracy;
mod doubt;
mod game;
mod position;

pub use accuracy::{game_accuracy, move_accuracy};
pub(crate) use game::{Aim, Judged, Pass, game, resumed};
pub use plytale_chess::{Band, Label, label};
