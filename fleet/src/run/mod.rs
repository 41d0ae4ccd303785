//! A run's life across Redis, the broker and the store.

mod problems;
mod status;

use std::sync::Arc;

use plytale_settings::FleetSettings;
use plytale_story::stats::Tally;
pub use status::{RunState, Status};

#[doc(hidden)]
pub use crate::released::run::*;
use crate::{
    FleetError, Lane, Patience, Result, RunId, Servers,
    state::{Admission, Finish, Snapshot},
    store::{End, Manifest, Store},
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
        let none_yet = manifest.local.then(Tally::default);
        self.store
            .end(run)
            .await?
            .map(|end| end.tally)
            .or(none_yet)
            .ok_or_else(|| FleetError::Lost(run.clone()))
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

        self.store.add_end(run, &End::now(round, items, cancelled, tally, failed)).await?;
        tracing::info!(%run, items, cancelled, "a run has ended");
        state.forget(run, lane, round).await
    }

    /// Stops a run. Its told stories stay, and other runs keep the questions that they share.
    pub async fn cancel(&self, run: &RunId, lane: Lane) -> Result<()> {
        let state = &self.servers.state;
        state.mark_cancelled(run).await?;
        for (item, _) in state.snapshot(run, lane).await?.map(|live| live.open).unwrap_or_default()
        {
            state.finish(&item, Finish::Cancelled, &Tally::default()).await?;
        }
        self.close(run, lane).await
    }

    /// Starts a finished run's failed items again, and returns how many there are.
    pub async fn retry(&self, run: &RunId) -> Result<usize> {
        let (state, manifest) = (&self.servers.state, self.store.manifest(run).await?);
        let refuse = |why: &str| Err(FleetError::Conflict(run.clone(), why.to_owned()));
        if manifest.local {
            return refuse("was told on one machine: regenerate it instead");
        } else if state.snapshot(run, manifest.lane).await?.is_some() {
            return refuse("is still going: retry it when it has ended");
        }
        let end = self.store.end(run).await?.ok_or_else(|| FleetError::Lost(run.clone()))?;
        if end.cancelled {
            return refuse("was cancelled: submit its input again under another id");
        }
        if !end.failed.is_empty() && state.begin(run, &manifest, Some(&end)).await? {
            self.follow(run, manifest.lane, state.feed(run, manifest.lane, 0, true).await?).await?;
        }
        Ok(end.failed.len())
    }
}
