//! The aggregator: calls `tell` for each item, has its questions answered, and stores its story.

mod folder;
mod record;
mod run;
mod waiting;

pub use folder::{FolderError, RunFolder};
pub use record::{RunRecord, Rungs};
pub use run::{Channels, Event, RunError, run};
