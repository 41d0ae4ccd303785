//! The sources of the production stories, under `catalogue/`. An empty object under `withdrawn/`
//! marks each that was taken out on purpose.

use futures_util::{Stream, StreamExt, TryStreamExt, stream};
use object_store::path::Path;
use plytale_story::{StoredItem, recheck::Check};
use serde::{Deserialize, Serialize};

use super::{Digest, READ_AHEAD, Store, erasures::Holds, records::FIRST_FORMAT, to_json};
use crate::{FleetError, Result};

#[derive(Serialize, Deserialize)]
pub(super) struct Source {
    format: u32,
    pub item: StoredItem,
}

impl Store {
    /// How many sources there are, and each of them, always in the same order. One that cannot
    /// be read is an `Err` inside an `Ok`.
    pub async fn catalogue(
        &self,
    ) -> Result<(usize, impl Stream<Item = Result<Result<StoredItem>>>)> {
        let mut names = self.names_in(&"catalogue".into()).await?;
        names.sort();
        let count = names.len();
        let sources = stream::iter(names).map(move |name| async move {
            match self.read::<Source>(&format!("catalogue/{name}").into()).await {
                Err(error @ FleetError::Damaged { .. }) => Ok(Some(Err(error))),
                read => read.map(|source| source.map(|source| Ok(source.item))),
            }
        });
        Ok((
            count,
            sources.buffered(READ_AHEAD).try_filter_map(|source| std::future::ready(Ok(source))),
        ))
    }

    /// Adds a source or replaces the one with its id, whose re-checks stay. True if the id is new.
    pub async fn add_source(&self, mut item: StoredItem) -> Result<bool> {
        let key = Digest::of(&item.id);
        let before = self.catalogued(&key).await?;
        before
            .iter()
            .flat_map(|before| &before.checks)
            .for_each(|check| check.add_unless_among(&mut item.checks));
        item.earlier = None;
        if before.as_ref() != Some(&item) {
            let json = to_json(&Source { format: FIRST_FORMAT, item });
            self.put_guarded(&key, &path(&key), Holds::Catalogued, &json).await?;
        }
        Ok(before.is_none())
    }

    /// Has later regenerations keep these re-checks, if the story is in the catalogue.
    pub async fn add_checks(&self, id: &str, checks: Vec<Check>) -> Result<()> {
        match self.catalogued(&Digest::of(id)).await? {
            Some(item) => self.add_source(StoredItem { checks, ..item }).await.map(drop),
            None => Ok(()),
        }
    }

    /// False if it was not there.
    pub async fn remove_source(&self, id: &str) -> Result<bool> {
        let key = Digest::of(id);
        let was_there = self.has(&path(&key)).await?;
        if was_there {
            self.put(&mark(&key), Vec::new()).await?;
            self.delete(&path(&key)).await?;
        }
        Ok(was_there)
    }

    /// Whether a story was taken out of the catalogue, and has not been added again.
    pub async fn is_withdrawn(&self, id: &str) -> Result<bool> {
        let key = Digest::of(id);
        Ok(self.has(&mark(&key)).await? && !self.has(&path(&key)).await?)
    }

    /// The catalogue's source for a story, by the digest of its id.
    pub async fn catalogued(&self, key: &Digest) -> Result<Option<StoredItem>> {
        Ok(self.read::<Source>(&path(key)).await?.map(|source| source.item))
    }
}

pub(super) fn path(key: &Digest) -> Path {
    format!("catalogue/{key}.json").into()
}

fn mark(key: &Digest) -> Path {
    format!("withdrawn/{key}").into()
}
