//! How a run stands.

use plytale_chess::EngineId;
use plytale_story::stats::Total;
use schemars::JsonSchema;
use serde::Serialize;

use super::Fleet;
use crate::{FleetError, Lane, Result, RunId, message::Remark};

/// Where a run is in its life.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
#[schemars(rename = "Stage")]
pub enum RunState {
    /// More input is to come.
    Submitting,
    /// All its input has been submitted, and it has not ended yet.
    Running,
    /// It has ended with every item told or failed.
    Done,
    /// It was stopped by a cancel. The stories that it had finished can still be read.
    Cancelled,
    /// Redis has forgotten it before its end.
    Lost,
}

impl RunState {
    /// Whether the run is still going: it is submitting or running.
    pub fn is_live(self) -> bool {
        matches!(self, RunState::Submitting | RunState::Running)
    }
}

/// How far a run has come, and what holds it up.
#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct Status {
    /// The run's id.
    pub run: RunId,
    /// Whether the run is still going, or how it ended.
    pub state: RunState,
    /// The priority that the run was submitted with.
    pub lane: Lane,
    /// The engine that the run's searches are made with.
    pub engine: EngineId,
    /// The name of the run's profile of search depths, such as `standard`.
    pub profile: String,
    /// How many items have been submitted so far.
    pub items: u64,
    /// How many items have been told. Stale stories do not count.
    pub told: u64,
    /// How many items could not be told.
    pub failed: u64,
    /// How many moments the told stories have.
    pub moments: u64,
    /// How many questions the engines have answered for the items that are told or failed.
    pub searches: u64,
    /// The share of the work on the submitted items that is done, from 0 to 1.
    pub progress: f64,
    /// Seconds since the run last moved; null when it is not live on a fleet.
    pub idle_seconds: Option<u64>,
    /// Where each failed item is in the input, and why it failed, in input order.
    pub failed_items: Vec<Remark>,
    /// What keeps the run from going on, in words for people. Empty if nothing is known to.
    pub problems: Vec<String>,
}

impl Fleet {
    /// Finds how a run stands, whether it is live or has ended. Fails if the store has no such run.
    pub async fn status(&self, run: &RunId) -> Result<Status> {
        let (state, manifest) = (&self.servers.state, self.store.manifest(run).await?);

        let (stage, items, tally, failed, live) = match self.live(run, &manifest).await? {
            Some(live) => {
                let stage = if live.sealed { RunState::Running } else { RunState::Submitting };
                (stage, live.items, live.tally.clone(), state.failures(run).await?, Some(live))
            }
            None => match self.store.end(run).await? {
                Some(end) if end.cancelled => {
                    (RunState::Cancelled, end.items, end.tally, end.failed, None)
                }
                Some(end) => (RunState::Done, end.items, end.tally, end.failed, None),
                None => {
                    let items = self.store.seal(run).await?.map_or(0, |seal| seal.items);
                    (
                        if manifest.local { RunState::Running } else { RunState::Lost },
                        items,
                        Default::default(),
                        Default::default(),
                        None,
                    )
                }
            },
        };
        let problems = match &live {
            Some(live) => self.problems(live).await?,
            None if stage == RunState::Lost => vec![FleetError::Lost(run.clone()).to_string()],
            None => Vec::new(),
        };
        let (told, begun) = (tally.get(Total::Items), live.iter().flat_map(|live| &live.open));
        let done = (told + failed.len() as u64) as f64 + begun.map(|(_, share)| share).sum::<f64>();
        Ok(Status {
            run: run.clone(),
            state: stage,
            lane: manifest.lane,
            engine: manifest.settings.engine,
            profile: manifest.settings.profile_name,
            items,
            told,
            failed: failed.len() as u64,
            moments: tally.get(Total::Moments),
            searches: tally.get(Total::Searches),
            progress: (done / items.max(1) as f64).min(1.0),
            idle_seconds: live.map(|live| live.idle.as_secs()),
            failed_items: failed.into_values().collect(),
            problems,
        })
    }
}
