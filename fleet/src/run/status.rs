//! How a run stands.

use plytale_chess::EngineId;
use plytale_story::stats::Total;
use schemars::JsonSchema;
use serde::Serialize;

use super::Fleet;
use crate::{FleetError, Lane, Result, RunId, message::Remark};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
#[schemars(rename = "Stage")]
pub enum RunState {
    /// More input is to come.
    Submitting,
    Running,
    Done,
    Cancelled,
    /// Redis has forgotten it before its end.
    Lost,
}

impl RunState {
    pub fn is_live(self) -> bool {
        matches!(self, RunState::Submitting | RunState::Running)
    }
}

#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct Status {
    pub run: RunId,
    pub state: RunState,
    pub lane: Lane,
    pub engine: EngineId,
    pub profile: String,
    /// The items submitted.
    pub items: u64,
    pub told: u64,
    pub failed: u64,
    pub moments: u64,
    pub searches: u64,
    /// From 0 to 1.
    pub progress: f64,
    /// Since the run last moved; null when it is not live.
    pub idle_seconds: Option<u64>,
    pub failed_items: Vec<Remark>,
    /// What keeps it from going on.
    pub problems: Vec<String>,
}

impl Fleet {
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
