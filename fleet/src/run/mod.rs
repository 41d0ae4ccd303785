//! A run's life across Redis, the broker and the store.

mod local;
mod problems;
mod status;

use std::{collections::BTreeMap, sync::Arc};

use plytale_settings::FleetSettings;
use plytale_story::stats::Tally;
pub use status::{Backlog, RunState, Status};

#[doc(hidden)]
pub use crate::released::run::*;
use crate::{
    FleetError, Lane, Patience, Result, RunId, Servers,
    state::{Admission, Finish, Snapshot},
    store::{End, Manifest, Store, StoredRun},
};

/// Clients of Redis, the broker and the store, which together hold a run. Clones share them.
#[derive(Clone)]
pub struct Fleet {
    /// Redis and the broker, which hold the work in progress.
    pub servers: Servers,
    /// The store, which holds each run's input and stories.
    pub store: Arc<Store>,
}

impl Fleet {
    /// Checks the settings and opens the store. No server is connected to until it is needed.
    pub fn new(settings: &FleetSettings, patience: Patience) -> Result<Fleet> {
        Ok(Fleet {
            servers: Servers::new(settings, patience)?,
            store: Store::open(settings, patience)?.into(),
        })
    }

    /// The counts of a run's stories so far.
    pub async fn tally(&self, run: &RunId) -> Result<Tally> {
        let manifest = self.store.manifest(run).await?;
        if let Some(live) = self.live(run, &manifest).await? {
            return Ok(live.tally);
        }
        match self.store.end(run).await? {
            Some(end) => Ok(end.tally),
            None if manifest.local => self.tally_of_told(run).await,
            None => Err(FleetError::Lost(run.clone())),
        }
    }

    /// Opens a run for reading its stories, with what Redis knows of how far it has come.
    pub async fn open_run(&self, run: &RunId) -> Result<StoredRun> {
        let mut opened = self.store.open_run(run).await?;
        if opened.end.is_none() && !opened.manifest.local {
            match self.live(run, &opened.manifest).await? {
                Some(live) => opened.unfinished = live.unfinished,
                None => return self.store.open_run(run).await,
            }
        }
        Ok(opened)
    }

    /// Whether any run in the store was told on a fleet, so that Redis may hold some of it.
    pub async fn has_used_servers(&self) -> Result<bool> {
        for run in self.store.runs().await? {
            if self.store.manifest(&run).await.is_ok_and(|manifest| !manifest.local) {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Asked before the store is: a run leaves Redis only after its end is there.
    async fn live(&self, run: &RunId, manifest: &Manifest) -> Result<Option<Snapshot>> {
        if manifest.local {
            Ok(None)
        } else {
            self.servers.state.snapshot(run, manifest.lane).await
        }
    }

    /// Starts the items that were admitted, and closes the run if it is over.
    pub async fn follow(
        &self,
        run: &RunId,
        lane: Lane,
        admission: Option<Admission>,
    ) -> Result<()> {
        let Some(Admission { at, items, is_over }) = admission else { return Ok(()) };
        self.servers.announce(&items, at).await?;
        if is_over { self.close(run, lane).await } else { Ok(()) }
    }

    /// Moves a run that is over from Redis to the store.
    pub async fn close(&self, run: &RunId, lane: Lane) -> Result<()> {
        let state = &self.servers.state;
        let failed = state.failures(run).await?;
        // Read in this order, a snapshot shows if the failures were read too early or too late.
        let snapshot = state.snapshot(run, lane).await?;
        let Some(live) = snapshot.filter(|live| live.is_over && live.failed == failed.len() as u64)
        else {
            return Ok(());
        };
        let (round, items, cancelled, tally) = (live.round, live.items, live.cancelled, live.tally);
        let unfinished = cancelled.then_some(live.unfinished);
        let end = End { unfinished, ..End::now(round, items, cancelled, tally, failed) };
        self.store.add_end(run, &end).await?;
        tracing::info!(%run, items, cancelled, "a run has ended");
        state.forget(run, lane, round).await
    }

    /// Stops a run. Its told stories stay, and other runs keep the questions that they share.
    pub async fn cancel(&self, run: &RunId, lane: Lane) -> Result<()> {
        let state = &self.servers.state;
        if self.store.manifest(run).await.is_ok_and(|manifest| manifest.local) {
            return self.end_local(run, true, Tally::default(), BTreeMap::new()).await;
        }
        state.mark_cancelled(run).await?;
        for (item, _) in state.snapshot(run, lane).await?.map(|live| live.open).unwrap_or_default()
        {
            state.finish(&item, Finish::Cancelled, &Tally::default()).await?;
        }
        self.close(run, lane).await
    }

    /// Like [`Fleet::cancel`], but it refuses a run that has ended otherwise or is lost.
    pub async fn cancel_if_live(&self, run: &RunId) -> Result<()> {
        let before = self.status(run).await?;
        match before.state {
            RunState::Done => {
                Err(FleetError::Conflict(run.clone(), "has ended already".to_owned()))
            }
            RunState::Lost => Err(FleetError::Lost(run.clone())),
            _ => self.cancel(run, before.lane).await,
        }
    }

    /// Starts a finished run's failed items again, and returns how many there are.
    pub async fn retry(&self, run: &RunId) -> Result<usize> {
        let (state, manifest) = (&self.servers.state, self.store.manifest(run).await?);
        if manifest.local {
            let why = "was told on one machine: regenerate it, or retry it through the server that told it";
            return Err(FleetError::Conflict(run.clone(), why.to_owned()));
        }
        let end = self.begin_retry(run).await?;
        if !end.failed.is_empty() && state.begin(run, &manifest, Some(&end)).await? {
            self.follow(run, manifest.lane, state.feed(run, manifest.lane, 0, true).await?).await?;
        }
        Ok(end.failed.len())
    }

    /// Checks that a run can be retried, and records that it is. Returns the end that it goes on from.
    pub async fn begin_retry(&self, run: &RunId) -> Result<End> {
        let refuse = |why: &str| Err(FleetError::Conflict(run.clone(), why.to_owned()));
        match self.status(run).await?.state {
            RunState::Done => (),
            RunState::Lost => return Err(FleetError::Lost(run.clone())),
            RunState::Cancelled => {
                return refuse("was cancelled: submit its input again under another id");
            }
            RunState::Submitting | RunState::Running => {
                return refuse("is still going: retry it when it has ended");
            }
        }
        let end = self.store.ended(run).await?;
        if !end.failed.is_empty() {
            self.store.add_retry(run, end.round).await?;
        }
        Ok(end)
    }
}
