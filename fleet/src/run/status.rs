//! How a run stands.

use std::collections::{BTreeMap, HashSet};

use plytale_chess::EngineId;
use plytale_story::stats::{Tally, Total};
use schemars::JsonSchema;
use serde::Serialize;

use super::Fleet;
use crate::{FleetError, Lane, Queue, Result, RunId, message::Remark};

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
    /// How many questions the engines have answered for it so far.
    pub searches: u64,
    /// The share of the work on the submitted items that is done, from 0 to 1.
    pub progress: f64,
    /// How many games are served before its next one. Null unless it is live in the users' lane.
    pub place: Option<u64>,
    /// A guess at the seconds to its end, from its pace so far. Null until it has one, and once it has ended.
    pub seconds_left: Option<u64>,
    /// When it was submitted, in seconds of Unix time.
    pub submitted: i64,
    /// When it ended, in seconds of Unix time; null while it is live.
    pub ended: Option<i64>,
    /// Seconds since the run last moved; null when it is not live on a fleet.
    pub idle_seconds: Option<u64>,
    /// Where each failed item is in the input, and why it failed, in input order.
    pub failed_items: Vec<Remark>,
    /// What keeps the run from going on, in words for people. Empty if nothing is known to.
    pub problems: Vec<String>,
}

/// The work that a lane has yet to do.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Backlog {
    /// The lane.
    pub lane: Lane,
    /// The items of its live runs that are neither told nor failed.
    pub items: u64,
    /// Its jobs that are queued or being searched.
    pub jobs: u64,
}

/// Before so much of a run is done, its pace says little.
const LEAST_PROGRESS: f64 = 0.02;

impl Status {
    /// Sets `progress` and `seconds_left`, from the shares that are done of the items in hand.
    pub fn advance(&mut self, begun: f64) {
        let done = (self.told + self.failed) as f64 + begun;
        self.progress = (done / self.items.max(1) as f64).min(1.0);
        let spent = (chrono::Utc::now().timestamp() - self.submitted).max(0) as f64;
        let has_pace = self.state == RunState::Running && self.progress >= LEAST_PROGRESS;
        self.seconds_left = has_pace.then(|| (spent * (1.0 / self.progress - 1.0)).round() as u64);
    }

    fn count(&mut self, items: u64, tally: &Tally, failed: BTreeMap<u64, Remark>) {
        (self.items, self.told, self.failed) =
            (items, tally.get(Total::Items), failed.len() as u64);
        (self.moments, self.searches) = (tally.get(Total::Moments), tally.get(Total::Searches));
        self.failed_items = failed.into_values().collect();
    }
}

impl Fleet {
    /// Finds how a run stands, whether it is live or has ended. Fails if the store has no such run.
    pub async fn status(&self, run: &RunId) -> Result<Status> {
        let (state, manifest) = (&self.servers.state, self.store.manifest(run).await?);
        let live = self.live(run, &manifest).await?;
        let mut status = Status {
            run: run.clone(),
            state: RunState::Running,
            lane: manifest.lane,
            engine: manifest.settings.engine,
            profile: manifest.settings.profile_name,
            items: 0,
            told: 0,
            failed: 0,
            moments: 0,
            searches: 0,
            progress: 0.0,
            place: None,
            seconds_left: None,
            submitted: manifest.submitted,
            ended: None,
            idle_seconds: None,
            failed_items: Vec::new(),
            problems: Vec::new(),
        };
        if let Some(live) = live {
            status.state = if live.sealed { RunState::Running } else { RunState::Submitting };
            status.count(live.items, &live.tally, state.failures(run).await?);
            (status.searches, status.place) = (live.searches, state.place(&live).await?);
            (status.idle_seconds, status.problems) =
                (Some(live.idle.as_secs()), self.problems(&live).await?);
            status.advance(live.open.iter().map(|(_, share)| share).sum());
            return Ok(status);
        }
        let end =
            if manifest.local { self.final_end(run).await? } else { self.store.end(run).await? };
        if let Some(end) = end {
            status.state = if end.cancelled { RunState::Cancelled } else { RunState::Done };
            status.ended = Some(end.ended);
            status.count(end.items, &end.tally, end.failed);
            // An erased item is neither told nor failed.
            status.advance(if end.cancelled { 0.0 } else { end.items as f64 });
            return Ok(status);
        }
        let seal = self.store.seal(run).await?;
        status.items = seal.as_ref().map_or(0, |seal| seal.items);
        if !manifest.local {
            status.state = RunState::Lost;
            status.problems.push(FleetError::Lost(run.clone()).to_string());
        } else if seal.is_some() {
            status.told = self.store.new_stories(run).await?;
            status.advance(0.0);
        } else {
            status.state = RunState::Submitting;
        }
        Ok(status)
    }

    /// The work that waits in each lane, given the status of every live run.
    pub async fn backlogs(&self, runs: &[Status]) -> Result<Vec<Backlog>> {
        let mut backlogs = Vec::new();
        for lane in Lane::BOTH {
            let own = || runs.iter().filter(|run| run.lane == lane);
            let items = own().map(|run| run.items.saturating_sub(run.told + run.failed)).sum();
            let mut jobs = 0;
            for engine in own().map(|run| &run.engine).collect::<HashSet<_>>() {
                jobs += self.servers.state.jobs_in(&Queue::Jobs(lane, engine.clone())).await?;
            }
            backlogs.push(Backlog { lane, items, jobs });
        }
        Ok(backlogs)
    }
}
