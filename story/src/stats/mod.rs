//! Population statistics. They are counts that merge by addition, so a run keeps them without
//! keeping its stories.

mod measure;
mod table;
mod tally;

pub use measure::{RowName, Split};
pub use table::{Row, Statistics};
pub use tally::{Tally, Total};

#[doc(hidden)]
pub use crate::released::stats::*;
