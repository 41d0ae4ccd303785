//! The aggregator: calls `tell` for each item, has its questions answered, and stores its story.

pub mod diagnosis;
pub mod export;
pub mod fleet;
pub mod local;
pub mod puzzles;
pub mod report;

mod event;
mod folder;
mod record;
mod stories;
mod versioned;

pub use event::{Event, RunError};
pub use folder::{FolderError, Lock, RunFolder, is_same_file, replace_file};
pub use record::{RunRecord, Rungs};
pub use stories::{Found, Stories};
