//! What the crate's files have in common: a format with a version, and the course that a file of work follows.

use anyhow::ensure;
use serde::{Deserialize, Serialize, de::DeserializeOwned};

const VERSION: u32 = 1;

#[derive(Deserialize)]
struct Header {
    #[serde(default)]
    format: String,
    #[serde(default)]
    version: u32,
}

#[derive(Serialize)]
struct File<'a, T> {
    format: &'a str,
    version: u32,
    #[serde(flatten)]
    content: &'a T,
}

pub fn write(format: &str, content: &impl Serialize) -> anyhow::Result<String> {
    Ok(serde_json::to_string_pretty(&File { format, version: VERSION, content })? + "\n")
}

pub fn read<T: DeserializeOwned>(format: &str, text: &str) -> anyhow::Result<T> {
    let header: Header = serde_json::from_str(text)?;
    ensure!(header.format == format, "its `format` is not {format:?}");
    ensure!(
        header.version == VERSION,
        "its `version` is {}, and this Plytale reads {VERSION}",
        header.version
    );
    Ok(serde_json::from_str(text)?)
}

/// All that a discovery's labels or a set of episodes depend on.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Course {
    /// The game's name.
    pub game: String,
    /// The engine, with its network or its depth.
    pub engine: String,
    /// A digest of the games, or `self-play`.
    pub games: String,
    /// The seed of the random numbers.
    pub seed: u64,
}

impl Course {
    /// The first way in which this course differs from another, as words that describe this one.
    pub fn difference(&self, other: &Course) -> Option<String> {
        let differences = [
            (self.game != other.game, format!("the game {}", self.game)),
            (self.engine != other.engine, self.engine.clone()),
            (self.games != other.games, "other games".to_owned()),
            (self.seed != other.seed, format!("the seed {}", self.seed)),
        ];
        differences.into_iter().find_map(|(differs, what)| differs.then_some(what))
    }

    /// Numbers for one step of the work, which do not depend on the steps before it.
    pub(crate) fn random(&self, purpose: &str, step: usize) -> fastrand::Rng {
        fastrand::Rng::with_seed(number_of(&format!("{} {purpose} {step}", self.seed)))
    }
}

/// A hash that is the same in every release.
pub fn number_of(text: &str) -> u64 {
    let fold = |number: u64, byte: u8| number.wrapping_mul(31).wrapping_add(byte.into());
    plytale_chess::digest(text).bytes().fold(0, fold)
}
