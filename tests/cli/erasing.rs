//! `plytale erase`, and `DELETE /v1/users/NAME`.

use reqwest::Method;
use serde_json::Value;

use crate::{
    api::Site,
    desk::{Desk, GAMES, many_games, wait_until},
    fleet::rig::Rig,
    role::Role,
    traces::{files, in_files, in_redis},
};

const NAME: &str = "Zebedee";
const NOWHERE: [String; 0] = [];

/// The name is in the first and the third game, in the file's name and in a game that is skipped.
fn named_games(desk: &Desk) -> String {
    let games =
        GAMES.replace("One", NAME).replace("[White", "[Termination \"Two won on time\"]\n[White");
    let games = games.replacen("Two won", &format!("{NAME} won"), 1);
    desk.write("zebedee.pgn", format!("{games}\n[White \"{NAME}\"]\n\n1. e5 *"));
    games
}

#[test]
fn a_name_leaves_every_run_and_nothing_brings_it_back() {
    let desk = Desk::new();
    let games = named_games(&desk);
    let site = Site::start(&desk, "serve");
    let own = site.tell("?player=zebedee", "own", &games);
    let others = site.tell("?player=Two", "others", &games);
    desk.run("regenerate --publish --run first").exits(0);
    desk.run("regenerate --out kept").exits(0);
    desk.run("publish kept").exits(0);
    desk.run("tell zebedee.pgn --out out").exits(3);
    let before = site.get(&format!("/v1/stories/{}", others[0])).1;
    assert!(in_files(&desk.path(""), NAME).len() > 10);

    let erased = site.call(Method::DELETE, "/v1/users/ZEBEDEE");
    assert_eq!(site.described("/v1/users/{name}", "delete", erased)["erased"], true);
    let is_gone = || {
        assert_eq!(in_files(&desk.path(""), NAME), NOWHERE);
        assert_eq!(site.get(&format!("/v1/stories/{}", own[0])).0, 404);
        assert_eq!((site.stories_of(NAME).len(), site.stories_of("Two").len()), (0, 3));
        let after = site.get(&format!("/v1/stories/{}", others[0])).1;
        assert_eq!(after["moments"], before["moments"]);
        assert_eq!(
            [&after["game"]["tags"]["White"], &after["game"]["tags"]["Termination"]],
            ["?", "? won on time"]
        );
    };
    is_gone();
    assert_eq!(
        files(&desk.path("store")).iter().filter(|(path, _)| path.contains(".answers.")).count(),
        3
    );
    for command in [
        "publish --rollback",
        "regenerate --publish --max-vanished 0 --max-changed 0",
        "regenerate kept --catalogue --publish",
        "publish kept",
        "prune --keep 1 --keep-days 0",
    ] {
        desk.run(command).exits(0);
        is_gone();
    }
    assert_eq!(site.tell("?player=Two", "others again", &games), others);
    is_gone();

    assert_eq!(site.tell("?player=zebedee", "the user is back", &games), own);
    assert_eq!(site.stories_of(NAME).len(), 2);
    assert_eq!(site.call(Method::DELETE, "/v1/users/%3F").0, 400);
}

#[test]
fn an_eraser_that_is_killed_finishes_when_it_is_run_again() {
    let desk = Desk::new();
    let games = many_games(40, 1)
        .replace("[Round", &format!("[White \"{NAME}\"]\n[Black \"Two\"]\n[Round"));
    desk.write("many.pgn", games);
    for player in [NAME, "Two"] {
        desk.run(&format!("catalogue add many.pgn --player {player}")).exits(0);
    }
    desk.run("regenerate --publish").exits(0);
    // As a writer that was killed leaves it.
    desk.write("store/catalogue/half.json#1", NAME);
    let count = |kind: &str| {
        files(&desk.path("store")).iter().filter(|(path, _)| path.contains(kind)).count()
    };
    let stops: [&dyn Fn() -> bool; 3] =
        [&|| count(".erasure.") > 0, &|| count(".story.") < 80, &|| count(".answers.") < 70];
    for has_come in stops {
        let _killed = Role::start(&desk, "erase --player zebedee", &[]);
        wait_until("the eraser is half way", has_come);
    }
    desk.run("erase --player zebedee").exits(0);
    assert_eq!(in_files(&desk.path(""), NAME), NOWHERE);
    assert_eq!([".story.", ".answers.", ".entry.", "/users/"].map(count), [40; 4]);
    let fetched = desk.run("fetch latest --out out").exits(0).stdout;
    assert!(fetched.contains("Told 40 stories") && fetched.contains("40 erased"), "{fetched}");
}

#[test]
fn a_live_run_on_the_fleet_does_not_bring_the_name_back() {
    let rig = Rig::new();
    let games = named_games(&rig.desk);
    rig.desk.write("zebedee.pgn", games.replace("Three", NAME));
    let _roles = [rig.gated_worker(&[]), rig.start("aggregator")];
    for (player, run) in [(NAME, "own"), ("Two", "others")] {
        rig.desk
            .run(&format!("submit zebedee.pgn --player {player} --run {run} --catalogue"))
            .exits(0);
    }
    rig.wait_at_gate();
    let said = rig.desk.run(&format!("erase --player {NAME}")).exits(0).stdout;
    assert_eq!(said, "Erased 3 stories, and took the name out of 3 others.\n");
    rig.open_gate();
    for run in ["own", "others"] {
        assert_eq!(rig.wait_for_end(run)["failed"], 0);
    }
    assert_eq!((in_files(&rig.desk.path(""), NAME), in_redis(&rig, NAME)), (vec![], vec![]));
    rig.desk.run("fetch others --out others").exits(0);
    assert_eq!(rig.desk.stories("others").lines().count(), 3);
    assert_eq!(
        rig.desk.run("fetch own --out own").exits(1).stdout,
        "Nothing was told; 3 erased.\n"
    );

    let memos = || rig.redis::<Vec<String>>(&["KEYS", "*:told:*"]).len();
    assert!(memos() >= 3);
    rig.desk.run("erase --player two").exits(0);
    assert_eq!(memos(), 0);
    assert_eq!(rig.desk.run("status --json").json()["runs"], Value::Array(Vec::new()));
}
