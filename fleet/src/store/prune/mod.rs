//! Deleting old runs, and then what no run refers to. It takes no lock, and is safe beside
//! producers, aggregators, publishers and itself.

mod parts;
mod runs;

use std::{num::NonZeroUsize, time::Duration};

use serde::Serialize;

use super::Store;
use crate::{Result, RunId};

/// What a prune leaves in the store, besides every run that has not ended.
#[derive(Clone, Copy, Debug)]
pub struct Retention {
    /// So many publications: the latest, and those that rollbacks would go back to.
    pub publications: NonZeroUsize,
    /// Any other run stays for so long after its end, unless it was published and then replaced.
    pub age: Duration,
}

/// What a prune did.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Pruned {
    /// The runs that were deleted.
    pub runs: Vec<RunId>,
    /// How many runs are left.
    pub runs_left: u64,
    /// How many objects were deleted.
    pub objects: u64,
    /// How many bytes they had.
    pub bytes: u64,
}

impl Store {
    /// Deletes what the retention does not ask for. A dry run only counts it.
    pub async fn prune(&self, retention: Retention, is_dry: bool) -> Result<Pruned> {
        let mut pruner = Pruner { store: self, retention, is_dry, pruned: Pruned::default() };
        pruner.runs().await?;
        pruner.parts().await?;
        Ok(pruner.pruned)
    }
}

struct Pruner<'a> {
    store: &'a Store,
    retention: Retention,
    is_dry: bool,
    pruned: Pruned,
}

impl Pruned {
    fn count(&mut self, bytes: u64) {
        (self.objects, self.bytes) = (self.objects + 1, self.bytes + bytes);
    }
}
