//! What a night adds to the store, and what `prune` takes away.

use std::{collections::BTreeSet, fs};

use serde_json::json;

use crate::{
    api::Site,
    desk::{Desk, GAMES},
    fleet::rig::Rig,
    traces::files,
};

fn stored(desk: &Desk, part: &str) -> BTreeSet<(String, u64)> {
    files(&desk.path("store")).into_iter().filter(|(path, _)| path.contains(part)).collect()
}

/// `forget` empties the cache.
fn a_second_night_adds_only_its_list(desk: &Desk, flags: &str, forget: impl Fn()) {
    desk.run("catalogue add games.pgn").exits(0);
    desk.run(&format!("regenerate --publish --run first{flags}")).exits(0);
    let parts = stored(desk, "/stories/");
    forget();
    desk.run(&format!("regenerate --publish --run second{flags}")).exits(0);
    assert_eq!(stored(desk, "/stories/"), parts);
    assert_eq!(stored(desk, "/second/").len(), 4, "a manifest, a list, a seal and an end");
    for run in ["first", "second"] {
        desk.run(&format!("fetch {run} --out {run}")).exits(0);
    }
    assert!(desk.stories("first") == desk.stories("second"));
    assert!(desk.record("first")["searches"] != 0 && desk.record("second")["searches"] == 0);
}

#[test]
fn a_night_with_no_change_and_no_cache_searches_and_stores_nothing() {
    let desk = Desk::new();
    // A story that the cache has already must still leave its answers in the store.
    desk.run("tell games.pgn --latest 1 --out out").exits(0);
    a_second_night_adds_only_its_list(&desk, "", || {
        fs::remove_file(desk.path("cache.sqlite")).unwrap()
    });
}

#[test]
fn nor_does_one_on_a_fleet_whose_redis_was_flushed() {
    let rig = Rig::new();
    let _roles = [rig.start("worker"), rig.start("aggregator")];
    a_second_night_adds_only_its_list(&rig.desk, " --fleet", || rig.redis(&["FLUSHALL"]));
}

#[test]
fn prune_keeps_the_stated_publications_and_whatever_is_served() {
    let mut desk = Desk::new();
    let site = Site::start(&desk, "serve");
    let (posted, ids) = site.start_run("", "early", GAMES);
    site.wait_for(&posted);
    for (night, rule) in [("one", "true"), ("two", "false"), ("three", "false")] {
        desk.export("PLYTALE_RULES__OVERVIEW", rule);
        desk.run(&format!("regenerate --publish --run {night}")).exits(0);
    }
    desk.run("regenerate --run unpublished").exits(0);
    let late = site.tell("", "late", "1. f3 e5 2. g4 *");
    desk.run("fetch two --out two").exits(0);
    let prune = |flags: &str| desk.run(&format!("prune --json --keep 2{flags}")).exits(0).json();

    let (before, dry) = (stored(&desk, ""), prune(" --keep-days 0 --dry-run"));
    assert_eq!(stored(&desk, ""), before);
    assert_eq!(prune("")["runs"], json!(["one"]));
    assert_eq!(stored(&desk, ".story.").len(), 7, "the posted run still refers to the old stories");
    assert_eq!(prune(" --keep-days 0")["runs_left"], 3);
    let size = |files: &BTreeSet<(String, u64)>| files.iter().map(|(_, size)| size).sum::<u64>();
    assert_eq!(dry["bytes"], size(&before) - size(&stored(&desk, "")));
    assert_eq!((stored(&desk, ".story.").len(), stored(&desk, ".answers.").len()), (4, 4));
    assert!(!desk.path("store/runs/one").exists());

    desk.run("publish --rollback").exits(0);
    desk.run("fetch latest --out again").exits(0);
    assert!(desk.stories("again") == desk.stories("two"));
    assert!(ids.iter().chain(&late).all(|id| site.get(&format!("/v1/stories/{id}")).0 == 200));
    desk.run("publish --rollback").exits(1).warns("the store lacks its records");
    assert_eq!(site.get("/v1/publications").1["publications"][3]["kept"], false);
}

#[test]
fn a_prune_that_was_stopped_loses_nothing_and_a_publisher_is_given_way() {
    let desk = Desk::new();
    desk.run("catalogue add games.pgn").exits(0);
    for command in ["--publish --run first", "--run wanted", "--run doomed"] {
        desk.run(&format!("regenerate {command}")).exits(0);
    }
    let parts = stored(&desk, "/stories/");
    for (path, _) in stored(&desk, ".zst").iter().filter(|(path, _)| path.contains("/stories/")) {
        fs::rename(path, format!("{path}.trash")).unwrap();
    }
    desk.write("store/runs/doomed/pruning", "");
    desk.write("store/runs/wanted/wanted/0", "");
    desk.run("fetch latest --out out").exits(0);
    desk.run("publish doomed").exits(1).warns("is being pruned");

    assert_eq!(desk.run("prune --keep-days 0 --json").json()["runs"], json!(["doomed"]));
    assert_eq!(stored(&desk, "/stories/"), parts);
    desk.run("publish wanted").exits(0);
}

#[test]
fn a_held_back_night_and_the_age_of_the_latest_are_measured() {
    let mut desk = Desk::new();
    desk.export("PLYTALE_FLEET__SWEEP_SECONDS", "1");
    desk.run("catalogue add games.pgn").exits(0);
    desk.run("regenerate --publish").exits(0);
    desk.export("PLYTALE_RULES__SLIGHT_MISS_CP", "0");
    desk.run("regenerate --publish --run night --profile quick --max-changed 0").exits(1);
    let site = Site::start(&desk, "serve");
    let is_held_back =
        |value| site.server.get("/metrics").1.contains(&format!("plytale_held_back{{}} {value}"));
    crate::desk::wait_until("it is held back", || is_held_back(1));
    assert!(site.server.metric("plytale_latest_age_seconds") < 3600.0);
    desk.run("publish night --force").exits(0);
    crate::desk::wait_until("it no longer is", || is_held_back(0));
}
