//! Deleting the sources, stories and answers that no run refers to.
//!
//! A writer stores a reference and then looks for the part, and stores that if it is missing. The
//! pruner moves a part to the trash and then reads the references again, and moves it back if it
//! has gained one. So a part that is referred to is never lost, and no clock is relied on.

use std::{
    collections::HashSet,
    hash::{BuildHasher, RandomState},
};

use futures_util::{StreamExt, TryStreamExt, stream};
use object_store::{ObjectStoreExt, path::Path};

use super::Pruner;
use crate::{
    Result, RunId,
    store::{
        Digest, READ_AHEAD, Store, catalogue, kept, now,
        parts::{Found, Part, TRASH},
        runs,
        told::{Pointer, pointer_path},
    },
};

/// An entry is made just before its run is stored.
const ENTRY_SECONDS: i64 = 3600;

/// A hash of each part that is referred to. Two that collide only keep one part too many.
#[derive(Default)]
struct Needed {
    hashes: HashSet<u64>,
    hasher: RandomState,
}

impl Needed {
    fn add(&mut self, key: &Digest, part: &Part) {
        self.hashes.insert(self.hasher.hash_one((key, part)));
    }

    fn has(&self, key: &Digest, part: &Part) -> bool {
        self.hashes.contains(&self.hasher.hash_one((key, part)))
    }
}

impl Pruner<'_> {
    pub(super) async fn parts(&mut self) -> Result<()> {
        let (store, needed, mut trash) = (self.store, self.needed().await?, Vec::new());
        for shard in store.shards().await? {
            let mut unneeded = Vec::new();
            for own in store.parts_in(&shard).await?.chunk_by(|one, other| one.key == other.key) {
                let is_listed = needed.has(&own[0].key, &Part::Entry);
                for found in own.iter().filter(|it| it.is_trash || !needed.has(&it.key, &it.part)) {
                    if found.is_trash || self.is_spent(found, is_listed).await? {
                        unneeded.push(found.clone());
                    }
                }
            }
            let is_dry = self.is_dry;
            let moves = unneeded.iter().filter(|_| !is_dry).map(|found| discard(store, found));
            stream::iter(moves).buffer_unordered(READ_AHEAD).try_collect::<()>().await?;
            trash.extend(unneeded);
        }
        let needed = if trash.is_empty() || self.is_dry { needed } else { self.needed().await? };
        let is_needed =
            |found: &Found| found.part != Part::Entry && needed.has(&found.key, &found.part);
        trash
            .iter()
            .filter(|found| !is_needed(found))
            .for_each(|found| self.pruned.count(found.size));
        let is_dry = self.is_dry;
        let ends = trash.iter().filter(|_| !is_dry).map(async |found| {
            let path = found.part.path(&found.key);
            match is_needed(found) {
                true => rename(store, &in_trash(&path), &path).await,
                false => store.delete(&in_trash(&path)).await,
            }
        });
        stream::iter(ends).buffer_unordered(READ_AHEAD).try_collect().await
    }

    /// Whether a part that no run refers to can go. `is_listed` says that some run has its story.
    async fn is_spent(&self, found: &Found, is_listed: bool) -> Result<bool> {
        let is_catalogued = async || self.store.has(&catalogue::path(&found.key)).await;
        Ok(match found.part {
            Part::Source(_) | Part::Story(_) => true,
            // A night on one machine stores its answers as it goes, and joins the store at its end.
            Part::Answers(_) => {
                now() - found.written >= self.retention.age.as_secs() as i64
                    && (is_listed || !is_catalogued().await?)
            }
            Part::Entry => now() - found.written >= ENTRY_SECONDS && !is_catalogued().await?,
            Part::Erasure => false,
        })
    }

    async fn needed(&self) -> Result<Needed> {
        let mut needed = Needed::default();
        for run in self.store.runs().await? {
            if !(self.is_dry && self.pruned.runs.contains(&run)) {
                self.add_needs(&run, &mut needed).await?;
            }
        }
        Ok(needed)
    }

    async fn add_needs(&self, run: &RunId, needed: &mut Needed) -> Result<()> {
        let store = self.store;
        let Some(opened) = store.find_run(run).await? else { return Ok(()) };
        let answers = kept::part(&opened.manifest.settings);
        for number in store.chunks(run).await? {
            for listed in store.listed(run, number).await?.into_iter().flatten() {
                let own = [Part::Source(listed.source), answers.clone(), Part::Entry];
                let parts = own.into_iter().chain(listed.earlier.map(Part::Story));
                parts.for_each(|part| needed.add(&listed.key, &part));
            }
        }
        let names = store.names_in(&runs::path(run, "told")).await?;
        let keys = names.iter().filter_map(|name| name.strip_suffix(".json")?.parse().ok());
        let read = async |key: Digest| {
            Ok::<_, crate::FleetError>(
                store.read::<Pointer>(&pointer_path(run, &key)).await?.map(|it| (key, it)),
            )
        };
        let mut pointers = stream::iter(keys).map(read).buffer_unordered(READ_AHEAD);
        while let Some(found) = pointers.try_next().await? {
            found
                .into_iter()
                .for_each(|(key, pointer)| needed.add(&key, &Part::Story(pointer.story)));
        }
        Ok(())
    }
}

async fn discard(store: &Store, found: &Found) -> Result<()> {
    match found.part {
        _ if found.is_trash => Ok(()),
        Part::Entry => store.remove_entry(&found.key).await,
        _ => rename(store, &found.path, &in_trash(&found.path)).await,
    }
}

fn in_trash(path: &Path) -> Path {
    format!("{path}{TRASH}").into()
}

/// Another prune, or an erasure, may have been there first.
async fn rename(store: &Store, from: &Path, to: &Path) -> Result<()> {
    let attempt = || async {
        match store.objects.rename(from, to).await {
            Ok(()) | Err(object_store::Error::NotFound { .. }) => Ok(()),
            Err(error) => Err(error.into()),
        }
    };
    store.retrying(attempt).await
}
