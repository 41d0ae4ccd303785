//! The aggregator: steps each task, has its questions answered, and stores what it makes.
//!
//! There are two schedulers, [`local`] and [`fleet`], and both take a task through the same round.

pub mod diagnosis;
pub mod export;
pub mod flat;
pub mod fleet;
pub mod local;
pub mod puzzles;

mod event;
mod folder;
mod given;
mod record;
#[allow(missing_docs)]
mod released;
mod round;
mod stories;
mod versioned;

pub use event::{Event, RunError};
pub use folder::{FolderError, Lock, RunFolder, is_same_file, replace_file};
pub use given::Keeping;
pub use record::{Effort, HumanRoads, RunRecord, Rungs};
#[doc(hidden)]
pub use released::report;
pub use stories::{Found, Stories};
