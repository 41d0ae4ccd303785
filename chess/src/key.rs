//! The one place where a question becomes a cache key. Stored caches depend on these bytes.

use std::fmt;

use sha2::{Digest, Sha256};

use crate::{Limits, Question};

/// Changes when the same question would get another answer, as with a new way to read the engine.
const VERSION: u32 = 1;

/// The first 128 bits of the SHA-256 of a question's text.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Key([u8; 16]);

impl Key {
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
    pub fn key(&self) -> Key {
        let digest = Sha256::digest(self.to_string());
        Key(std::array::from_fn(|index| digest[index]))
    }
}

/// The text that is hashed.
impl fmt::Display for Question {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Limits { hash_mb, depth, node_cap, multipv } = self.limits();
        write!(f, "v{VERSION}|{}|", self.engine())?;
        write!(
            f,
            "hash {hash_mb} depth {depth} nodes {node_cap} multipv {multipv}|{}",
            self.fen()
        )?;
        for (name, moves) in [("moves", self.history()), ("searchmoves", self.searchmoves())] {
            if !moves.is_empty() {
                write!(f, "|{name}")?;
                moves.iter().try_for_each(|uci| write!(f, " {uci}"))?;
            }
        }
        Ok(())
    }
}
