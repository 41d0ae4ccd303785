//! What passes from the producer to the aggregator, and between the aggregator and the workers.

use std::{fmt, sync::Arc};

use plytale_chess::{Answer, Question};
use plytale_story::Item;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// Where something stands in the input.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Place {
    pub file: String,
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
    #[serde(flatten)]
    pub place: Place,
    /// The item's id, if it was read far enough to have one.
    pub id: Option<String>,
    pub reason: String,
}

impl fmt::Display for Remark {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.place, self.reason)
    }
}

/// What the producer finds, in input order.
#[derive(Debug)]
pub enum Entry {
    Item {
        item: Box<Item>,
        place: Place,
        /// How much of all the input has been read, from 0 to 1, if its size is known.
        share_read: Option<f64>,
    },
    /// An item that cannot be told.
    Skipped(Remark),
    /// An item that came before.
    Duplicate,
    /// Something that was mended or passed over.
    Note(Remark),
}

/// A worker's last word on a question.
#[derive(Debug)]
pub struct Outcome {
    pub question: Question,
    /// The answer, or why every attempt failed.
    pub result: Result<Arc<Answer>, String>,
}
