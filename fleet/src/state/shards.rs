//! Spreading the state over a Redis Cluster, where a script may touch only one slot's keys.
//!
//! Each shard is the whole layout of [`Keys`] under a hash tag of its own. A run's items are dealt
//! round the shards, and each shard admits, counts and finishes its share as if that were the
//! whole run. So every script stays atomic, and only a reader of a whole run asks all shards.
//! A single Redis is one shard with no tag.

use plytale_chess::Key;
use plytale_settings::FleetSettings;

use super::keys::Keys;
use crate::{Bundle, FleetError, ItemRef, Result, RunId};

/// One tag in the middle of each twelfth of the slots, so that 2, 3, 4, 6 or 12 masters have equal
/// shares. Live runs depend on these.
const TAGS: [u16; 12] = [556, 640, 230, 116, 200, 670, 620, 536, 146, 996, 176, 506];

pub struct Shards(Vec<Keys>);

impl Shards {
    pub fn new(settings: &FleetSettings) -> Shards {
        let keys = |tag| Keys::new(&settings.namespace, tag);
        Shards(if settings.cluster { TAGS.map(Some).map(keys).into() } else { vec![keys(None)] })
    }

    pub fn all(&self) -> &[Keys] {
        &self.0
    }

    pub fn count(&self) -> u64 {
        self.0.len() as u64
    }

    /// It also has what belongs to no item, such as the list of roles.
    pub fn first(&self) -> &Keys {
        &self.0[0]
    }

    /// Each run starts in another shard, as many have only one item.
    pub fn number_of(&self, item: &ItemRef) -> usize {
        ((self.spread(&item.run.to_string()) + item.index % self.count()) % self.count()) as usize
    }

    pub fn of_item(&self, item: &ItemRef) -> &Keys {
        &self.0[self.number_of(item)]
    }

    /// Each shard with the index of the first of a run's items that it gets.
    pub fn of_run(&self, run: &RunId) -> impl Iterator<Item = (&Keys, u64)> {
        let start = self.spread(&run.to_string()) as usize;
        self.0.iter().cycle().skip(start).zip(0..self.count())
    }

    pub fn of_bundle(&self, bundle: &Bundle) -> Result<&Keys> {
        let cause = "it is for a Redis Cluster, and every role must have the same `fleet.cluster`";
        self.0.get(bundle.shard()).ok_or_else(|| FleetError::damaged("a job", cause))
    }

    pub fn of_answer(&self, key: Key) -> &Keys {
        &self.0[usize::from(key.as_bytes()[0]) % self.0.len()]
    }

    pub fn of_name(&self, name: &str) -> &Keys {
        &self.0[self.spread(name) as usize]
    }

    fn spread(&self, name: &str) -> u64 {
        name.bytes().map(u64::from).sum::<u64>() % self.count()
    }
}
