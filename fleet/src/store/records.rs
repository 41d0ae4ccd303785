//! What the store holds about a run.

use std::collections::{BTreeMap, BTreeSet};

use plytale_chess::Question;
use plytale_story::{PlayerName, Settings, StoredItem, recheck::Check, stats::Tally};
use plytale_telemetry::Trace;
use serde::{Deserialize, Serialize};

use crate::{
    Lane,
    message::{Intake, Place, Remark},
};

/// The version of the store's layout and records. Adding a field does not change it.
///
/// A run of version 1 holds its sources and stories. One of version 2 refers to them.
pub const FORMAT: u32 = 2;
/// The version of the catalogue's and the publications' records, which version 2 left as they were.
pub(super) const FIRST_FORMAT: u32 = 1;
/// How many items one object of a run's input holds. An item is found by this number.
pub const CHUNK: u64 = 64;

/// What is pinned when a run is submitted.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Manifest {
    /// The version of the store's records that the run was written in.
    pub format: u32,
    /// The priority that the run was submitted with.
    pub lane: Lane,
    /// The engine and the settings that all its items are told with.
    pub settings: Settings,
    /// When the run was submitted, in seconds of Unix time.
    pub submitted: i64,
    /// It is told on one machine, and Redis knows nothing of it.
    pub local: bool,
    /// Runs with the same owner take their turns as one. With `None`, the run has turns of its own.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub owner: Option<u16>,
}

impl Manifest {
    /// The manifest of a run that is submitted to the fleet at this instant.
    pub fn new(lane: Lane, settings: Settings) -> Manifest {
        Manifest {
            format: FORMAT,
            lane,
            settings,
            submitted: super::now(),
            local: false,
            owner: None,
        }
    }

    /// The same, as a player's run. The owner's number is too short to say who that is.
    #[must_use]
    pub fn owned_by(self, player: Option<&PlayerName>) -> Manifest {
        let owner = player.and_then(|name| u16::from_str_radix(&name.digest()[..4], 16).ok());
        Manifest { owner, ..self }
    }
}

/// One item of a run.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct RunItem {
    /// The game or other item, in its stored form.
    pub item: StoredItem,
    /// Where it starts in the input.
    pub place: Place,
    /// The trace that was begun when it was submitted. `None` if the producer was not tracing.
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
    /// How many items the run has in all.
    pub items: u64,
    /// What became of the input that is not among those items.
    pub intake: Intake,
}

/// Written when nothing is left to do. Each retry adds another.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct End {
    /// How many times the run had been retried: 0 for its first end.
    pub round: u64,
    /// How many items were submitted, whether or not they were told.
    pub items: u64,
    /// Whether the run was cancelled, in which case items may be neither told nor failed.
    pub cancelled: bool,
    /// The counts of the run's stories and searches, those before a retry included.
    pub tally: Tally,
    /// Why each failed item failed, by the item's index, counting from 0.
    pub failed: BTreeMap<u64, Remark>,
    /// When the run ended, in seconds of Unix time.
    pub ended: i64,
    /// The items that a cancel cut off. Where a cancelled run does not say, any item may be one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub unfinished: Option<Unfinished>,
}

/// The items of a run that are neither told nor failed. By default that is all of them.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Unfinished {
    /// Every item from this index on.
    pub from: u64,
    /// And these earlier ones.
    pub others: BTreeSet<u64>,
}

impl Unfinished {
    /// Whether the item with this index is among them.
    pub fn has(&self, index: u64) -> bool {
        index >= self.from || self.others.contains(&index)
    }
}

impl End {
    /// An end with the current time as `ended`.
    pub fn now(
        round: u64,
        items: u64,
        cancelled: bool,
        tally: Tally,
        failed: BTreeMap<u64, Remark>,
    ) -> End {
        End { round, items, cancelled, tally, failed, ended: super::now(), unfinished: None }
    }
}
