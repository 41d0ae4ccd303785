//! Whether a role's own loops are still turning, for its liveness probe.
//!
//! A loop beats whenever a server answers it or fails to, so one that waits out an outage is alive.
//! Restarting it would not help.

use std::{
    sync::{Arc, Mutex, MutexGuard, PoisonError, Weak},
    time::{Duration, Instant},
};

static LOOPS: Mutex<Vec<Weak<Pulse>>> = Mutex::new(Vec::new());

tokio::task_local! {
    static CURRENT: Arc<Pulse>;
}

struct Pulse {
    name: &'static str,
    /// `None` while it waits for work.
    last_beat: Mutex<Option<Instant>>,
}

/// Runs a loop that must keep beating.
pub async fn watched<T>(name: &'static str, work: impl Future<Output = T>) -> T {
    let pulse = Arc::new(Pulse { name, last_beat: Mutex::new(Some(Instant::now())) });
    locked(&LOOPS).push(Arc::downgrade(&pulse));
    CURRENT.scope(pulse, work).await
}

/// Lets the current loop wait for work, which may take any time.
pub async fn resting<T>(wait: impl Future<Output = T>) -> T {
    set(|_| None);
    let woken = wait.await;
    set(|_| Some(Instant::now()));
    woken
}

pub(crate) fn beat() {
    set(|last_beat| last_beat.map(|_| Instant::now()));
}

/// The name of a loop that has not beaten for so long.
pub(crate) fn stuck_for(limit: Duration) -> Option<&'static str> {
    let mut loops = locked(&LOOPS);
    loops.retain(|pulse| pulse.strong_count() > 0);
    let is_stuck =
        |pulse: &Arc<Pulse>| locked(&pulse.last_beat).is_some_and(|at| at.elapsed() > limit);
    loops.iter().filter_map(Weak::upgrade).find(is_stuck).map(|pulse| pulse.name)
}

fn set(next: impl FnOnce(Option<Instant>) -> Option<Instant>) {
    // A command has no watched loop.
    let _ = CURRENT.try_with(|pulse| {
        let mut last_beat = locked(&pulse.last_beat);
        *last_beat = next(*last_beat);
    });
}

pub(crate) fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
