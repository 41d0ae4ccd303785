//! The stories that can be found without their run. Each has an entry, and an empty object under
//! its user's folder in `users/`, whose name sorts the latest game first.

use std::collections::HashSet;

use object_store::path::Path;
use plytale_chess::Side;
use plytale_story::{PlayerName, StoredItem, tags};
use serde::{Deserialize, Serialize};

use super::{Digest, FORMAT, Store, now, parts::Part};
use crate::{Result, RunId};

/// If a story's newest run has not told it, one of the runs before stands in.
const RUNS_KEPT: usize = 3;
const OPENED: &str = "opened";
/// The last place in a user's list. A game's place counts the seconds from it to half this time.
const FAR_FUTURE: i64 = 99_999_999_999;

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(super) struct Entry {
    format: u32,
    pub user: Option<Side>,
    /// The runs that were asked to tell it, the newest first.
    pub runs: Vec<RunId>,
    /// Its object under `users/`.
    pub listed: Option<String>,
    /// When it was last asked for, in seconds of Unix time.
    pub asked: i64,
}

impl Entry {
    fn new(user: Option<Side>) -> Entry {
        Entry { format: FORMAT, user, runs: Vec::new(), listed: None, asked: now() }
    }
}

impl Store {
    /// Gives an item the id that is its own in this store, and the re-checks that it has had.
    ///
    /// An id belongs to the first side that it was told to. For the other side it gets an ending.
    pub async fn recognise(&self, item: &mut StoredItem) -> Result<()> {
        let by_user = StoredItem::id_by_user(&item.id, item.user);
        if self.entry(&Digest::of(&by_user)).await?.is_some() || !self.claim(item).await? {
            item.id = by_user;
        }
        for check in self.catalogued(&Digest::of(&item.id)).await?.iter().flat_map(|it| &it.checks)
        {
            check.add_unless_among(&mut item.checks);
        }
        Ok(())
    }

    /// Adds an item to the catalogue, under the id that is its own here. True if that is new.
    ///
    /// An item that brings an earlier story is being regenerated. So `run` does not serve it, and it
    /// stays erased if it was.
    pub async fn take_in(&self, item: &mut StoredItem, run: Option<&RunId>) -> Result<bool> {
        let is_fresh = item.earlier.is_none();
        self.recognise(item).await?;
        if is_fresh {
            self.lift_erasure(item).await?;
        }
        self.enter(item, run.filter(|_| is_fresh)).await?;
        self.add_source(item.clone()).await
    }

    /// Lets a story be found by its id and by its user. `run` is the one that is to tell it now.
    pub async fn enter(&self, item: &StoredItem, run: Option<&RunId>) -> Result<()> {
        let key = Digest::of(&item.id);
        let (before, erasure) = (self.entry(&key).await?, self.erasure(&key).await?);
        if erasure.zip(item.user_name()).is_some_and(|(erasure, name)| erasure.has(&key, &name)) {
            return Ok(());
        }
        let mut entry = before.clone().unwrap_or(Entry::new(item.user));
        if let Some(run) = run.filter(|run| !entry.runs.contains(run)) {
            entry.runs.insert(0, run.clone());
            entry.runs.truncate(RUNS_KEPT);
            entry.asked = now();
        }
        let listed = place_in_list(item, &key);
        if listed != entry.listed {
            if let Some(new) = &listed {
                self.put(&new.as_str().into(), Vec::new()).await?;
            }
            if let Some(old) = std::mem::replace(&mut entry.listed, listed) {
                self.delete(&old.into()).await?;
            }
        }
        if before.as_ref() != Some(&entry) {
            self.write(&Part::Entry.path(&key), &entry).await?;
        }
        Ok(())
    }

    /// The keys of a user's stories, the latest game first, each with a cursor that sorts as it does.
    pub async fn stories_of(&self, user: &PlayerName) -> Result<Vec<(String, Digest)>> {
        self.list_in(&folder_of(user)).await
    }

    /// Puts a story in the list of the app's owner, which has the games of any player.
    pub async fn add_opened(&self, item: &StoredItem) -> Result<()> {
        let name = name_in_list(played_at(item).or(Some(now())), &Digest::of(&item.id));
        self.put(&format!("{OPENED}/{name}").into(), Vec::new()).await
    }

    /// That list, in the form of [`Store::stories_of`]. Its stories may have been erased since.
    pub async fn opened(&self) -> Result<Vec<(String, Digest)>> {
        let (mut list, mut seen) = (self.list_in(&OPENED.into()).await?, HashSet::new());
        // A game with no date is listed each time that it is added.
        list.retain(|(_, key)| seen.insert(key.clone()));
        Ok(list)
    }

    async fn list_in(&self, folder: &Path) -> Result<Vec<(String, Digest)>> {
        let mut names = self.names_in(folder).await?;
        names.sort();
        let with_key = |name: String| Some((name.clone(), name.split_once('-')?.1.parse().ok()?));
        Ok(names.into_iter().filter_map(with_key).collect())
    }

    pub(super) async fn entry(&self, key: &Digest) -> Result<Option<Entry>> {
        self.read(&Part::Entry.path(key)).await
    }

    pub(super) async fn remove_entry(&self, key: &Digest) -> Result<()> {
        if let Some(listed) = self.entry(key).await?.and_then(|entry| entry.listed) {
            self.delete(&listed.into()).await?;
        }
        self.delete(&Part::Entry.path(key)).await
    }

    /// False if the id belongs to another side. Both players' games may come in at the same instant.
    async fn claim(&self, item: &StoredItem) -> Result<bool> {
        let key = Digest::of(&item.id);
        let user = self.catalogued(&key).await?.map_or(item.user, |source| source.user);
        let first = self.write_once(&Part::Entry.path(&key), &Entry::new(user)).await?;
        Ok(first.map_or(user, |first| first.user) == item.user)
    }
}

pub(super) fn folder_of(user: &PlayerName) -> Path {
    format!("users/{}", user.digest()).into()
}

fn place_in_list(item: &StoredItem, key: &Digest) -> Option<String> {
    Some(format!("{}/{}", folder_of(&item.user_name()?), name_in_list(played_at(item), key)))
}

fn played_at(item: &StoredItem) -> Option<i64> {
    tags::played_at(&item.game.as_ref()?.tags).map(|time| time.and_utc().timestamp())
}

/// A game with no date comes last.
fn name_in_list(played: Option<i64>, key: &Digest) -> String {
    let age = played.map_or(FAR_FUTURE, |played| (FAR_FUTURE / 2 - played).clamp(0, FAR_FUTURE));
    format!("{age:011}-{key}")
}
