//! Which work goes first.

use std::{fmt, str::FromStr};

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct BadName(pub &'static str);

/// In the order in which they are served.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize, JsonSchema,
)]
#[serde(rename_all = "lowercase")]
pub enum Lane {
    Users,
    Nightly,
}

impl Lane {
    pub const BOTH: [Lane; 2] = [Lane::Users, Lane::Nightly];

    pub fn name(self) -> &'static str {
        if self == Lane::Users { "users" } else { "nightly" }
    }
}

impl FromStr for Lane {
    type Err = BadName;

    fn from_str(name: &str) -> Result<Lane, BadName> {
        let lane = Lane::BOTH.into_iter().find(|lane| lane.name() == name);
        lane.ok_or(BadName("the lanes are users and nightly"))
    }
}

impl fmt::Display for Lane {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}
