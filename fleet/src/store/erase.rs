//! Taking players out of the whole store. Every step can be repeated, and none relies on an earlier
//! one having been finished, so an erasure that was stopped is simply begun again.

use std::{collections::BTreeSet, sync::Mutex};

use futures_util::{StreamExt, TryStreamExt, stream};
use object_store::path::Path;
use plytale_story::PlayerName;
use schemars::JsonSchema;
use serde::Serialize;

use super::{
    Digest, End, Listed, READ_AHEAD, RunItem, Store, catalogue, entries,
    erasures::{Content, Holds},
    items::{self, List},
    parts::{Found, Part},
    runs, told, unpack,
};
use crate::{FleetError, Result, RunId, message::Remark, pulse::locked};

/// What an erasure found. Begun again, it finds nothing that it has dealt with.
#[derive(Clone, Copy, Debug, Default, Serialize, JsonSchema)]
pub struct Erased {
    /// How many stories were told to the players, and are gone.
    pub stories: u64,
    /// How many other stories named them, and no longer do.
    pub mentions: u64,
}

struct Eraser<'a> {
    store: &'a Store,
    players: &'a [PlayerName],
    /// The keys of the stories that have gone, and of those that only lost a name.
    found: Mutex<[BTreeSet<Digest>; 2]>,
}

impl Store {
    /// Deletes the players' stories and sources, and takes their names out of everything else.
    pub async fn erase(&self, players: &[PlayerName]) -> Result<Erased> {
        let eraser = Eraser { store: self, players, found: Mutex::default() };
        // First, so that a night which starts meanwhile is not given these sources.
        let names = self.names_in(&"catalogue".into()).await?;
        side_by_side(keys_in(&names).map(|key| eraser.catalogued(key))).await?;
        side_by_side(self.runs().await?.into_iter().map(|run| eraser.run(run))).await?;
        for shard in self.shards().await? {
            let parts = self.parts_in(&shard).await?;
            side_by_side(
                parts.chunk_by(|one, other| one.key == other.key).map(|own| eraser.parts(own)),
            )
            .await?;
        }
        for player in players {
            self.remove_folder(&entries::folder_of(player)).await?;
            self.remove_folder(&super::players::folder_of(player)).await?;
        }
        self.remove_unfinished_writes()?;
        let [gone, named] = &*locked(&eraser.found);
        Ok(Erased { stories: gone.len() as u64, mentions: named.difference(gone).count() as u64 })
    }

    /// A writer that is killed leaves a file such as `NAME#1` in a folder, which no listing shows.
    /// A writer that is still at work on one tries again.
    fn remove_unfinished_writes(&self) -> Result<()> {
        let Some(root) = &self.folder else { return Ok(()) };
        for found in ["catalogue", "players", "runs", "stories"]
            .iter()
            .flat_map(|own| walkdir::WalkDir::new(root.join(own)))
            .flatten()
        {
            let ending = found.file_name().to_str().and_then(|name| name.rsplit_once('#'));
            if ending.is_some_and(|(_, number)| number.parse::<u32>().is_ok())
                && let Err(error) = std::fs::remove_file(found.path())
                && error.kind() != std::io::ErrorKind::NotFound
            {
                return Err(self.retry.error(&format!("{}: {error}", found.path().display())));
            }
        }
        Ok(())
    }
}

impl Eraser<'_> {
    /// Records the erasure for a source or story that names a player, and says whether it does.
    async fn record(&self, key: &Digest, mut content: Content) -> Result<bool> {
        let mut names = content.names();
        names.retain(|name| self.players.contains(name));
        if !names.is_empty() {
            self.store.add_erasure(key, &names).await?;
            let is_own = content.user_name().is_some_and(|name| names.contains(&name));
            locked(&self.found)[usize::from(!is_own)].insert(key.clone());
        }
        Ok(!names.is_empty())
    }

    /// The same for an object's JSON. One that cannot be read is deleted if it mentions a player.
    async fn is_named(&self, key: &Digest, path: &Path, holds: Holds, json: &[u8]) -> Result<bool> {
        match Content::read(holds, json) {
            Ok(content) => self.record(key, content).await,
            Err(_) if self.hide(&mut String::from_utf8_lossy(json).into_owned()) => {
                self.store.delete(path).await.map(|()| false)
            }
            Err(_) => Ok(false),
        }
    }

    async fn catalogued(&self, key: Digest) -> Result<()> {
        let path = catalogue::path(&key);
        match self.store.get(&path).await? {
            Some(json) if self.is_named(&key, &path, Holds::Catalogued, &json).await? => {
                self.store.put_guarded(&key, &path, Holds::Catalogued, &json).await
            }
            _ => Ok(()),
        }
    }

    /// All the parts of one story.
    async fn parts(&self, parts: &[Found]) -> Result<()> {
        let (store, key, mut is_named) = (self.store, &parts[0].key, false);
        let mut contents = Vec::new();
        for found in parts {
            let Some(holds) = found.part.holds() else { continue };
            // Its own path, wherever a prune has it at the moment.
            let path = found.part.path(key);
            contents.push(path.clone());
            let Some(bytes) = store.get(&found.path).await? else { continue };
            let Ok(json) = unpack(&found.path, &bytes) else {
                // Nothing can read it, and nobody can say whose it was.
                store.delete(&found.path).await?;
                continue;
            };
            if self.is_named(key, &found.path, holds, &json).await? {
                is_named = true;
                store.put_guarded(key, &path, holds, &json).await?;
                if found.is_trash {
                    store.delete(&found.path).await?;
                }
            }
        }
        if !is_named && parts.iter().all(|found| found.part != Part::Erasure) {
            return Ok(());
        }
        let erasure = store.erasure(key).await?;
        let mut is_gone =
            erasure.is_some_and(|own| self.players.iter().any(|name| own.has(key, name)));
        for path in contents.iter().chain([&catalogue::path(key)]) {
            is_gone = is_gone && !store.has(path).await?;
        }
        for found in parts.iter().filter(|_| is_gone) {
            match found.part {
                Part::Entry => store.remove_entry(key).await?,
                Part::Answers(_) => store.delete(&found.path).await?,
                _ => (),
            }
        }
        Ok(())
    }

    async fn run(&self, run: RunId) -> Result<()> {
        let store = self.store;
        for number in store.chunks(&run).await? {
            self.chunk(&run, number).await?;
        }
        let held = store.names_in(&runs::path(&run, "stories")).await?;
        side_by_side(keys_in(&held).map(|key| self.held_story(&run, key))).await?;

        if let Some(mut seal) = store.seal(&run).await?
            && self.hide_in(seal.intake.skipped_items.iter_mut().chain(&mut seal.intake.notes))
        {
            store.write(&runs::path(&run, "seal.json"), &seal).await?;
        }
        for object in store.objects_in(&runs::path(&run, "ends")).await? {
            if let Some(mut end) = store.read::<End>(&object.location).await?
                && self.hide_in(end.failed.values_mut())
            {
                store.write(&object.location, &end).await?;
            }
        }
        Ok(())
    }

    /// A chunk of version 1 that names a player becomes a list of references.
    async fn chunk(&self, run: &RunId, number: u64) -> Result<()> {
        let (store, held_path) = (self.store, items::held_path(run, number));
        let held = store.read::<Vec<RunItem>>(&held_path).await?;
        let (mut list, parts): (Vec<Listed>, Vec<_>) = match &held {
            Some(held) => held.iter().map(Listed::of).unzip(),
            None => (store.listed(run, number).await?.unwrap_or_default(), Vec::new()),
        };
        let mut is_named = false;
        for (listed, own) in list.iter().zip(held.into_iter().flatten()) {
            is_named |= self.record(&listed.key, Content::Source(own.item)).await?;
        }
        for listed in &mut list {
            is_named |= self.hide(&mut listed.place.file);
        }
        if is_named {
            // The parts come before the list, as a live run reads it, and after it, for a prune.
            store.add_parts(&list, &parts).await?;
            store.write(&items::list_path(run, number), &List::of(list.clone())).await?;
            store.add_parts(&list, &parts).await?;
            store.delete(&held_path).await?;
        }
        Ok(())
    }

    /// A story that a run of version 1 holds, and that names a player, becomes a reference.
    async fn held_story(&self, run: &RunId, key: Digest) -> Result<()> {
        let (store, path) = (self.store, told::held_path(run, &key));
        match store.get(&path).await? {
            Some(json) if self.is_named(&key, &path, Holds::Story, &json).await? => {
                store.put_story_by(run, &key, &json, None).await?;
                store.delete(&path).await
            }
            _ => Ok(()),
        }
    }

    fn hide_in<'a>(&self, remarks: impl Iterator<Item = &'a mut Remark>) -> bool {
        remarks.fold(false, |is_named, remark| remark.hide(self.players) | is_named)
    }

    fn hide(&self, text: &mut String) -> bool {
        crate::message::hide(text, self.players)
    }
}

fn keys_in(names: &[String]) -> impl Iterator<Item = Digest> {
    names.iter().filter_map(|name| name.strip_suffix(".json")?.parse().ok())
}

async fn side_by_side(
    steps: impl Iterator<Item = impl Future<Output = Result<()>>>,
) -> Result<(), FleetError> {
    stream::iter(steps).buffer_unordered(READ_AHEAD).try_collect().await
}
