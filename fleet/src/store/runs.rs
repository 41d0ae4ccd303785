//! Where a run's records are kept, under `runs/ID/`. All but the stories are written once.

use object_store::path::Path;
use plytale_chess::digest;

use super::{End, Manifest, RunItem, Seal, Store};
use crate::{FleetError, Result, RunId};

impl Store {
    pub async fn runs(&self) -> Result<Vec<RunId>> {
        let names = self.names_in(&"runs".into()).await?;
        Ok(names.iter().filter_map(|name| name.parse().ok()).collect())
    }

    pub async fn manifest(&self, run: &RunId) -> Result<Manifest> {
        self.read(&path(run, "manifest.json")).await?.ok_or_else(|| FleetError::NoRun(run.clone()))
    }

    pub async fn add_manifest(&self, run: &RunId, manifest: &Manifest) -> Result<Option<Manifest>> {
        self.write_once(&path(run, "manifest.json"), manifest).await
    }

    pub async fn chunk(&self, run: &RunId, number: u64) -> Result<Option<Vec<RunItem>>> {
        self.read(&chunk_path(run, number)).await
    }

    pub async fn add_chunk(
        &self,
        run: &RunId,
        number: u64,
        tasks: &Vec<RunItem>,
    ) -> Result<Option<Vec<RunItem>>> {
        self.write_once(&chunk_path(run, number), tasks).await
    }

    pub async fn seal(&self, run: &RunId) -> Result<Option<Seal>> {
        self.read(&path(run, "seal.json")).await
    }

    pub async fn add_seal(&self, run: &RunId, seal: &Seal) -> Result<Option<Seal>> {
        self.write_once(&path(run, "seal.json"), seal).await
    }

    /// The last one.
    pub async fn end(&self, run: &RunId) -> Result<Option<End>> {
        match self.names_in(&path(run, "ends")).await?.into_iter().max() {
            Some(name) => self.read(&path(run, &format!("ends/{name}"))).await,
            None => Ok(None),
        }
    }

    pub async fn ended(&self, run: &RunId) -> Result<End> {
        self.end(run)
            .await?
            .ok_or_else(|| FleetError::Conflict(run.clone(), "has not ended".to_owned()))
    }

    pub async fn add_end(&self, run: &RunId, end: &End) -> Result<()> {
        self.write_once(&path(run, &format!("ends/{:06}.json", end.round)), end).await.map(drop)
    }

    /// A line of `stories.jsonl`, without its line end.
    pub async fn story(&self, run: &RunId, id: &str) -> Result<Option<Vec<u8>>> {
        self.get(&story_path(run, id)).await
    }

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
    path(run, &format!("stories/{}.json", digest(id)))
}
