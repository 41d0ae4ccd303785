//! The one place where a question becomes a cache key. Stored caches depend on these bytes.

use std::{fmt, str::FromStr};

use sha2::{Digest, Sha256};

use crate::{EngineId, Limits, Line, Method, Question, Steady};

/// Changes when the same question would get another answer, as with a new way to read the engine.
const VERSION: u32 = 1;

/// The first 128 bits of the SHA-256 of a question's text.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Key([u8; 16]);

impl From<[u8; 16]> for Key {
    fn from(bytes: [u8; 16]) -> Key {
        Key(bytes)
    }
}

impl Key {
    /// The key's 16 bytes.
    pub fn as_bytes(&self) -> &[u8] {
        &self.0
    }
}

impl fmt::Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:032x}", u128::from_be_bytes(self.0))
    }
}

impl Question {
    /// The key under which this question's answer is cached.
    pub fn key(&self) -> Key {
        let digest = Sha256::digest(self.to_string());
        Key(std::array::from_fn(|index| digest[index]))
    }
}

/// The text that is hashed.
impl fmt::Display for Question {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "v{VERSION}|{}|", self.engine())?;
        match self.method() {
            Method::Search(Limits { hash_mb, depth, node_cap, multipv }) => {
                write!(f, "hash {hash_mb} depth {depth} nodes {node_cap} multipv {multipv}")?;
                self.steady().map_or(Ok(()), |rule| write!(f, " {rule}"))?;
            }
            Method::Predict(weights) => write!(f, "maia {weights}")?,
            Method::Tables => f.write_str("syzygy")?,
        }
        write!(f, "|{}", self.fen())?;
        for (name, moves) in [("moves", self.history()), ("searchmoves", self.searchmoves())] {
            if !moves.is_empty() {
                write!(f, "|{name}")?;
                moves.iter().try_for_each(|uci| write!(f, " {uci}"))?;
            }
        }
        Ok(())
    }
}

/// The error for a text that is not exactly what this version writes for a question.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[error("it is no question of version {VERSION} about a legal position")]
pub struct NoQuestion;

/// Takes only what [`Question`]'s own text could be, so a message is validated like any input.
impl FromStr for Question {
    type Err = NoQuestion;

    fn from_str(text: &str) -> Result<Question, NoQuestion> {
        read(text).filter(|question| question.to_string() == text).ok_or(NoQuestion)
    }
}

fn read(text: &str) -> Option<Question> {
    let [_, engine, limits, fen, ref lists @ ..] = text.split('|').collect::<Vec<_>>()[..] else {
        return None;
    };
    let list = |name| lists.iter().find_map(|list| list.strip_prefix(name)).unwrap_or_default();
    // No game has more reversible moves in a row, and each costs a look at all before it.
    let history = Some(list("moves ")).filter(|moves| moves.len() <= 5 * 2000)?;
    let line = Line::read(fen.parse().ok()?, history).ok()?;
    let engine = EngineId::whole(engine);
    if let Some(weights) = limits.strip_prefix("maia ") {
        return Question::prediction(&engine, weights.parse().ok()?, &line);
    }
    if limits == "syzygy" {
        return Question::tables(&engine, line.end());
    }
    let words: Vec<&str> = limits.split(' ').collect();
    let [_, hash, _, depth, _, nodes, _, lines, ref rule @ ..] = words[..] else { return None };
    let limits = Limits {
        hash_mb: hash.parse().ok()?,
        depth: depth.parse().ok()?,
        node_cap: nodes.parse().ok()?,
        multipv: lines.parse().ok()?,
    };
    let only = list("searchmoves ").split_whitespace().map(|uci| line.end().read_move(uci).ok());
    let question = Question::new(&engine, limits, line.end(), &only.collect::<Option<Vec<_>>>()?)?;
    Some(Steady::read(rule).into_iter().fold(question, Question::until))
}

/// The first 128 bits of a text's SHA-256, in hex. An id is a user's text, so only its digest goes
/// in a path.
pub fn digest(text: impl AsRef<[u8]>) -> String {
    let mut hex = format!("{:x}", Sha256::digest(text));
    hex.truncate(32);
    hex
}
