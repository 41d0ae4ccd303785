//! Where the network's work is done.

use std::{
    panic::resume_unwind,
    sync::{
        LazyLock,
        atomic::{AtomicUsize, Ordering},
    },
    thread,
};

use candle_core::{Device, Error, Result};
use rayon::ThreadPoolBuilder;

/// A GPU, if the build has the `cuda` feature and the machine has one.
pub static DEVICE: LazyLock<Device> = LazyLock::new(|| Device::new_cuda(0).unwrap_or(Device::Cpu));

/// Works on the jobs side by side, each on one core, as candle spreads only its matrix products
/// over several. The results are in the jobs' order, so they do not depend on the number of cores.
pub fn each<J: Sync, T: Send>(jobs: &[J], work: impl Fn(&J) -> Result<T> + Sync) -> Result<Vec<T>> {
    let next = AtomicUsize::new(0);
    let take_jobs = || {
        let mut done = Vec::new();
        loop {
            let index = next.fetch_add(1, Ordering::Relaxed);
            let Some(job) = jobs.get(index) else { return Ok(done) };
            done.push((index, work(job)?));
        }
    };
    // In a shared pool, a thread that waits inside one product could start another, which they do not allow.
    let on_one_core =
        || ThreadPoolBuilder::new().num_threads(1).build().map_err(Error::wrap)?.install(take_jobs);
    let cores = thread::available_parallelism().map_or(1, usize::from).min(jobs.len());
    let shares: Result<Vec<Vec<(usize, T)>>> = thread::scope(|scope| {
        let threads = Vec::from_iter((0..cores).map(|_| scope.spawn(on_one_core)));
        threads
            .into_iter()
            .map(|own| own.join().unwrap_or_else(|panic| resume_unwind(panic)))
            .collect()
    });
    let mut done = Vec::from_iter(shares?.into_iter().flatten());
    done.sort_by_key(|(index, _)| *index);
    Ok(done.into_iter().map(|(_, result)| result).collect())
}
