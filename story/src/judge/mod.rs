//! Judging moves on Lichess's scale.

mod accuracy;
mod band;
mod doubt;
mod game;
mod label;

pub use accuracy::{game_accuracy, move_accuracy};
pub use band::Band;
pub(crate) use game::{Judged, Round, game};
pub use label::{Label, label};
