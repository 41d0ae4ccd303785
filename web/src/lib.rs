//! The pages: a [`Report`] of stories, a diagnosis, and a booklet of puzzles.
//!
//! Each page carries its data as JSON, and the modules in `assets` draw it. None needs a network.

mod booklet;
mod diagnosis;
mod frames;
mod game;
mod page;
mod report;
mod script;

pub use booklet::{BOOKLET_PAGE, booklet_page};
pub use diagnosis::{DIAGNOSIS_PAGE, diagnosis_page};
pub use report::Report;
