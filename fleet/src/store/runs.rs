//! A run's own records, under `runs/ID/`. Only an erasure rewrites them.

use futures_util::{StreamExt, TryStreamExt, stream};
use object_store::path::Path;

use super::{CHUNK, End, ItemState, Manifest, READ_AHEAD, Seal, Store};
use crate::{FleetError, Result, RunId};

impl Store {
    /// The ids of all the runs in the store, whether or not they have ended.
    pub async fn runs(&self) -> Result<Vec<RunId>> {
        let names = self.names_in(&"runs".into()).await?;
        Ok(names.iter().filter_map(|name| name.parse().ok()).collect())
    }

    /// What a run was submitted with. Fails with [`FleetError::NoRun`] if there is no such run.
    pub async fn manifest(&self, run: &RunId) -> Result<Manifest> {
        self.read(&path(run, "manifest.json")).await?.ok_or_else(|| FleetError::NoRun(run.clone()))
    }

    /// Writes a run's manifest unless it has one. Returns the one that was there, if any.
    pub async fn add_manifest(&self, run: &RunId, manifest: &Manifest) -> Result<Option<Manifest>> {
        self.refuse_pruned(run).await?;
        self.write_once(&path(run, "manifest.json"), manifest).await
    }

    /// The record that a run's input is complete. `None` until all of it has been submitted.
    pub async fn seal(&self, run: &RunId) -> Result<Option<Seal>> {
        self.read(&path(run, "seal.json")).await
    }

    /// Marks a run's input as complete, unless it is. Returns the seal that was there, if any.
    pub async fn add_seal(&self, run: &RunId, seal: &Seal) -> Result<Option<Seal>> {
        if let Some(earlier) = self.seal(run).await? {
            return Ok(Some(earlier));
        }
        self.add_index(run, seal.items).await?;
        self.write_once(&path(run, "seal.json"), seal).await
    }

    /// A run's last end. `None` if it has never ended. During a retry it is the end before that.
    pub async fn end(&self, run: &RunId) -> Result<Option<End>> {
        match self.names_in(&path(run, "ends")).await?.into_iter().max() {
            Some(name) => self.read(&path(run, &format!("ends/{name}"))).await,
            None => Ok(None),
        }
    }

    /// A run's last end. Fails with [`FleetError::Conflict`] if it has never ended.
    pub async fn ended(&self, run: &RunId) -> Result<End> {
        self.end(run)
            .await?
            .ok_or_else(|| FleetError::Conflict(run.clone(), "has not ended".to_owned()))
    }

    /// Records that a run has ended. If it has an end with the same `round`, that one stays.
    pub async fn add_end(&self, run: &RunId, end: &End) -> Result<()> {
        self.write_once(&path(run, &format!("ends/{:06}.json", end.round)), end).await.map(drop)
    }

    /// Notes that a run is going on after its end with this `round`, so that no prune takes it.
    pub async fn add_retry(&self, run: &RunId, round: u64) -> Result<()> {
        self.sparing(run, self.put(&retry_path(run, round), Vec::new())).await
    }

    /// Whether a retry was begun after the run's end with this `round`.
    pub async fn is_retried(&self, run: &RunId, round: u64) -> Result<bool> {
        self.has(&retry_path(run, round)).await
    }

    /// The first part of a finished run that is missing, in words.
    pub(super) async fn lacks(&self, run: &RunId) -> Result<Option<String>> {
        let Some(run) = self.find_run(run).await? else {
            return Ok(Some("its records".to_owned()));
        };
        let Some(end) = &run.end else { return Ok(Some("its records".to_owned())) };
        for number in 0..end.items.div_ceil(CHUNK) {
            let Some(items) = self.listed(&run.id, number).await? else {
                return Ok(Some("part of its input".to_owned()));
            };
            let states =
                (number * CHUNK..).zip(&items).map(|(index, own)| self.state(&run, index, own));
            let states: Vec<_> = stream::iter(states).buffered(READ_AHEAD).try_collect().await?;
            if let Some(at) = states.iter().position(|state| matches!(state, ItemState::Missing)) {
                return Ok(Some(format!("its story of {}", items[at].place)));
            }
        }
        Ok(None)
    }
}

pub(super) fn path(run: &RunId, name: &str) -> Path {
    format!("runs/{run}/{name}").into()
}

fn retry_path(run: &RunId, round: u64) -> Path {
    path(run, &format!("retries/{round:06}"))
}
