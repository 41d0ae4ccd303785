//! What keeps an erased name from coming back. Each story that had it gets a record of the name's
//! digest, and every write of a source or a story obeys that record.

use std::collections::BTreeSet;

use object_store::path::Path;
use plytale_story::{PlayerName, StoredItem, format::Story, tags::Tags};
use serde::{Deserialize, Serialize};

use super::{
    Digest, FORMAT, Store, catalogue::Source, damaged, is_packed, pack, parts::Part, to_json,
};
use crate::Result;

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(super) struct Erasure {
    format: u32,
    /// Each is mixed with the story's key, so that the records do not show who played which games.
    names: BTreeSet<Digest>,
}

/// What an object's JSON is.
#[derive(Clone, Copy)]
pub(super) enum Holds {
    Source,
    Catalogued,
    Story,
}

pub(super) enum Content {
    Source(StoredItem),
    Catalogued(Source),
    Story(Box<Story>),
}

impl Content {
    pub fn read(holds: Holds, json: &[u8]) -> serde_json::Result<Content> {
        match holds {
            Holds::Source => serde_json::from_slice(json).map(Content::Source),
            Holds::Catalogued => serde_json::from_slice(json).map(Content::Catalogued),
            Holds::Story => serde_json::from_slice(json).map(Content::Story),
        }
    }

    pub fn user_name(&self) -> Option<PlayerName> {
        match self {
            Content::Source(item) | Content::Catalogued(Source { item, .. }) => item.user_name(),
            Content::Story(story) => PlayerName::of(&story.game.as_ref()?.tags, story.user?),
        }
    }

    pub fn names(&mut self) -> Vec<PlayerName> {
        self.tags().into_iter().flat_map(|tags| PlayerName::all_in(tags)).collect()
    }

    fn tags(&mut self) -> Vec<&mut Tags> {
        match self {
            Content::Source(item) | Content::Catalogued(Source { item, .. }) => {
                item.game.iter_mut().map(|game| &mut game.tags).collect()
            }
            Content::Story(story) => story.tags_mut().collect(),
        }
    }

    fn to_json(&self) -> Vec<u8> {
        match self {
            Content::Source(item) => to_json(item),
            Content::Catalogued(source) => to_json(source),
            Content::Story(story) => to_json(story),
        }
    }
}

impl Erasure {
    pub fn has(&self, key: &Digest, name: &PlayerName) -> bool {
        self.names.contains(&mixed(key, name))
    }

    /// The content without the erased names. `None` if it is told to one of them.
    fn applied(&self, key: &Digest, mut content: Content) -> Option<Vec<u8>> {
        if content.user_name().is_some_and(|name| self.has(key, &name)) {
            return None;
        }
        for name in content.names().iter().filter(|name| self.has(key, name)) {
            content.tags().into_iter().for_each(|tags| name.erase_from(tags));
        }
        Some(content.to_json())
    }
}

impl Store {
    pub(super) async fn erasure(&self, key: &Digest) -> Result<Option<Erasure>> {
        self.read(&Part::Erasure.path(key)).await
    }

    pub(super) async fn add_erasure(&self, key: &Digest, names: &[PlayerName]) -> Result<()> {
        // Another eraser may write the record at the same time.
        loop {
            let mut known = self.erasure(key).await?.map(|it| it.names).unwrap_or_default();
            if names.iter().all(|name| known.contains(&mixed(key, name))) {
                return Ok(());
            }
            known.extend(names.iter().map(|name| mixed(key, name)));
            self.write(&Part::Erasure.path(key), &Erasure { format: FORMAT, names: known }).await?;
        }
    }

    /// Lets an erased user have a story again, as their game has been sent anew. The record stays,
    /// since it also says why earlier runs lack the story.
    pub async fn lift_erasure(&self, item: &StoredItem) -> Result<()> {
        let (key, Some(name)) = (Digest::of(&item.id), item.user_name()) else { return Ok(()) };
        let Some(mut erasure) = self.erasure(&key).await? else { return Ok(()) };
        if erasure.names.remove(&mixed(&key, &name)) {
            self.write(&Part::Erasure.path(&key), &erasure).await?;
        }
        Ok(())
    }

    /// Writes what the erasures leave of a source or a story, and deletes it if that is nothing.
    ///
    /// An eraser writes its record and then looks for objects, and this writes its object and then
    /// looks for the record. So however they overlap, one of them sees the other.
    pub(super) async fn put_guarded(
        &self,
        key: &Digest,
        path: &Path,
        holds: Holds,
        json: &[u8],
    ) -> Result<()> {
        let mut erasure = self.erasure(key).await?;
        loop {
            let left = match &erasure {
                Some(erasure) => erasure.applied(
                    key,
                    Content::read(holds, json).map_err(|error| damaged(path, error))?,
                ),
                None => Some(json.to_vec()),
            };
            match left {
                Some(json) if is_packed(path) => self.put(path, pack(&json)).await?,
                Some(json) => self.put(path, json).await?,
                None => self.delete(path).await?,
            }
            let obeyed = std::mem::replace(&mut erasure, self.erasure(key).await?);
            if obeyed == erasure {
                return Ok(());
            }
        }
    }
}

fn mixed(key: &Digest, name: &PlayerName) -> Digest {
    Digest::of(format!("{key}{}", name.digest()))
}
