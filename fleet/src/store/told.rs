//! A run's stories. A story that differs from its item's earlier one has a pointer under
//! `runs/ID/told/`. Any other has nothing: its item is finished, and refers to it already.

use std::sync::{Arc, Mutex};

use object_store::path::Path;
use plytale_chess::EngineId;
use serde::{Deserialize, Serialize};

use super::{
    CHUNK, Digest, End, FORMAT, Listed, Manifest, Store, Unfinished,
    items::{self, Index},
    now,
    parts::Part,
    records::FIRST_FORMAT,
    runs,
};
use crate::{FleetError, Result, RunId, message::Remark, pulse::locked};

#[derive(Serialize, Deserialize)]
pub(super) struct Pointer {
    format: u32,
    pub story: Digest,
    told: i64,
    /// Given where the engine was upgraded between the run's submission and this telling.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    engine: Option<EngineId>,
}

/// A story, and where it comes from.
#[derive(Clone, Debug)]
pub struct Told {
    /// The story as a line of `stories.jsonl`, without its line end.
    pub json: Vec<u8>,
    /// The run that told it.
    pub run: RunId,
    /// The engine that it was searched with.
    pub engine: EngineId,
    /// The name of the run's profile.
    pub profile: String,
    /// When it was told, in seconds of Unix time. Where that is not on record, when the run ended.
    pub at: i64,
}

/// What has become of one of a run's items.
#[derive(Clone, Debug)]
pub enum ItemState {
    /// It has a story, which is stale if telling it failed.
    Told(Told),
    /// It is yet to be told, or its run was cancelled first.
    Untold,
    /// Telling it failed, and it has no earlier story.
    Failed(Remark),
    /// Its user has been erased.
    Erased,
    /// It was told, but the store lacks the story.
    Missing,
}

/// A run that has been opened for reading its stories.
pub struct StoredRun {
    /// The run's id.
    pub id: RunId,
    /// What it was submitted with.
    pub manifest: Manifest,
    /// Its last end, if it has one.
    pub end: Option<End>,
    /// The items that are neither told nor failed. The store knows which only once the run has ended.
    pub unfinished: Unfinished,
    last_chunk: Mutex<Option<(u64, Arc<Vec<Listed>>)>>,
    last_index: Mutex<Option<(u64, Arc<Index>)>>,
}

impl Store {
    /// Reads a run's records. Fails with [`FleetError::NoRun`] if there is no such run.
    pub async fn open_run(&self, run: &RunId) -> Result<StoredRun> {
        let (manifest, end) = (self.manifest(run).await?, self.end(run).await?);
        let unfinished = match &end {
            Some(end) if !end.cancelled => Unfinished { from: end.items, ..Unfinished::default() },
            Some(end) => end.unfinished.clone().unwrap_or_default(),
            None => Unfinished::default(),
        };
        let (last_chunk, last_index) = Default::default();
        Ok(StoredRun { id: run.clone(), manifest, end, unfinished, last_chunk, last_index })
    }

    /// The same, with `None` for a run that is not there, as after a prune.
    pub async fn find_run(&self, run: &RunId) -> Result<Option<StoredRun>> {
        match self.open_run(run).await {
            Err(FleetError::NoRun(_)) => Ok(None),
            opened => opened.map(Some),
        }
    }

    /// An item's story as a line of `stories.jsonl`, without its line end. `None` if it has none.
    pub async fn story(&self, run: &RunId, id: &str) -> Result<Option<Vec<u8>>> {
        let Some(run) = self.find_run(run).await? else { return Ok(None) };
        Ok(self
            .state_by_key(&run, &Digest::of(id))
            .await?
            .and_then(ItemState::told)
            .map(|it| it.json))
    }

    /// What has become of the item with this key. `None` if the run has no such item.
    pub async fn state_by_key(&self, run: &StoredRun, key: &Digest) -> Result<Option<ItemState>> {
        if let Some(state) = self.pointed_to(run, key).await? {
            return Ok(Some(state));
        }
        match self.find_item(run, key).await? {
            Some((index, listed)) => self.without_pointer(run, index, &listed).await.map(Some),
            None => Ok(None),
        }
    }

    /// What has become of the item with this index.
    pub async fn state(&self, run: &StoredRun, index: u64, listed: &Listed) -> Result<ItemState> {
        match self.pointed_to(run, &listed.key).await? {
            Some(state) => Ok(state),
            None => self.without_pointer(run, index, listed).await,
        }
    }

    /// Stores the JSON of the story of the item with this id, in place of any that the run has.
    pub async fn put_story(&self, run: &RunId, id: &str, json: Vec<u8>) -> Result<()> {
        self.put_story_by(run, &Digest::of(id), &json, None).await
    }

    /// The same by the item's key, and with its engine if that is not the manifest's.
    pub async fn put_story_by(
        &self,
        run: &RunId,
        key: &Digest,
        json: &[u8],
        engine: Option<EngineId>,
    ) -> Result<()> {
        let pointer = Pointer { format: FORMAT, story: Digest::of(json), told: now(), engine };
        self.write(&pointer_path(run, key), &pointer).await?;
        self.add_part(key, &Part::Story(pointer.story), json).await
    }

    /// Stores an item's new story, unless it is the same as its earlier one.
    pub async fn add_story(
        &self,
        (run, manifest): (&RunId, &Manifest),
        listed: &Listed,
        json: &[u8],
    ) -> Result<()> {
        let is_same = manifest.format > FIRST_FORMAT && listed.earlier == Some(Digest::of(json));
        // A retry finds the stale story of its failure there.
        if !is_same || self.has(&pointer_path(run, &listed.key)).await? {
            self.put_story_by(run, &listed.key, json, None).await?;
        }
        Ok(())
    }

    /// How many of a run's stories differ from their earlier ones, or have none.
    pub(crate) async fn new_stories(&self, run: &RunId) -> Result<u64> {
        Ok(self.names_in(&runs::path(run, "told")).await?.len() as u64)
    }

    /// The item with this key, and its index. A run of version 1 with many items cannot say.
    pub async fn find_item(&self, run: &StoredRun, key: &Digest) -> Result<Option<(u64, Listed)>> {
        let in_chunk = |(number, items): &(u64, Arc<Vec<Listed>>)| {
            (number * CHUNK..)
                .zip(items.iter())
                .find(|(_, own)| own.key == *key)
                .map(|(index, own)| (index, own.clone()))
        };
        let at_hand = locked(&run.last_chunk).as_ref().and_then(in_chunk);
        if at_hand.is_some() {
            return Ok(at_hand);
        }
        for number in self.chunks_for(run, key).await? {
            let Some(items) = self.listed(&run.id, number).await? else { break };
            let chunk = (number, Arc::new(items));
            let found = in_chunk(&chunk);
            *locked(&run.last_chunk) = Some(chunk);
            if found.is_some() {
                return Ok(found);
            }
        }
        Ok(None)
    }

    /// The chunks that may have a key.
    async fn chunks_for(&self, run: &StoredRun, key: &Digest) -> Result<Vec<u64>> {
        let items = match &run.end {
            Some(end) => end.items,
            None => self.seal(&run.id).await?.map_or(run.unfinished.from, |seal| seal.items),
        };
        if items <= CHUNK || run.manifest.format == FIRST_FORMAT {
            return Ok(if items <= CHUNK { vec![0] } else { Vec::new() });
        }
        let shard = items::shard_of(key, items);
        let at_hand = locked(&run.last_index).clone().filter(|(own, _)| *own == shard);
        let index = match at_hand {
            Some((_, index)) => Some(index),
            None => self.read(&items::index_path(&run.id, shard)).await?.map(Arc::new),
        };
        // Only a run whose input was never finished has no index.
        let Some(index) = index else { return Ok((0..items.div_ceil(CHUNK)).collect()) };
        *locked(&run.last_index) = Some((shard, index.clone()));
        let own = index.items.iter().filter(|(start, _)| *start == key.start());
        Ok(own.map(|(_, index)| index / CHUNK).collect())
    }

    async fn pointed_to(&self, run: &StoredRun, key: &Digest) -> Result<Option<ItemState>> {
        // An erasure writes a pointer and then deletes the story that the run held.
        let held = match run.manifest.format {
            FIRST_FORMAT => self.get(&held_path(&run.id, key)).await?,
            _ => None,
        };
        let Some(pointer) = self.read::<Pointer>(&pointer_path(&run.id, key)).await? else {
            return Ok(held.map(|json| ItemState::Told(run.told(json))));
        };
        Ok(match self.referred_story(run, key, pointer.story).await? {
            ItemState::Told(told) => {
                let engine = pointer.engine.unwrap_or(told.engine);
                Some(ItemState::Told(Told { engine, at: pointer.told, ..told }))
            }
            // The pointer is written first, and a crash may have come between.
            ItemState::Missing if run.end.as_ref().is_none_or(|end| end.cancelled) => None,
            state => Some(state),
        })
    }

    async fn without_pointer(
        &self,
        run: &StoredRun,
        index: u64,
        listed: &Listed,
    ) -> Result<ItemState> {
        let failure = run.end.as_ref().and_then(|end| end.failed.get(&index));
        let earlier = listed.earlier.clone().filter(|_| run.manifest.format > FIRST_FORMAT);
        Ok(match (failure, earlier) {
            (Some(failure), _) => ItemState::Failed(failure.clone()),
            _ if run.unfinished.has(index) => match self.is_erased(listed).await? {
                true => ItemState::Erased,
                false => ItemState::Untold,
            },
            (None, Some(earlier)) => self.referred_story(run, &listed.key, earlier).await?,
            (None, None) if self.erasure(&listed.key).await?.is_some() => ItemState::Erased,
            (None, None) => ItemState::Missing,
        })
    }

    async fn is_erased(&self, listed: &Listed) -> Result<bool> {
        Ok(self.erasure(&listed.key).await?.is_some() && self.item(listed).await?.is_none())
    }

    async fn referred_story(
        &self,
        run: &StoredRun,
        key: &Digest,
        story: Digest,
    ) -> Result<ItemState> {
        Ok(match self.part(key, &Part::Story(story)).await? {
            Some(json) => ItemState::Told(run.told(json)),
            None if self.erasure(key).await?.is_some() => ItemState::Erased,
            None => ItemState::Missing,
        })
    }
}

impl StoredRun {
    fn told(&self, json: Vec<u8>) -> Told {
        let settings = &self.manifest.settings;
        Told {
            json,
            run: self.id.clone(),
            engine: settings.engine.clone(),
            profile: settings.profile_name.clone(),
            at: self.end.as_ref().map_or(self.manifest.submitted, |end| end.ended),
        }
    }
}

impl ItemState {
    /// The story, if there is one.
    pub fn told(self) -> Option<Told> {
        if let ItemState::Told(told) = self { Some(told) } else { None }
    }
}

pub(super) fn pointer_path(run: &RunId, key: &Digest) -> Path {
    runs::path(run, &format!("told/{key}.json"))
}

/// Where a run of version 1 has the story itself.
pub(super) fn held_path(run: &RunId, key: &Digest) -> Path {
    runs::path(run, &format!("stories/{key}.json"))
}
