//! What passes from the producer to the aggregator, and between the aggregator and the workers.

use std::{fmt, sync::Arc};

use plytale_chess::{Answer, Question};
use plytale_story::{Item, PlayerName};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// Where something stands in the input.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Place {
    /// The name of the input, usually a file's path. It is `catalogue` for an item from there.
    pub file: String,
    /// The line, counting from 1. For input without lines, such as the catalogue, the item's
    /// number.
    pub line: u64,
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}", self.file, self.line)
    }
}

/// Something that the user should know about a place in the input.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Remark {
    /// The place in the input that the remark is about.
    #[serde(flatten)]
    pub place: Place,
    /// The item's id, if it was read far enough to have one.
    pub id: Option<String>,
    /// What is wrong, or what was mended or passed over, in words for people.
    pub reason: String,
}

impl Remark {
    /// Takes these players' names out of it, and says whether it had one.
    pub(crate) fn hide(&mut self, players: &[PlayerName]) -> bool {
        let texts = [&mut self.place.file, &mut self.reason].into_iter().chain(&mut self.id);
        texts.fold(false, |is_named, text| hide(text, players) | is_named)
    }
}

/// Takes these players' names out of a text, and says whether it had one.
pub(crate) fn hide(text: &mut String, players: &[PlayerName]) -> bool {
    let hidden = players.iter().fold(text.clone(), |text, name| name.hidden_in(&text));
    std::mem::replace(text, hidden) != *text
}

impl fmt::Display for Remark {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.place, self.reason)
    }
}

/// What the producer finds, in input order.
#[derive(Debug)]
pub enum Entry<I = Item> {
    /// An item that is to be told.
    Item {
        /// The game, position or entry of a story set.
        item: Box<I>,
        /// Where it starts in the input.
        place: Place,
        /// How much of all the input has been read, from 0 to 1, if its size is known.
        share_read: Option<f64>,
    },
    /// An item that cannot be told.
    Skipped(Remark),
    /// An item that came earlier in the input too, and is told only once.
    Duplicate,
    /// A game that the filters leave out.
    Filtered,
    /// Something that was mended or passed over.
    Note(Remark),
}

impl<I> Entry<I> {
    /// Takes out an item, its place and the share read. Any other entry comes back as the error.
    pub fn into_item(self) -> Result<(I, Place, Option<f64>), Entry> {
        match self {
            Entry::Item { item, place, share_read } => Ok((*item, place, share_read)),
            Entry::Skipped(remark) => Err(Entry::Skipped(remark)),
            Entry::Duplicate => Err(Entry::Duplicate),
            Entry::Filtered => Err(Entry::Filtered),
            Entry::Note(remark) => Err(Entry::Note(remark)),
        }
    }
}

/// What became of the input that is not told.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Intake {
    /// Items that could not be read.
    pub skipped: u64,
    /// Items that were in the input more than once, and are told once.
    pub duplicates: u64,
    /// Games that the filters left out.
    #[serde(default)]
    pub filtered: u64,
    /// Where each skipped item is, and why it was skipped: the first 10,000.
    pub skipped_items: Vec<Remark>,
    /// Input that was mended or passed over: the first 10,000.
    pub notes: Vec<Remark>,
}

impl Intake {
    /// Records an entry that is not told. An `Entry::Item` changes nothing.
    pub fn count(&mut self, entry: Entry) {
        // Memory must not grow with an input that is all faults.
        const REMARKS_KEPT: usize = 10_000;
        let keep = |list: &mut Vec<Remark>, remark| {
            list.extend((list.len() < REMARKS_KEPT).then_some(remark))
        };
        match entry {
            Entry::Item { .. } => (),
            Entry::Skipped(remark) => {
                self.skipped += 1;
                keep(&mut self.skipped_items, remark);
            }
            Entry::Duplicate => self.duplicates += 1,
            Entry::Filtered => self.filtered += 1,
            Entry::Note(remark) => keep(&mut self.notes, remark),
        }
    }
}

/// A worker's last word on a question.
#[derive(Debug)]
pub struct Outcome {
    /// The question that the worker was given.
    pub question: Question,
    /// The answer, or why every attempt failed.
    pub result: Result<Arc<Answer>, String>,
}
