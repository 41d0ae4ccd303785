//! Named counts.

use std::{collections::BTreeMap, fmt};

use serde::{Deserialize, Serialize};

use crate::format::Story;

/// Counts by name, which merge by addition: a run's totals, and the sums behind its statistics.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Tally(BTreeMap<String, u64>);

/// The counts that every run has.
#[derive(Clone, Copy, Debug)]
pub enum Total {
    /// The items that were told. One whose story is stale does not count.
    Items,
    /// The moments in those items' stories.
    Moments,
    /// The searches that were made for the run.
    Searches,
    /// The searches that the cache saved.
    CacheHits,
    /// The positions that the engines visited in the run's searches.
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
    /// The counts of one story. A stale story counts for nothing: it stands in for one that this
    /// run did not tell.
    pub fn of(story: &Story) -> Tally {
        let mut tally = Tally::default();
        if !story.stale {
            tally.extend([(Total::Items, 1), (Total::Moments, story.moments.len() as u64)]);
            tally.extend(super::table::sums(story));
        }
        tally
    }

    /// The count with this name, such as a [`Total`], or 0 if there is none.
    pub fn get(&self, name: impl fmt::Display) -> u64 {
        self.0.get(&name.to_string()).copied().unwrap_or(0)
    }

    /// Each name with its count, sorted by name.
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
