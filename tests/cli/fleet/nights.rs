//! Regeneration and re-checks on the fleet.

use super::rig::Rig;
use crate::{desk::SECOND_GAME_ONLY, rechecking::DEEP, traces::files};

/// The tests take files out of the store.
fn with_a_folder() -> Rig {
    let mut rig = Rig::new();
    rig.desk.export("PLYTALE_FLEET__STORE", "store");
    rig
}

fn forget_all_but_deep_answers(rig: &Rig) {
    rig.redis::<()>(&["FLUSHALL"]);
    for (path, _) in
        files(&rig.desk.path("store")).iter().filter(|(path, _)| path.contains(".answers."))
    {
        std::fs::remove_file(path).expect("a file");
    }
}

#[test]
fn corrections_and_deep_answers_outlast_a_flushed_redis() {
    let rig = with_a_folder();
    rig.desk.write("plytale.toml", format!("{DEEP}\n{}", rig.desk.read("plytale.toml")));
    rig.desk.script(r#"tee -a commands | "$stockfish""#);
    let deep_searches = || rig.desk.read("commands").matches("go depth 11 ").count();
    let _roles = [rig.start("worker --engine ./engine"), rig.start("aggregator")];
    rig.desk.run("catalogue add games.pgn").exits(0);
    rig.desk.run("regenerate --fleet --publish").exits(0);
    rig.desk.run("recheck latest --fleet --profile deep --max-moments 3 --out checked").exits(0);
    let searched = deep_searches();
    assert!(
        searched > 0 && rig.desk.stories("checked").matches(r#""profile":"deep""#).count() == 3
    );

    forget_all_but_deep_answers(&rig);
    rig.desk.run("regenerate --fleet --out again").exits(0);
    assert_eq!(rig.desk.stories("again"), rig.desk.stories("checked"));
    assert!(deep_searches() == searched && rig.desk.record("again")["searches"] != 0);

    rig.desk.run("recheck latest --profile deep --max-moments 3 --out here").exits(0);
    assert_eq!(rig.desk.stories("here"), rig.desk.stories("checked"));
}

#[test]
fn an_item_that_fails_one_night_is_back_the_next() {
    let rig = with_a_folder();
    rig.desk.faulty_engine(SECOND_GAME_ONLY, "[ ! -e broken ] || exit");
    let _roles = [
        rig.start_with("worker --engine ./engine", &[("PLYTALE_FLEET__ATTEMPTS", "1")]),
        rig.start("aggregator"),
    ];
    rig.desk.run("submit games.pgn --catalogue").exits(0);
    rig.desk.run("regenerate --fleet --publish --out monday").exits(0);

    rig.desk.write("broken", "");
    forget_all_but_deep_answers(&rig);
    rig.desk
        .run("regenerate --fleet --publish --max-stale 10 --run tuesday --out tuesday")
        .exits(1)
        .warns("stale");
    assert_eq!(
        rig.desk.stories("tuesday").replacen(r#","stale":true"#, "", 1),
        rig.desk.stories("monday")
    );
    assert_eq!(
        rig.desk.run("stats tuesday --fleet --json").json(),
        rig.desk.run("stats tuesday --json").json()
    );
    rig.desk.run("publish tuesday --fleet").exits(0);

    std::fs::remove_file(rig.desk.path("broken")).unwrap();
    rig.desk.run("regenerate --fleet --publish --out wednesday").exits(0);
    assert_eq!(rig.desk.stories("wednesday"), rig.desk.stories("monday"));
}
