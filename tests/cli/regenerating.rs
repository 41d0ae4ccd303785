//! `regenerate`, `diff` and `publish` on one machine.

use std::collections::BTreeSet;

use serde_json::Value;

use crate::desk::{Desk, Ran, SECOND_GAME_ONLY};

fn with(desk: &Desk, variable: &str, value: &str, arguments: &str) -> Ran {
    Ran::of(desk.command(arguments).env(variable, value))
}

#[test]
fn a_warm_regeneration_searches_nothing_and_changes_nothing() {
    let desk = Desk::new();
    desk.run("tell games.pgn --out old").exits(0);
    // The run's own profile is used, although no setting names it any more.
    desk.write("plytale.toml", "cache = 'cache.sqlite'");
    desk.run("regenerate old --out new").exits(0);
    assert_eq!(
        (desk.stories("new"), &desk.record("new")["searches"]),
        (desk.stories("old"), &0.into())
    );
    assert!(
        desk.run("diff old new --max-changed 0").exits(0).stdout.contains("No moment has changed.")
    );
}

#[test]
fn a_changed_setting_shows_exactly_the_moments_that_it_touched() {
    let desk = Desk::new();
    desk.run("tell games.pgn --out old").exits(0);
    with(&desk, "PLYTALE_RULES__ROAD_MARGIN_CP", "70", "regenerate old --out new").exits(0);
    let name = |id: &Value, moment: &Value| format!("{id} {}", moment["ply"]);
    let (old, new) = (desk.moments("old"), desk.moments("new"));
    let touched: BTreeSet<_> = old
        .iter()
        .zip(&new)
        .filter(|(old, new)| old != new)
        .map(|((id, moment), _)| name(id, moment))
        .collect();
    let diff = desk.run("diff old new --json").exits(0).json();
    let listed: BTreeSet<_> = diff["moments"]
        .as_array()
        .unwrap()
        .iter()
        .map(|moment| name(&moment["id"], moment))
        .collect();
    assert_eq!(listed, touched);
    assert!(!touched.is_empty() && touched.len() < old.len());
}

#[test]
fn each_kind_of_change_is_told_apart_and_thresholds_stop_them() {
    let desk = Desk::new();
    desk.run("tell games.pgn --out old").exits(0);
    let queen: Value = serde_json::from_str(desk.stories("old").lines().nth(1).unwrap()).unwrap();
    desk.write("one.jsonl", queen.to_string());
    let at = queen["moments"]
        .as_array()
        .unwrap()
        .iter()
        .position(|moment| moment["move"] == "e6")
        .unwrap();
    let claims = queen["moments"][at]["consequence"]["claims"].as_array().unwrap();
    let closing_claim =
        format!("claims/{}", claims.iter().position(|claim| claim["part"] == "closing").unwrap());
    for (field, value, change, status) in [
        ("category", "material-long".into(), "category", 1),
        ("steps/0/san", "Bh4".into(), "line", 1),
        ("net", 5.into(), "sum", 1),
        (
            &*closing_claim,
            serde_json::json!({"part": "closing", "type": "stalemate"}),
            "closing",
            1,
        ),
        ("closing", "It is gone for good.".into(), "wording", 0),
        ("headline", "Oops.".into(), "wording", 0),
        ("roads/0/san", "a6".into(), "roads", 0),
    ] {
        let mut changed = queen.clone();
        *changed.pointer_mut(&format!("/moments/{at}/consequence/{field}")).unwrap() = value;
        desk.write("changed.jsonl", changed.to_string());
        let diff =
            desk.run("diff one.jsonl changed.jsonl --json --max-changed 0").exits(status).json();
        assert_eq!(diff["counts"], serde_json::json!({change: 1}));
    }
    assert!(desk.run("diff one.jsonl old --max-changed 0").exits(0).stdout.contains("appeared"));
    desk.run("diff old one.jsonl --max-vanished 10")
        .exits(1)
        .warns("of the moments vanished, and 10 is allowed");
}

#[test]
fn the_catalogue_is_regenerated_published_held_back_forced_and_rolled_back() {
    let desk = Desk::new();
    desk.set("gate.max_changed = 5");
    desk.run("regenerate").exits(1).warns("the catalogue is empty");
    assert!(desk.run("catalogue add games.pgn").exits(0).stdout.contains("Added 3 items"));
    assert!(desk.run("catalogue add games.pgn").exits(0).stdout.contains("3 there already"));
    desk.run("regenerate --run one --publish").exits(0);
    let latest = || desk.run("status latest --json").json()["run"].clone();

    with(&desk, "PLYTALE_RULES__CLOSING_CP", "30000", "regenerate --run two --publish")
        .exits(1)
        .warns("plytale publish two --force");
    assert_eq!(latest(), "one");
    desk.run("publish two --force").exits(0);
    desk.run("tell games.pgn --out folder").exits(0);
    desk.run("publish folder --max-changed 100").exits(0);
    desk.run("fetch latest --out fetched").exits(0);
    assert_eq!(desk.stories("fetched"), desk.stories("folder"));
    for run in ["two", "one"] {
        desk.run("publish --rollback").exits(0);
        assert_eq!(latest(), run);
    }
    desk.run("publish --rollback").exits(1).warns("is the first that was published");

    let ids = desk.run("catalogue list").exits(0).stdout;
    desk.run(&format!("catalogue remove {} nothing", ids.lines().next().unwrap())).exits(3);
    assert_eq!(desk.run("catalogue list").stdout.lines().count(), 2);
}

#[test]
fn an_item_that_fails_keeps_its_last_story_even_in_place() {
    let desk = Desk::new();
    desk.run("tell games.pgn --out out").exits(0);
    let before = desk.stories("out");
    desk.faulty_engine(SECOND_GAME_ONLY, "exit");
    desk.run("regenerate out --out out --engine ./engine --cache other.sqlite").exits(3);
    assert_eq!(desk.stories("out").replacen(r#","stale":true"#, "", 1), before);
    assert_eq!([&desk.record("out")["items"], &desk.record("out")["stale"]], [2, 1]);

    let damaged = desk.stories("out") + "{\"id\": \"cut\n";
    desk.write("out/stories.jsonl", &damaged);
    desk.run("regenerate out --out out").exits(3).warns("stories.jsonl:4");
    assert_eq!((desk.stories("out"), desk.read("out/stories.jsonl.old")), (before, damaged));
}

#[test]
fn stats_skip_a_damaged_line_and_refuse_a_newer_format_by_name() {
    let desk = Desk::new();
    desk.run("tell games.pgn --out out").exits(0);
    let stories = desk.stories("out");
    desk.write(
        "mixed.jsonl",
        format!(
            "{{\"cut\n{}{stories}",
            stories.lines().next().unwrap().replacen(":1,", ":2,", 1) + "\n"
        ),
    );
    let mixed = desk
        .run("stats mixed.jsonl --json")
        .exits(3)
        .warns("mixed.jsonl:1: this is no told story")
        .warns(":2: the story has format 2, from a newer Plytale");
    let whole = desk.run("stats out --json").exits(0).json();
    assert_eq!((&mixed.json(), &whole["moments"]), (&whole, &desk.record("out")["moments"]));
    assert_eq!(
        desk.run("stats out --csv").stdout.lines().count(),
        whole["rows"].as_array().unwrap().len() + 1
    );
    assert!(desk.run("stats out --by phase").stdout.contains("== phase opening =="));
}

#[test]
fn stories_keep_their_rules_unless_others_are_set() {
    let desk = Desk::new();
    with(&desk, "PLYTALE_RULES__CORRECT", "false", "tell games.pgn --out old").exits(0);
    desk.run("regenerate old --out same").exits(0);
    assert_eq!(desk.stories("same"), desk.stories("old"));
    with(&desk, "PLYTALE_RULES__ROADS", "2", "regenerate old --out new").exits(0);
    let record = desk.read("new/run.json");
    assert!(record.contains("\"correct\": false") && record.contains("\"roads\": 2"), "{record}");
}

#[test]
fn a_withdrawn_story_passes_the_gate_and_a_broken_run_is_not_rolled_back_to() {
    let mut desk = Desk::new();
    desk.export("PLYTALE_FLEET__STORE", "store");
    desk.run("catalogue add games.pgn").exits(0);
    desk.run("regenerate --publish --run first").exits(0);
    desk.run("tell games.pgn --out out").exits(0);
    let (id, _) = &desk.moments("out")[0];
    desk.run(&format!("catalogue remove {}", id.as_str().unwrap())).exits(0);
    let night = desk.run("regenerate --publish --run second --max-vanished 0 --max-changed 0");
    assert!(night.exits(0).stdout.contains("1 removed"));

    let twice = desk.run("stats first second --json").exits(0).warns("2 stories were given again");
    assert_eq!(twice.json(), desk.run("stats first --json").json());

    let own = format!("{}.story.", plytale_chess::digest(id.as_str().unwrap()));
    let stored = crate::traces::files(&desk.path("store"));
    std::fs::remove_file(&stored.iter().find(|(path, _)| path.contains(&own)).unwrap().0).unwrap();
    desk.run("publish --rollback").exits(1).warns("the store lacks its story");
    std::fs::remove_dir_all(desk.path("store/runs/first")).unwrap();
    desk.run("publish --rollback").exits(1).warns("the store lacks its records");
    desk.run("diff latest second --max-changed 0").exits(0);
}
