//! A network that predicts what people play, and what it predicts.

use std::{fmt, str::FromStr};

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

/// One of Maia's networks, which predicts the moves of people with one rating.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Network {
    /// The rating of the players that it has learnt from.
    pub rating: u16,
    /// The digest that identifies its file.
    pub weights: Weights,
}

/// The first 64 bits of the SHA-256 of a network's file, written as 16 hex digits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(into = "String", try_from = "String")]
#[schemars(with = "String")]
pub struct Weights(u64);

impl Weights {
    /// The digest of a network's file, given its bytes.
    pub fn of(file: &[u8]) -> Weights {
        let digest = Sha256::digest(file);
        Weights(u64::from_be_bytes(std::array::from_fn(|index| digest[index])))
    }
}

impl fmt::Display for Weights {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:016x}", self.0)
    }
}

impl FromStr for Weights {
    type Err = std::num::ParseIntError;

    fn from_str(text: &str) -> Result<Weights, Self::Err> {
        u64::from_str_radix(text, 16).map(Weights)
    }
}

impl From<Weights> for String {
    fn from(weights: Weights) -> String {
        weights.to_string()
    }
}

impl TryFrom<String> for Weights {
    type Error = std::num::ParseIntError;

    fn try_from(text: String) -> Result<Weights, Self::Error> {
        text.parse()
    }
}

/// A probability in thousandths. Rounding keeps a CPU's last digits out of the stories.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
pub struct Permille(pub u16);

impl Permille {
    /// The probability in whole percent, rounded to the nearest and at most 100.
    pub fn percent(self) -> u8 {
        ((self.0.min(1000) + 5) / 10) as u8
    }
}
