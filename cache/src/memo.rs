//! A told story in a cache. It stands in for telling the item only while the item, the settings
//! and the story logic are all the same, so it saves time and changes nothing.

use std::io::{Read, Write};

use plytale_chess::digest;
use plytale_story::{Item, LOGIC, PlayerName, Settings, StoredItem, format::Story};

/// As for a line of input.
const LARGEST: u64 = 32 << 20;

/// A told story as a cache keeps it, so that its item need not be told again.
pub struct Memo {
    /// The story, as data.
    pub story: Story,
    /// The same story as one line of JSON, with no newline.
    pub json: Vec<u8>,
    /// How many answers it was told from.
    pub answers: u64,
}

impl Memo {
    /// Makes the memo of a story that was told from this many answers.
    pub fn new(story: Story, answers: usize) -> Memo {
        Memo {
            json: serde_json::to_vec(&story).expect("every key is text"),
            story,
            answers: answers as u64,
        }
    }

    /// The memo as a cache is to keep it: with a digest for each tag's value, so that no cache
    /// holds a name.
    #[must_use]
    pub fn nameless(&self) -> Memo {
        let mut story = self.story.clone();
        for value in story.tags_mut().flat_map(|tags| tags.values_mut()) {
            *value = value.parse().map_or(String::new(), |name: PlayerName| name.digest());
        }
        Memo::new(story, self.answers as usize)
    }

    /// Gives a [nameless](Memo::nameless) memo its item's tags again. `None` if the item lacks one.
    pub fn named(mut self, item: &Item) -> Option<Memo> {
        for (tag, value) in self.story.tags_mut().flatten() {
            value.clone_from(item.game.as_ref()?.tags.get(tag)?);
        }
        Some(Memo::new(self.story, self.answers as usize))
    }

    /// Whether an erasure of these players must delete a memo. One from another build is of no use,
    /// and may hold any name, so it goes too.
    pub fn is_to_be_erased(bytes: &[u8], players: &[PlayerName]) -> bool {
        let Some(mut memo) = Memo::from_bytes(bytes) else { return true };
        let named: Vec<_> =
            memo.story.tags_mut().flat_map(|tags| PlayerName::all_in(tags)).collect();
        players.iter().filter_map(|name| name.digest().parse().ok()).any(|it| named.contains(&it))
    }

    /// The cache key of an item's story under these settings. The build is not part of it, so that
    /// a new build's story takes the old one's place.
    pub fn key(item: &StoredItem, settings: &Settings) -> String {
        let StoredItem { id, user, game, named, checks, earlier } = item;
        let kept = earlier.as_ref().filter(|earlier| earlier.kept);
        digest(
            serde_json::to_string(&(id, user, game, named, checks, kept, settings))
                .expect("every key is text"),
        )
    }

    /// The bytes to store: the build's name, and then the rest in a zstd frame with a checksum.
    pub fn to_bytes(&self) -> Vec<u8> {
        let pack = || {
            let mut packer = zstd::Encoder::new(Vec::from(LOGIC), 1)?;
            packer.include_checksum(true)?;
            packer.set_pledged_src_size(Some(8 + self.json.len() as u64))?;
            packer.write_all(&self.answers.to_le_bytes())?;
            packer.write_all(&self.json)?;
            packer.finish()
        };
        pack().expect("memory takes every write")
    }

    /// Reads what `to_bytes` wrote. `None` if it is damaged, or another build wrote it.
    pub fn from_bytes(bytes: &[u8]) -> Option<Memo> {
        let mut unpacker =
            zstd::Decoder::with_buffer(bytes.strip_prefix(LOGIC.as_bytes())?).ok()?.take(LARGEST);
        let (mut answers, mut json) = ([0; 8], Vec::new());
        unpacker.read_exact(&mut answers).and_then(|()| unpacker.read_to_end(&mut json)).ok()?;
        Some(Memo {
            story: serde_json::from_slice(&json).ok()?,
            json,
            answers: u64::from_le_bytes(answers),
        })
    }
}
