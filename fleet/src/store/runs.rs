//! Where a run's records are kept, under `runs/ID/`. All but the stories are written once.

use std::collections::HashSet;

use object_store::path::Path;
use plytale_chess::digest;

use super::{CHUNK, End, Manifest, RunItem, Seal, Store};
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
        self.write_once(&path(run, "manifest.json"), manifest).await
    }

    /// A part of a run's input: up to `CHUNK` items, from the index `number * CHUNK` on.
    ///
    /// `None` if that part has not been stored.
    pub async fn chunk(&self, run: &RunId, number: u64) -> Result<Option<Vec<RunItem>>> {
        self.read(&chunk_path(run, number)).await
    }

    /// Writes a part of a run's input unless it is there. Returns the one that was there, if any.
    pub async fn add_chunk(
        &self,
        run: &RunId,
        number: u64,
        tasks: &Vec<RunItem>,
    ) -> Result<Option<Vec<RunItem>>> {
        self.write_once(&chunk_path(run, number), tasks).await
    }

    /// The record that a run's input is complete. `None` until all of it has been submitted.
    pub async fn seal(&self, run: &RunId) -> Result<Option<Seal>> {
        self.read(&path(run, "seal.json")).await
    }

    /// Marks a run's input as complete, unless it is. Returns the seal that was there, if any.
    pub async fn add_seal(&self, run: &RunId, seal: &Seal) -> Result<Option<Seal>> {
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

    /// The first part of a finished run that is missing, in words.
    pub(super) async fn lacks(&self, run: &RunId) -> Result<Option<String>> {
        let has_manifest = self.get(&path(run, "manifest.json")).await?.is_some();
        let Some(end) = self.end(run).await?.filter(|_| has_manifest) else {
            return Ok(Some("its records".to_owned()));
        };
        let stories: HashSet<String> =
            self.names_in(&path(run, "stories")).await?.into_iter().collect();
        for number in 0..end.items.div_ceil(CHUNK) {
            let Some(items) = self.chunk(run, number).await? else {
                return Ok(Some("part of its input".to_owned()));
            };
            let is_missing = |(RunItem { item, .. }, index): &(RunItem, u64)| {
                !end.failed.contains_key(index) && !stories.contains(&story_name(&item.id))
            };
            if let Some((RunItem { item, .. }, _)) =
                items.into_iter().zip(number * CHUNK..).find(is_missing)
            {
                return Ok(Some(format!("its story {:?}", item.id)));
            }
        }
        Ok(None)
    }

    /// An item's story as a line of `stories.jsonl`, without its line end. `None` if it has none.
    pub async fn story(&self, run: &RunId, id: &str) -> Result<Option<Vec<u8>>> {
        self.get(&story_path(run, id)).await
    }

    /// Stores the JSON of the story of the item with this id, in place of any that the run has.
    pub async fn put_story(&self, run: &RunId, id: &str, json: Vec<u8>) -> Result<()> {
        self.put(&story_path(run, id), json).await
    }
}

fn path(run: &RunId, name: &str) -> Path {
    format!("runs/{run}/{name}").into()
}

fn chunk_path(run: &RunId, number: u64) -> Path {
    path(run, &format!("items/{number:08}.json"))
}

fn story_path(run: &RunId, id: &str) -> Path {
    path(run, &format!("stories/{}", story_name(id)))
}

fn story_name(id: &str) -> String {
    format!("{}.json", digest(id))
}
