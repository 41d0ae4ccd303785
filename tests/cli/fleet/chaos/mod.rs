//! Seeded schedules of several faults at once. `make chaos` runs many, and the usual tests a few.
//!
//! A seed fixes the faults and their order. Where exactly each one lands depends on timing.

mod pruning;
mod schedule;
mod stage;

use std::{
    env,
    panic::{AssertUnwindSafe, catch_unwind},
    sync::Mutex,
    thread,
    time::Instant,
};

use stage::Stage;

use super::servers::{Kind, Server};

const USUAL_SEEDS: u64 = 4;
/// A schedule spends most of its time waiting, so several run side by side, each lane with its broker.
const MOST_LANES: u64 = 6;

fn number(variable: &str, usual: u64) -> u64 {
    env::var(variable).map_or(usual, |text| text.parse().expect("a number"))
}

#[test]
fn every_schedule_ends_with_the_bytes_of_one_machine() {
    let (first, count) = (number("CHAOS_FIRST", 1), number("CHAOS_SEEDS", USUAL_SEEDS));
    let (seeds, failed) = (Mutex::new(first..first + count), Mutex::new(Vec::new()));
    let (scratch, next) = (tempfile::tempdir().unwrap(), || seeds.lock().unwrap().next());
    let recorded = scratch.path().join("recorded");
    let searches = stage::record(&recorded);
    let lane = |name: u64| {
        let mut broker = None;
        while let Some(seed) = next() {
            let start = || {
                Server::start(
                    Kind::RabbitMq,
                    &scratch.path().join(format!("{name}-{seed}")),
                    "",
                    false,
                )
            };
            let (own, faults, started) =
                (broker.take().unwrap_or_else(start), schedule::of(seed), Instant::now());
            let playing = || Stage::new(own, &recorded, seed).play(&faults, searches);
            match catch_unwind(AssertUnwindSafe(playing)) {
                Ok((own, was_lost)) => {
                    let lost = if was_lost { ", after Redis lost the run" } else { "" };
                    println!(
                        "seed {seed}: passed {} faults in {:.0?}{lost}",
                        faults.len(),
                        started.elapsed()
                    );
                    broker = Some(own);
                }
                Err(_) => {
                    println!("seed {seed}: FAILED with {faults:?}");
                    failed.lock().unwrap().push(seed);
                }
            }
        }
    };
    thread::scope(|scope| {
        for name in 0..count.div_ceil(2).min(MOST_LANES) {
            scope.spawn(move || lane(name));
        }
    });
    assert_eq!(failed.into_inner().unwrap(), [0; 0], "the seeds that failed");
}
