//! The ways in which a run searches less, and what each must leave alone.

use serde_json::Value;

use crate::{
    desk::{Desk, Ran},
    fleet::rig::Rig,
};

const SKETCHING: &str =
    "{ scan_depth = 5, confirm_depth = 11, lines_depth = 11, branch_depth = 6, hash_mb = 1 }";

fn tell(desk: &Desk, out: &str, setting: &str) -> Value {
    let mut command = desk
        .command(&format!("tell games.pgn --out {out} --cache {out}.sqlite --profile sketching"));
    command.envs(setting.split_once('=').map(|(name, value)| (format!("PLYTALE_{name}"), value)));
    Ran::of(&mut command).exits(0);
    desk.record(out)
}

fn nodes(record: &Value, stage: &str) -> u64 {
    record["stages"][stage]["nodes"].as_u64().unwrap_or(0)
}

#[test]
fn each_saving_searches_less_and_still_finds_the_lost_queen() {
    let desk = Desk::new();
    desk.set(&format!("profiles.sketching = {SKETCHING}"));
    let (plain, usual) = (tell(&desk, "plain", "RULES__SHORTLIST=false"), tell(&desk, "usual", ""));
    assert!(2 * (nodes(&usual, "lines") + nodes(&usual, "shortlist")) < nodes(&plain, "lines"));
    tell(&desk, "one", "ENGINES=1");
    assert!(desk.stories("one") == desk.stories("usual"));

    let cheaper = tell(&desk, "consequences", "RULES__CORRECT=false");
    assert!(cheaper["nodes"].as_u64() < usual["nodes"].as_u64());
    assert!(desk.moments("consequences").iter().all(|(_, moment)| moment["correct"].is_null()));
    for run in ["plain", "usual", "consequences"] {
        assert!(desk.stories(run).contains("It costs Black the queen for a bishop"), "{run}");
    }

    let judged = tell(&desk, "judged", "RULES__WORK=judgements");
    assert!(nodes(&judged, "lines") == 0 && nodes(&judged, "confirm") < nodes(&usual, "confirm"));
    let story: Value =
        serde_json::from_str(desk.stories("judged").lines().nth(1).unwrap()).unwrap();
    assert_eq!((&story["moves"][3]["label"], &judged["moments"]), (&"blunder".into(), &0.into()));
}

#[test]
fn a_game_that_is_only_judged_is_not_said_to_have_no_mistakes() {
    let mut desk = Desk::new();
    desk.export("PLYTALE_RULES__WORK", "judgements");
    desk.write("mate.pgn", "1. f3 e5 2. g4 Qh4# 0-1");
    let printed = desk.run("tell mate.pgn --out out").exits(0).stdout;
    assert!(printed.contains("1 blunder") && !printed.contains("No mistakes"), "{printed}");
}

/// Under another name a profile finds its answers and no story, as another build does.
#[test]
fn a_story_is_told_anew_from_the_cache_as_it_was_first() {
    let rig = Rig::new();
    let desk = &rig.desk;
    let settings = format!("profiles.first = {SKETCHING}\nprofiles.renamed = {SKETCHING}\n");
    desk.write("plytale.toml", settings + &desk.read("plytale.toml"));
    let _roles = [rig.start("worker"), rig.start("aggregator")];
    let mut stories = Vec::new();
    for place in ["--engines 2", "--fleet"] {
        for (profile, is_cold) in [("first", true), ("first", false), ("renamed", false)] {
            desk.run(&format!("tell games.pgn --out out --profile {profile} {place}")).exits(0);
            assert_eq!(desk.record("out")["searches"] != 0, is_cold);
            assert!(desk.stories("out").contains(profile));
            stories.push(desk.stories("out").replace("renamed", "first"));
        }
    }
    assert!(stories.iter().all(|own| *own == stories[0]));
}

#[test]
fn a_search_is_counted_by_what_it_was_for_and_not_by_its_depth() {
    let desk = Desk::new();
    desk.set("profiles.even = { scan_depth = 4, confirm_depth = 4, lines_depth = 4, branch_depth = 4, hash_mb = 1 }");
    desk.run("tell games.pgn --out out --profile even").exits(0);
    let record = desk.record("out");
    assert!(nodes(&record, "lines") > 0 && nodes(&record, "onward") > 0, "{}", record["stages"]);
}
