//! What belongs to one story's id, under `stories/`. A source or a story is named by its content,
//! so however many runs refer to it, it is stored once.

use std::{fmt, str::FromStr};

use object_store::path::Path;
use plytale_chess::digest;
use serde::{Deserialize, Serialize};

use super::{Store, erasures::Holds, unpack};
use crate::{BadName, Result};

/// Ends the name of an object that `prune` is about to delete. It can still be read.
pub(super) const TRASH: &str = ".trash";

/// The digest of an id or of some content. A story's *key* is the digest of its id.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(try_from = "String")]
pub struct Digest(String);

impl Digest {
    /// The digest of any text or bytes.
    pub fn of(bytes: impl AsRef<[u8]>) -> Digest {
        Digest(digest(bytes))
    }

    /// Its first 32 bits.
    pub(super) fn start(&self) -> u32 {
        u32::from_str_radix(&self.0[..8], 16).expect("hex digits")
    }
}

impl TryFrom<String> for Digest {
    type Error = BadName;

    fn try_from(text: String) -> Result<Digest, BadName> {
        let fits = text.len() == 32 && text.bytes().all(|c| matches!(c, b'0'..=b'9' | b'a'..=b'f'));
        fits.then_some(Digest(text)).ok_or(BadName("a digest has 32 hex digits"))
    }
}

impl FromStr for Digest {
    type Err = BadName;

    fn from_str(text: &str) -> Result<Digest, BadName> {
        text.to_owned().try_into()
    }
}

impl fmt::Display for Digest {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) enum Part {
    /// An item, without its earlier story.
    Source(Digest),
    Story(Digest),
    /// The answers that it was last told from, by the digest of their engine and profile.
    Answers(Digest),
    /// Whom it is told to, and in which runs it was asked for.
    Entry,
    /// Whose names have been erased from it.
    Erasure,
}

/// An object that a listing of `stories/` has found.
#[derive(Clone)]
pub(super) struct Found {
    pub key: Digest,
    pub part: Part,
    pub is_trash: bool,
    pub path: Path,
    pub size: u64,
    /// In seconds of Unix time.
    pub written: i64,
}

impl Part {
    pub fn path(&self, key: &Digest) -> Path {
        let own = match self {
            Part::Source(digest) => format!("source.{digest}.zst"),
            Part::Story(digest) => format!("story.{digest}.zst"),
            Part::Answers(digest) => format!("answers.{digest}.zst"),
            Part::Entry => "entry.json".to_owned(),
            Part::Erasure => "erasure.json".to_owned(),
        };
        format!("stories/{}/{key}.{own}", &key.0[..2]).into()
    }

    /// `None` for a part that holds no name.
    pub fn holds(&self) -> Option<Holds> {
        match self {
            Part::Source(_) => Some(Holds::Source),
            Part::Story(_) => Some(Holds::Story),
            _ => None,
        }
    }

    fn named(name: &str) -> Option<(Digest, Part)> {
        let (key, own) = name.split_once('.')?;
        let part = match own.split('.').collect::<Vec<_>>()[..] {
            ["source", digest, "zst"] => Part::Source(digest.parse().ok()?),
            ["story", digest, "zst"] => Part::Story(digest.parse().ok()?),
            ["answers", digest, "zst"] => Part::Answers(digest.parse().ok()?),
            ["entry", "json"] => Part::Entry,
            ["erasure", "json"] => Part::Erasure,
            _ => return None,
        };
        Some((key.parse().ok()?, part))
    }
}

impl Store {
    /// A packed part, unpacked.
    pub(super) async fn part(&self, key: &Digest, part: &Part) -> Result<Option<Vec<u8>>> {
        let path = part.path(key);
        // `prune` may move it to the trash and back between two looks.
        for path in [&path, &format!("{path}{TRASH}").into(), &path] {
            if let Some(bytes) = self.get(path).await? {
                return unpack(path, &bytes).map(Some);
            }
        }
        Ok(None)
    }

    /// Stores a source or a story, unless it is there and sound.
    ///
    /// The reference to it must be stored first. Then `prune` either sees the reference, or has
    /// moved the part away before this looks for it.
    pub(super) async fn add_part(&self, key: &Digest, part: &Part, json: &[u8]) -> Result<()> {
        let path = part.path(key);
        let is_sound = self.get(&path).await?.is_some_and(|bytes| unpack(&path, &bytes).is_ok());
        match part.holds().filter(|_| !is_sound) {
            Some(holds) => self.put_guarded(key, &path, holds, json).await,
            None => Ok(()),
        }
    }

    /// The folders of `stories/`. Each has a 256th of the keys, so one listing stays small.
    pub(super) async fn shards(&self) -> Result<Vec<Path>> {
        let names = self.names_in(&"stories".into()).await?;
        Ok(names.into_iter().map(|name| format!("stories/{name}").into()).collect())
    }

    /// In the order of their keys.
    pub(super) async fn parts_in(&self, shard: &Path) -> Result<Vec<Found>> {
        let found = self.objects_in(shard).await?.into_iter().filter_map(|object| {
            let name = object.location.filename()?;
            let (key, part) = Part::named(name.strip_suffix(TRASH).unwrap_or(name))?;
            let is_trash = name.ends_with(TRASH);
            let (size, written) = (object.size, object.last_modified.timestamp());
            Some(Found { key, part, is_trash, path: object.location, size, written })
        });
        let mut found: Vec<Found> = found.collect();
        found.sort_by(|one, other| one.key.cmp(&other.key));
        Ok(found)
    }
}
