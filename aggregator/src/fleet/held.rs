//! The open items that this aggregator has read from the store, so that their later rounds need not.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError, atomic::AtomicUsize};

use hashlink::LruCache;
use plytale_fleet::{
    FleetError, ItemRef, Result, RunId,
    store::{CHUNK, Listed, Manifest, RunItem, Store},
};
use plytale_story::{Item, task::step_packed};

use crate::given::{Given, Keeping};

/// Both lanes' windows, at their usual size. Any others are read again when they come up.
const ITEMS: usize = 512;
/// Items are admitted in order, so each run needs only its latest chunks.
const CHUNKS: usize = 16;

/// A run that is pruned may be submitted anew under its id, so the time of submission is part of it.
type Name = (RunId, i64, u64);

pub struct HeldItem {
    pub run_item: RunItem,
    pub given: Arc<Given>,
    /// How many parts of its preview Redis has been given: its moves, and then each moment.
    pub previewed: AtomicUsize,
}

pub struct Held {
    store: Arc<Store>,
    items: Mutex<LruCache<Name, Arc<HeldItem>>>,
    chunks: Mutex<LruCache<Name, Vec<Listed>>>,
}

impl Held {
    pub fn new(store: Arc<Store>) -> Held {
        Held { store, items: LruCache::new(ITEMS).into(), chunks: LruCache::new(CHUNKS).into() }
    }

    pub async fn listed(&self, item: &ItemRef, manifest: &Manifest) -> Result<Listed> {
        let name = (item.run.clone(), manifest.submitted, item.index / CHUNK);
        let own = |chunk: &Vec<Listed>| chunk.get((item.index % CHUNK) as usize).cloned();
        if let Some(listed) = locked(&self.chunks).get(&name).and_then(own) {
            return Ok(listed);
        }
        let chunk = self.store.listed(&item.run, name.2).await?.unwrap_or_default();
        let cause = "the aggregator's store lacks it; every role must have the same `fleet.store`";
        let listed = own(&chunk).ok_or_else(|| FleetError::damaged("the item", cause))?;
        locked(&self.chunks).insert(name, chunk);
        Ok(listed)
    }

    /// `None` if it has been erased.
    pub async fn item(&self, item: &ItemRef, manifest: &Manifest) -> Result<Option<Arc<HeldItem>>> {
        let name = (item.run.clone(), manifest.submitted, item.index);
        if let Some(held) = locked(&self.items).get(&name) {
            return Ok(Some(held.clone()));
        }
        let listed = self.listed(item, manifest).await?;
        let Some(run_item) = self.store.item(&listed).await? else { return Ok(None) };
        let item = Item::try_from(&run_item.item)
            .map_err(|error| FleetError::damaged("the item", error))?;
        let keeping = Keeping { store: self.store.clone(), writes: true };
        let given = Given::new(item, manifest.settings.clone().into(), step_packed, Some(keeping));
        let held = Arc::new(HeldItem { run_item, given: given.into(), previewed: 0.into() });
        locked(&self.items).insert(name, held.clone());
        Ok(Some(held))
    }

    pub fn forget_chunk(&self, item: &ItemRef, manifest: &Manifest) {
        locked(&self.chunks).remove(&(item.run.clone(), manifest.submitted, item.index / CHUNK));
    }

    pub fn release(&self, item: &ItemRef, manifest: &Manifest) {
        locked(&self.items).remove(&(item.run.clone(), manifest.submitted, item.index));
    }
}

fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
