//! What the store holds about a run.

use std::collections::BTreeMap;

use plytale_story::{Settings, StoredItem, stats::Tally};
use serde::{Deserialize, Serialize};

use crate::{
    Lane,
    message::{Intake, Place, Remark},
    telemetry::Trace,
};

/// The version of the store's layout and records. Adding a field does not change it.
pub const FORMAT: u32 = 1;
/// How many items one object of a run's input holds. An item is found by this number.
pub const CHUNK: u64 = 64;

/// What is pinned when a run is submitted.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Manifest {
    pub format: u32,
    pub lane: Lane,
    pub settings: Settings,
    /// Unix time.
    pub submitted: i64,
}

impl Manifest {
    pub fn new(lane: Lane, settings: Settings) -> Manifest {
        Manifest { format: FORMAT, lane, settings, submitted: chrono::Utc::now().timestamp() }
    }
}

/// One item of a run.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Task {
    pub item: StoredItem,
    pub place: Place,
    pub trace: Option<Trace>,
}

/// Written when all of a run's input has been read.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Seal {
    pub items: u64,
    pub intake: Intake,
}

/// Written when nothing is left to do. Each retry adds another.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct End {
    pub round: u64,
    pub items: u64,
    pub cancelled: bool,
    pub tally: Tally,
    /// By each item's index.
    pub failed: BTreeMap<u64, Remark>,
    /// Unix time.
    pub ended: i64,
}
