//! Stories by user and by id, and the lists.

use serde_json::{Value, json};

use super::Site;
use crate::{
    desk::{Desk, GAMES, many_games},
    rechecking::DEEP,
};

fn column(rows: &[Value], field: &str) -> Vec<Value> {
    rows.iter().map(|row| row[field].clone()).collect()
}

#[test]
fn each_player_of_a_game_has_a_story_of_their_own() {
    let desk = Desk::new();
    let site = Site::start(&desk, "serve");
    let (one, two) = std::thread::scope(|scope| {
        let [one, two] = ["One", "Two"].map(|name| {
            let request = site.client.post(format!("{}/v1/runs?player={name}", site.url));
            scope.spawn(move || super::send(request.bearer_auth(super::TOKEN).body(GAMES)).1)
        });
        (one.join().unwrap(), two.join().unwrap())
    });
    for accepted in [&one, &two] {
        site.wait_for(&format!("/v1/runs/{}", accepted["run"].as_str().unwrap()));
    }
    assert_eq!(desk.run("catalogue list").stdout.lines().count(), 5);
    assert_eq!(json!(site.tell("?player=Two", "again", GAMES)), two["ids"]);

    desk.run("regenerate --publish --run night").exits(0);
    for (name, accepted, sides) in
        [("ONE", one, vec!["white", "black"]), ("two", two, vec!["black", "white", "white"])]
    {
        let rows = site.stories_of(name);
        assert_eq!(rows.len(), sides.len());
        for (id, side) in accepted["ids"].as_array().unwrap().iter().zip(sides) {
            let row = rows.iter().find(|row| row["id"] == *id).expect("a row");
            let reply = site.get(&format!("/v1/stories/{}", id.as_str().unwrap()));
            let story = site.described("/v1/stories/{id}", "get", reply);
            assert_eq!([&row["user"], &story["user"]], [side; 2]);
            assert_eq!((&story["made"]["run"], &row["made"]), (&json!("night"), &story["made"]));
            assert!(story["made"]["engine"].as_str().unwrap().starts_with("Stockfish"));
        }
    }
    assert_eq!(site.stories_of("nobody"), [] as [Value; 0]);
}

#[test]
fn only_what_was_posted_or_is_published_is_served() {
    let mut desk = Desk::new();
    let dated = |date| format!("[White \"Ann\"]\n[Date \"{date}\"]\n\n1. f3 e5 2. g4 *\n\n");
    desk.write("ann.pgn", ["2024.05.01", "1959.01.01", "2025.01.01"].map(dated).concat());
    desk.run("catalogue add ann.pgn --player ann").exits(0);
    let site = Site::start(&desk, "serve");
    let rows = site.stories_of("Ann");
    let dates: Vec<_> = rows.iter().map(|row| &row["tags"]["Date"]).collect();
    assert_eq!(dates, ["2025.01.01", "2024.05.01", "1959.01.01"]);
    let path = format!("/v1/stories/{}", rows[0]["id"].as_str().unwrap());
    let (waiting, absent) = (site.get(&path), site.get("/v1/stories/other"));
    assert_eq!((waiting.0, &waiting.1["state"]), (202, &json!("waiting")));
    assert_eq!((absent.0, &absent.1["state"]), (404, &json!("absent")));

    let made_by = || site.get(&path).1["made"]["run"].clone();
    desk.run("regenerate --publish --run first").exits(0);
    desk.export("PLYTALE_RULES__CORRECT", "false");
    desk.run("regenerate --run second").exits(0);
    assert_eq!(made_by(), "first");
    desk.run("publish second").exits(0);
    assert_eq!(made_by(), "second");
    desk.run("publish --rollback").exits(0);
    assert_eq!(made_by(), "first");

    let publications = site.all("/v1/publications", "/v1/publications", "publications");
    assert_eq!(column(&publications, "run"), ["first", "second", "first"]);
    assert_eq!(column(&site.all("/v1/runs", "/v1/runs", "runs"), "run"), ["second", "first"]);
    assert_eq!(site.get("/v1/runs?limit=0").0, 400);
}

#[test]
fn every_story_of_a_night_with_many_chunks_is_listed_and_found() {
    let desk = Desk::new();
    desk.write("many.pgn", many_games(70, 1));
    desk.run("catalogue add many.pgn").exits(0);
    desk.run("regenerate --publish").exits(0);
    let site = Site::start(&desk, "serve");
    let page = site.described(
        "/v1/runs/{run}/stories",
        "get",
        site.get("/v1/runs/latest/stories?limit=60"),
    );
    let rest =
        site.get(&format!("/v1/runs/latest/stories?after={}", page["next"].as_str().unwrap())).1;
    let ids = [page, rest].map(|page| column(page["stories"].as_array().unwrap(), "id")).concat();
    assert_eq!(ids, desk.run("catalogue list").stdout.lines().collect::<Vec<_>>());
    for id in ids {
        assert_eq!(
            site.get(&format!("/v1/runs/latest/stories/{}", id.as_str().unwrap())).1["id"],
            id
        );
    }
}

#[test]
fn a_game_that_is_posted_again_keeps_its_corrections() {
    let desk = Desk::new();
    desk.set(DEEP);
    let site = Site::start(&desk, "serve");
    let (run, ids) = site.start_run("", "monday", GAMES);
    site.wait_for(&run);
    desk.run(&format!("recheck {} --profile deep --max-moments 2", &run["/v1/runs/".len()..]))
        .exits(0);
    assert_eq!(site.start_run("", "monday", GAMES), (run, ids.clone()));

    let (again, _) = site.start_run("", "tuesday", GAMES);
    site.wait_for(&again);
    let story = |id| site.get(&format!("{again}/stories/{id}")).1.to_string();
    assert_eq!(ids.iter().map(story).collect::<String>().matches(r#""recheck":{"#).count(), 2);
}
