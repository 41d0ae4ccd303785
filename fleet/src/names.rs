//! The names of runs, items and queues.

use std::{fmt, str::FromStr};

use plytale_chess::EngineId;
pub use plytale_settings::{BadName, Lane};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

/// Part of every queue's and key's name, and of every message. Fleets of two versions do not meet.
pub const VERSION: u32 = 1;

/// A run's name, which is safe in a key, a path and a URL. It has up to 64 letters, digits, `.`,
/// `_` and `-`, and starts with a letter or digit.
#[derive(
    Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize, JsonSchema,
)]
#[serde(try_from = "String")]
pub struct RunId(String);

impl RunId {
    /// A new id that sorts by its time.
    pub fn fresh() -> RunId {
        let time = chrono::Utc::now().format("%Y%m%d-%H%M%S");
        RunId(format!("{time}-{:08x}", fastrand::u32(..)))
    }

    /// Whether this is `latest`, which stands for the published run, and which no run can be named.
    pub fn is_latest(&self) -> bool {
        self.0 == "latest"
    }
}

pub fn check_name(name: &str) -> Result<(), BadName> {
    let fits = name.starts_with(|c: char| c.is_ascii_alphanumeric())
        && name.len() <= 64
        && name.chars().all(|c| c.is_ascii_alphanumeric() || "._-".contains(c));
    let rule =
        "a name has up to 64 letters, digits, `.`, `_` and `-`, and starts with a letter or digit";
    fits.then_some(()).ok_or(BadName(rule))
}

impl TryFrom<String> for RunId {
    type Error = BadName;

    fn try_from(name: String) -> Result<RunId, BadName> {
        check_name(&name).map(|()| RunId(name))
    }
}

impl FromStr for RunId {
    type Err = BadName;

    fn from_str(name: &str) -> Result<RunId, BadName> {
        name.to_owned().try_into()
    }
}

impl fmt::Display for RunId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

/// One item of one run, written `lane/run/index`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ItemRef {
    /// The lane that its run is in.
    pub lane: Lane,
    /// The run that it belongs to.
    pub run: RunId,
    /// Its place in the input, counting from 0.
    pub index: u64,
}

impl fmt::Display for ItemRef {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}/{}", self.lane, self.run, self.index)
    }
}

impl FromStr for ItemRef {
    type Err = BadName;

    fn from_str(text: &str) -> Result<ItemRef, BadName> {
        let bad = || BadName("an item is written lane/run/index");
        let [lane, run, index] = text.split('/').collect::<Vec<_>>()[..] else { return Err(bad()) };
        Ok(ItemRef {
            lane: lane.parse()?,
            run: run.parse()?,
            index: index.parse().map_err(|_| bad())?,
        })
    }
}

/// Why a job goes ahead of the others in the users' lane.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Haste {
    /// A reader is waiting for the answer to one question.
    Question,
    /// Its item is among the first in turn.
    Turn,
}

impl Haste {
    /// The more urgent first.
    pub const BOTH: [Haste; 2] = [Haste::Question, Haste::Turn];
}

impl fmt::Display for Haste {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(if *self == Haste::Question { "question" } else { "turn" })
    }
}

/// One of the broker's queues.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Queue {
    /// A lane's questions for the workers that have this engine.
    Jobs(Lane, EngineId),
    /// Copies of the users' jobs that are to be searched first. A job's own message stays in its
    /// queue and is skipped later, so a copy that is lost needs no mending.
    Ahead(Haste, EngineId),
    /// A lane's items that are ready for an aggregator, as they wait for no answer.
    Answered(Lane),
    /// Messages that were given up.
    Dead,
}

impl Queue {
    /// Its name on the broker, such as `plytale.v1.answered.users` in the namespace `plytale`.
    pub fn name(&self, namespace: &str) -> String {
        let own = match self {
            Queue::Jobs(lane, engine) => format!("jobs.{lane}.{}", engine_tag(engine)),
            Queue::Ahead(haste, engine) => format!("ahead.{haste}.{}", engine_tag(engine)),
            Queue::Answered(lane) => format!("answered.{lane}"),
            Queue::Dead => "dead".to_owned(),
        };
        format!("{namespace}.v{VERSION}.{own}")
    }
}

/// Its name for people, and a digest that covers its networks: `stockfish-17-1-0a1b2c3d`.
fn engine_tag(engine: &EngineId) -> String {
    let plain = |c: char| if c.is_ascii_alphanumeric() { c.to_ascii_lowercase() } else { '-' };
    let name: String = engine.name().chars().take(40).map(plain).collect();
    format!("{name}-{:.8}", format!("{:x}", Sha256::digest(engine.to_string())))
}

/// A time on Redis's clock.
pub type Millis = u64;
