//! What the store holds about a run.

use std::collections::BTreeMap;

use plytale_chess::Question;
use plytale_story::{Settings, StoredItem, recheck::Check, stats::Tally};
use plytale_telemetry::Trace;
use serde::{Deserialize, Serialize};

use crate::{
    Lane,
    message::{Intake, Place, Remark},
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
    /// It is told on one machine, and Redis knows nothing of it.
    pub local: bool,
}

impl Manifest {
    pub fn new(lane: Lane, settings: Settings) -> Manifest {
        Manifest {
            format: FORMAT,
            lane,
            settings,
            submitted: chrono::Utc::now().timestamp(),
            local: false,
        }
    }
}

/// One item of a run.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct RunItem {
    pub item: StoredItem,
    pub place: Place,
    pub trace: Option<Trace>,
}

impl RunItem {
    /// Whether a question's answer is worth keeping in the store: a deep one, or a re-check's.
    pub fn is_expensive(&self, question: &Question, settings: &Settings) -> bool {
        const DEEP: u8 = 20;
        let Some(limits) = question.limits() else { return false };
        let (depth, own) = (limits.depth, &settings.profile);
        let is_checks = |check: &Check| {
            depth >= check.profile.branch_depth.min(check.profile.confirm_depth)
                && check.profile != *own
        };
        depth.get() >= DEEP || self.item.checks.iter().any(is_checks)
    }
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

impl End {
    pub fn now(
        round: u64,
        items: u64,
        cancelled: bool,
        tally: Tally,
        failed: BTreeMap<u64, Remark>,
    ) -> End {
        End { round, items, cancelled, tally, failed, ended: chrono::Utc::now().timestamp() }
    }
}
