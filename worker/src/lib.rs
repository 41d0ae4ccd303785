//! The worker: takes jobs from the fleet's queues, and answers them with its engines.

mod jobs;
#[allow(missing_docs)]
mod released;
mod service;

#[doc(hidden)]
pub use released::*;
pub use service::{WorkerError, serve};
