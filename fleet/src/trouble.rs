//! What this process is waiting out. A role reports it with its presence, and so `status` can show it.

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::Mutex,
};

use crate::pulse::locked;

static CURRENT: Mutex<BTreeMap<u64, String>> = Mutex::new(BTreeMap::new());

/// It is reported until it is dropped.
pub struct Trouble(u64);

impl Trouble {
    pub fn new(text: String) -> Trouble {
        let id = fastrand::u64(..);
        locked(&CURRENT).insert(id, text);
        Trouble(id)
    }

    pub fn all() -> BTreeSet<String> {
        locked(&CURRENT).values().cloned().collect()
    }
}

impl Drop for Trouble {
    fn drop(&mut self) {
        locked(&CURRENT).remove(&self.0);
    }
}
