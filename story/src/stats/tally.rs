//! Named counts.

use std::{collections::BTreeMap, fmt};

use serde::{Deserialize, Serialize};

use crate::format::Story;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Tally(BTreeMap<String, u64>);

/// The counts that every run has.
#[derive(Clone, Copy, Debug)]
pub enum Total {
    Items,
    Moments,
    Searches,
    CacheHits,
    Nodes,
}

impl fmt::Display for Total {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Total::Items => "items",
            Total::Moments => "moments",
            Total::Searches => "searches",
            Total::CacheHits => "cache_hits",
            Total::Nodes => "nodes",
        })
    }
}

impl Tally {
    /// A stale story counts for nothing: it stands in for one that this run did not tell.
    pub fn of(story: &Story) -> Tally {
        let mut tally = Tally::default();
        if !story.stale {
            tally.extend([(Total::Items, 1), (Total::Moments, story.moments.len() as u64)]);
            tally.extend(super::table::sums(story));
        }
        tally
    }

    pub fn get(&self, name: impl fmt::Display) -> u64 {
        self.0.get(&name.to_string()).copied().unwrap_or(0)
    }

    pub fn iter(&self) -> impl Iterator<Item = (&str, u64)> {
        self.0.iter().map(|(name, count)| (name.as_str(), *count))
    }
}

impl<N: fmt::Display> Extend<(N, u64)> for Tally {
    fn extend<I: IntoIterator<Item = (N, u64)>>(&mut self, counts: I) {
        for (name, more) in counts.into_iter().filter(|(_, more)| *more > 0) {
            let count = self.0.entry(name.to_string()).or_default();
            *count = count.saturating_add(more);
        }
    }
}

impl<N: fmt::Display> FromIterator<(N, u64)> for Tally {
    fn from_iter<I: IntoIterator<Item = (N, u64)>>(counts: I) -> Tally {
        let mut tally = Tally::default();
        tally.extend(counts);
        tally
    }
}
