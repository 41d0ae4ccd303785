//! What this aggregator has read of open items, so that their later rounds need not.

use std::{
    sync::{Arc, Mutex, MutexGuard, PoisonError, atomic::AtomicUsize},
    time::{Duration, Instant},
};

use hashlink::LruCache;
use plytale_fleet::{
    FleetError, ItemRef, Result, RunId,
    state::Gathered,
    store::{CHUNK, Listed, Manifest, RunItem, Store},
};
use plytale_story::{Item, task::step_packed};

use crate::given::{Given, Keeping};

/// An item that has had no round for this long may have been finished by another aggregator.
const STALE: Duration = Duration::from_secs(20);
/// Items are admitted in order, so each run needs only its latest chunks.
const CHUNKS: usize = 16;

/// A run that is pruned may be submitted anew under its id, so the time of submission is part of it.
type Name = (RunId, i64, u64);

/// An item with the time of its latest round.
type Used = (Instant, Arc<HeldItem>);

pub struct HeldItem {
    pub run_item: RunItem,
    pub given: Arc<Given>,
    /// How many parts of its preview Redis has been given: its moves, and then each moment.
    pub previewed: AtomicUsize,
    submitted: i64,
    answers: Mutex<Gathered>,
}

impl HeldItem {
    pub fn put_answers(&self, gathered: Gathered) {
        *locked(&self.answers) = gathered;
    }
}

pub struct Held {
    store: Arc<Store>,
    items: Mutex<LruCache<(RunId, u64), Used>>,
    chunks: Mutex<LruCache<Name, Vec<Listed>>>,
}

impl Held {
    /// It holds up to `most` items. Any others are read again when they come up.
    pub fn new(store: Arc<Store>, most: usize) -> Held {
        Held { store, items: LruCache::new(most).into(), chunks: LruCache::new(CHUNKS).into() }
    }

    /// The answers of an item's earlier rounds here. They are gone until they are put back.
    pub fn take_answers(&self, item: &ItemRef) -> Gathered {
        self.find(item).map(|held| std::mem::take(&mut *locked(&held.answers))).unwrap_or_default()
    }

    fn find(&self, item: &ItemRef) -> Option<Arc<HeldItem>> {
        let mut items = locked(&self.items);
        let (used, held) = items.get_mut(&(item.run.clone(), item.index))?;
        *used = Instant::now();
        Some(held.clone())
    }

    /// Items come up in turn, so if each new one pushed out the oldest, none would ever be found.
    fn offer(&self, item: &ItemRef, held: &Arc<HeldItem>) {
        let mut items = locked(&self.items);
        let is_stale = items.iter().next().is_some_and(|(_, (used, _))| used.elapsed() > STALE);
        if items.len() < items.capacity() || is_stale {
            items.insert((item.run.clone(), item.index), (Instant::now(), held.clone()));
        }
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
        if let Some(held) = self.find(item).filter(|held| held.submitted == manifest.submitted) {
            return Ok(Some(held));
        }
        let listed = self.listed(item, manifest).await?;
        let Some(run_item) = self.store.item(&listed).await? else { return Ok(None) };
        let content = Item::try_from(&run_item.item)
            .map_err(|error| FleetError::damaged("the item", error))?;
        let keeping = Keeping { store: self.store.clone(), writes: true };
        let given =
            Given::new(content, manifest.settings.clone().into(), step_packed, Some(keeping));
        let held = Arc::new(HeldItem {
            run_item,
            given: given.into(),
            previewed: 0.into(),
            submitted: manifest.submitted,
            answers: Mutex::default(),
        });
        self.offer(item, &held);
        Ok(Some(held))
    }

    pub fn forget_chunk(&self, item: &ItemRef, manifest: &Manifest) {
        locked(&self.chunks).remove(&(item.run.clone(), manifest.submitted, item.index / CHUNK));
    }

    pub fn release(&self, item: &ItemRef) {
        locked(&self.items).remove(&(item.run.clone(), item.index));
    }
}

fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
