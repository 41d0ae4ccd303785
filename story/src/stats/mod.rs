//! Counts over stories. They merge by addition, so a run keeps them without keeping its stories.

mod tally;

pub use tally::{Count, Tally};
