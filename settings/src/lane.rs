//! Which work goes first.

use std::{fmt, str::FromStr};

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// The name of a lane, a run or an item is not valid. The text says what such a name must be.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct BadName(pub &'static str);

/// The priority of a run. Work in `users` is served before work in `nightly`.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize, JsonSchema,
)]
#[serde(rename_all = "lowercase")]
pub enum Lane {
    /// For runs that someone is waiting for. Their jobs are taken first.
    Users,
    /// For runs that can wait, such as telling the catalogue again.
    Nightly,
}

impl Lane {
    /// The two lanes, in the order in which they are served.
    pub const BOTH: [Lane; 2] = [Lane::Users, Lane::Nightly];

    /// The lane's name as it is written in flags and JSON: `users` or `nightly`.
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
