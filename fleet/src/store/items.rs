//! A run's input: lists of references, in chunks, and an index from a story's key to its item.

use std::collections::BTreeSet;

use futures_util::{StreamExt, TryStreamExt, stream};
use object_store::path::Path;
use plytale_story::{Earlier, StoredItem};
use plytale_telemetry::Trace;
use serde::{Deserialize, Serialize};

use super::{
    CHUNK, Digest, FORMAT, READ_AHEAD, RunItem, Store, damaged, parts::Part, runs, to_json,
};
use crate::{FleetError, Result, RunId, message::Place};

/// About so many items share one object of the index.
const INDEXED_TOGETHER: u64 = 1024;

/// An item as its run lists it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Listed {
    /// The digest of its id.
    pub key: Digest,
    /// Where it starts in the input.
    pub place: Place,
    /// The trace that was begun when it was submitted.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub trace: Option<Trace>,
    pub(super) source: Digest,
    /// Its last story. A run that tells the same one again writes nothing for the item.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) earlier: Option<Digest>,
    /// Whether that story is only re-checked.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    kept: bool,
    /// The item itself, where a run of version 1 holds it.
    #[serde(skip)]
    pub(super) held: Option<Box<StoredItem>>,
}

#[derive(Serialize, Deserialize)]
pub(super) struct List {
    format: u32,
    items: Vec<Listed>,
}

/// For each item, the start of its key and its index. The list itself settles a tie.
#[derive(Serialize, Deserialize)]
pub(super) struct Index {
    format: u32,
    pub items: Vec<(u32, u64)>,
}

/// The JSON that a listed item refers to.
type Parts = Vec<(Part, Vec<u8>)>;

impl List {
    pub fn of(items: Vec<Listed>) -> List {
        List { format: FORMAT, items }
    }
}

impl Listed {
    pub(super) fn of(run_item: &RunItem) -> (Listed, Parts) {
        let RunItem { item, place, trace } = run_item.clone();
        let earlier = item.earlier.as_ref().map(|earlier| (to_json(&earlier.story), earlier.kept));
        let source = to_json(&StoredItem { earlier: None, ..item });
        let listed = Listed {
            key: Digest::of(&run_item.item.id),
            place,
            trace,
            source: Digest::of(&source),
            earlier: earlier.as_ref().map(|(json, _)| Digest::of(json)),
            kept: earlier.as_ref().is_some_and(|(_, kept)| *kept),
            held: None,
        };
        let story = listed.earlier.clone().map(Part::Story).zip(earlier.map(|(json, _)| json));
        let parts = [(Part::Source(listed.source.clone()), source)].into_iter().chain(story);
        (listed.clone(), parts.collect())
    }

    fn has_content_of(&self, other: &Listed) -> bool {
        (&self.source, &self.earlier, self.kept) == (&other.source, &other.earlier, other.kept)
    }
}

impl Store {
    /// A part of a run's input: up to `CHUNK` items, from the index `number * CHUNK` on.
    ///
    /// `None` if that part has not been stored.
    pub async fn listed(&self, run: &RunId, number: u64) -> Result<Option<Vec<Listed>>> {
        let list = async || Ok(self.read(&list_path(run, number)).await?.map(|it: List| it.items));
        if let Some(items) = list().await? {
            return Ok(Some(items));
        }
        let holding = |run_item: RunItem| {
            let (listed, _) = Listed::of(&run_item);
            Listed { held: Some(run_item.item.into()), ..listed }
        };
        match self.read::<Vec<RunItem>>(&held_path(run, number)).await? {
            Some(items) => Ok(Some(items.into_iter().map(holding).collect())),
            // An erasure may have just turned the one into the other.
            None => list().await,
        }
    }

    /// The numbers of the chunks that a run has so far.
    pub(super) async fn chunks(&self, run: &RunId) -> Result<BTreeSet<u64>> {
        let names = self.names_in(&runs::path(run, "items")).await?;
        Ok(names.iter().filter_map(|name| name.split('.').next()?.parse().ok()).collect())
    }

    /// What telling a listed item needs. That takes in its earlier story only for a re-check.
    /// `None` if the item has been erased.
    pub async fn item(&self, listed: &Listed) -> Result<Option<RunItem>> {
        let item = match &listed.held {
            Some(item) => Some(StoredItem { earlier: None, ..(**item).clone() }),
            None => self.referred(&listed.key, &Part::Source(listed.source.clone())).await?,
        };
        let Some(mut item) = item else { return Ok(None) };
        if listed.kept {
            item.earlier = self.earlier(listed).await?;
        }
        Ok(Some(RunItem { item, place: listed.place.clone(), trace: listed.trace.clone() }))
    }

    /// A listed item's last story, if it has one.
    pub async fn earlier(&self, listed: &Listed) -> Result<Option<Earlier>> {
        Ok(match (&listed.held, &listed.earlier) {
            (Some(item), _) => item.earlier.clone(),
            (None, Some(digest)) => {
                (self.referred(&listed.key, &Part::Story(digest.clone())).await?)
                    .map(|story| Earlier { story, kept: listed.kept })
            }
            (None, None) => None,
        })
    }

    /// Like [`Store::listed`], with all that the items refer to. An erased item is blank.
    pub async fn chunk(&self, run: &RunId, number: u64) -> Result<Option<Vec<RunItem>>> {
        let Some(items) = self.listed(run, number).await? else { return Ok(None) };
        let whole = async |listed: Listed| {
            let source = self.item(&listed).await?.map(|own| own.item).unwrap_or_default();
            let item = StoredItem { earlier: self.earlier(&listed).await?, ..source };
            Ok(RunItem { item, place: listed.place, trace: listed.trace })
        };
        stream::iter(items).map(whole).buffered(READ_AHEAD).try_collect().await.map(Some)
    }

    /// Writes a part of a run's input unless it is there. Returns the one that was there, if any.
    #[allow(clippy::ptr_arg, reason = "the signature is released")]
    pub async fn add_chunk(
        &self,
        run: &RunId,
        number: u64,
        tasks: &Vec<RunItem>,
    ) -> Result<Option<Vec<RunItem>>> {
        let (items, parts): (Vec<_>, Vec<_>) = tasks.iter().map(Listed::of).unzip();
        let list = List::of(items);
        let before = match self.listed(run, number).await? {
            Some(items) => Some(items),
            None => self.write_once(&list_path(run, number), &list).await?.map(|it| it.items),
        };
        let is_same = |before: &Vec<Listed>| {
            before.len() == tasks.len()
                && before.iter().zip(&list.items).all(|(one, other)| one.has_content_of(other))
        };
        if !before.as_ref().is_none_or(is_same) {
            return self.chunk(run, number).await;
        }
        // An earlier submission may have stopped between the list and its parts.
        self.add_parts(&list.items, &parts).await?;
        Ok(before.map(|_| tasks.clone()))
    }

    pub(super) async fn add_parts(&self, items: &[Listed], parts: &[Parts]) -> Result<()> {
        let mut writes = Vec::new();
        for (listed, parts) in items.iter().zip(parts) {
            writes.extend(parts.iter().map(|(part, json)| self.add_part(&listed.key, part, json)));
        }
        stream::iter(writes).buffer_unordered(READ_AHEAD).try_collect().await
    }

    /// A run of one chunk needs none.
    pub(super) async fn add_index(&self, run: &RunId, items: u64) -> Result<()> {
        if items <= CHUNK {
            return Ok(());
        }
        let mut shards = vec![Vec::new(); items.div_ceil(INDEXED_TOGETHER) as usize];
        for number in 0..items.div_ceil(CHUNK) {
            for (listed, index) in
                self.listed(run, number).await?.iter().flatten().zip(number * CHUNK..)
            {
                shards[shard_of(&listed.key, items) as usize].push((listed.key.start(), index));
            }
        }
        for (items, shard) in shards.into_iter().zip(0..) {
            self.write(&index_path(run, shard), &Index { format: FORMAT, items }).await?;
        }
        Ok(())
    }

    /// `None` if it has been erased.
    async fn referred<T: serde::de::DeserializeOwned>(
        &self,
        key: &Digest,
        part: &Part,
    ) -> Result<Option<T>> {
        match self.part(key, part).await? {
            Some(json) => {
                serde_json::from_slice(&json).map_err(|error| damaged(&part.path(key), error))
            }
            None if self.erasure(key).await?.is_some() => Ok(None),
            None => {
                Err(FleetError::damaged("the item", format!("the store lacks {}", part.path(key))))
            }
        }
    }
}

/// Keys that are near each other share an object, so a walk in their order reads each one once.
pub(super) fn shard_of(key: &Digest, items: u64) -> u64 {
    (u64::from(key.start()) * items.div_ceil(INDEXED_TOGETHER)) >> u32::BITS
}

pub(super) fn index_path(run: &RunId, shard: u64) -> Path {
    runs::path(run, &format!("index/{shard:08}.json.zst"))
}

pub(super) fn list_path(run: &RunId, number: u64) -> Path {
    runs::path(run, &format!("items/{number:08}.json.zst"))
}

/// Where a run of version 1 has the items themselves.
pub(super) fn held_path(run: &RunId, number: u64) -> Path {
    runs::path(run, &format!("items/{number:08}.json"))
}
