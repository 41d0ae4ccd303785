//! The aggregator: calls `tell` for each item, has its questions answered, and stores its story.

pub mod fleet;
pub mod local;

mod event;
mod folder;
mod record;
mod stories;

pub use event::{Event, RunError};
pub use folder::{FolderError, RunFolder};
pub use record::{RunRecord, Rungs};
pub use stories::{Found, Stories};
