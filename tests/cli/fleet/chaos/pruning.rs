//! Nights and rollbacks, while two pruners run without a pause and are killed at random.

use std::{
    sync::atomic::{AtomicBool, Ordering},
    thread,
    time::Duration,
};

use super::number;
use crate::{
    desk::{Desk, Ran, many_games},
    fleet::rig::Rig,
    role::Role,
};

/// Three tellings of the same games. With two publications kept, each is pruned just as a night
/// comes to need it again.
const RULES: [(&str, &str); 3] = [
    ("PLYTALE_RULES__OVERVIEW", "true"),
    ("PLYTALE_RULES__OVERVIEW", "false"),
    ("PLYTALE_PROFILE", "twin"),
];
const TWIN: &str = "profiles.twin = { scan_depth = 5, confirm_depth = 7, lines_depth = 7, branch_depth = 6, node_cap = 50000, hash_mb = 1 }";

fn prune_until(is_over: &AtomicBool, desk: &Desk, seed: u64) {
    let mut rng = fastrand::Rng::with_seed(seed);
    while !is_over.load(Ordering::Relaxed) {
        if rng.bool() {
            desk.run("prune --keep 2").exits(0);
        } else {
            let _killed = Role::start(desk, "prune --keep 2", &[]);
            thread::sleep(Duration::from_millis(rng.u64(..200)));
        }
    }
}

#[test]
fn prune_beside_nights_and_publishers_loses_nothing() {
    let rig = Rig::new();
    let desk = &rig.desk;
    desk.write("plytale.toml", format!("{TWIN}\n{}", desk.read("plytale.toml")));
    desk.write("many.pgn", many_games(6, 2));
    desk.run("catalogue add games.pgn many.pgn").exits(0);
    let tell = |night: usize, flags: &str| {
        Ran::of(desk.command(&format!("regenerate {flags}")).envs([RULES[night % 3]])).exits(0)
    };
    let wanted = [0, 1, 2].map(|night| {
        tell(night, "--out wanted");
        desk.stories("wanted")
    });
    let is_latest = |night: usize| {
        desk.run("fetch latest --out latest").exits(0);
        assert!(desk.stories("latest") == wanted[night % 3], "night {night}");
    };
    let (_roles, is_over) =
        ([rig.start("worker"), rig.start("aggregator")], AtomicBool::new(false));
    let first_seed = number("CHAOS_FIRST", 1);
    thread::scope(|scope| {
        for seed in [first_seed, first_seed + 1] {
            let is_over = &is_over;
            scope.spawn(move || prune_until(is_over, desk, seed));
        }
        let nights = scope.spawn(|| {
            for night in 0..3 * number("CHAOS_SEEDS", 3) as usize {
                tell(night, &format!("--publish --run n{night}{}", ["", " --fleet"][night % 2]));
                is_latest(night);
                if night % 4 == 3 {
                    desk.run("publish --rollback").exits(0);
                    is_latest(night - 1);
                    desk.run(&format!("publish n{night}")).exits(0);
                }
            }
        });
        let outcome = nights.join();
        is_over.store(true, Ordering::Relaxed);
        outcome.unwrap();
    });
    assert_eq!(desk.run("prune --keep 1 --json").json()["runs_left"], 1);
    assert_eq!(desk.run("prune --keep 1 --json").json()["objects"], 0);
    assert!(desk.run("erase --player three").exits(0).stdout.contains("out of 1 other."));
    desk.run("fetch latest --out latest").exits(0);
    assert!(desk.stories("latest") == wanted[2].replace("Three", "?"));
    rig.redis::<()>(&["FLUSHALL"]);
    assert!(tell(0, "--fleet").stdout.contains(" 0 searches"));
}
