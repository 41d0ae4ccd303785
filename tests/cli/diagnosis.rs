//! `diagnose` and `baseline`, and practice in a browser.

use serde_json::{Value, json};

use crate::{
    browser::Browser,
    desk::Desk,
    fleet::rig::Rig,
    report::{ODD_NAME, as_tag},
};

/// White leaves the queen to be taken, and Black takes it.
const HANGS: &str = "1. e4 e5 2. Qh5 Nf6 3. Nc3 Nxh5 0-1";
/// Black leaves it there too.
const OVERLOOKS: &str = "1. e4 e5 2. Qh5 Nf6 3. Nc3 a6 1-0";

fn game(day: u8, [white, black]: [&str; 2], control: &str, moves: &str) -> String {
    let (white, black, result) = (as_tag(white), as_tag(black), &moves[moves.len() - 3..]);
    format!(
        "[Event \"Rated game\"]\n[Site \"https://lichess.org/game{day}\"]\n[Date \"2025.01.{day:02}\"]\n[White {white}]\n[Black {black}]\n\
         [Result \"{result}\"]\n[WhiteElo \"1450\"]\n[BlackElo \"1550\"]\n[TimeControl \"{control}\"]\n\n{moves}\n\n"
    )
}

fn prepare(desk: &Desk) {
    let games = [
        game(1, ["Me", "A"], "180+0", HANGS),
        game(2, ["Me", "B"], "600+0", HANGS),
        game(3, [ODD_NAME, "Me"], "600+0", OVERLOOKS),
    ];
    desk.write("mine.pgn", games.concat());
}

fn diagnosis(desk: &Desk, folder: &str) -> Value {
    serde_json::from_str(&desk.read(&format!("{folder}/diagnosis.json"))).expect("a diagnosis")
}

fn hanging(summary: &Value) -> [u64; 3] {
    let row = summary["tactics"]
        .as_array()
        .into_iter()
        .flatten()
        .find(|row| row["theme"] == "hangingPiece");
    ["spotted", "missed", "allowed"]
        .map(|kind| row.and_then(|row| row[kind]["scenes"].as_u64()).unwrap_or(0))
}

#[test]
fn later_games_are_added_and_nothing_unlike_is_mixed_in() {
    let desk = Desk::new();
    prepare(&desk);
    let printed = desk.run("diagnose --player me mine.pgn --out out").exits(0).stdout;
    assert!(
        printed.contains("2 games of rated rapid at depth 12") && printed.contains("measuring"),
        "{printed}"
    );
    let first = diagnosis(&desk, "out");
    assert_eq!(
        ["all", "white", "black"].map(|who| hanging(&first[who])),
        [[0, 1, 1], [0, 0, 1], [0, 1, 0]]
    );
    assert_eq!(desk.run("check out/practice.pgn --json").exits(0).json()["skipped"], 0);

    desk.write(
        "more.pgn",
        game(4, ["C", "Me"], "900+10", HANGS) + &game(2, ["Me", "B"], "600+0", HANGS),
    );
    assert!(
        desk.run("diagnose --player ME more.pgn --out out")
            .exits(0)
            .stdout
            .contains("1 of them new")
    );
    let second = diagnosis(&desk, "out");
    assert_eq!(
        (hanging(&second["all"]), &second["games"][0]["opponent"]),
        ([1, 1, 1], &"C".into())
    );

    for unlike in ["--player me --speed blitz", "--player me --depth 16", "--player A"] {
        desk.run(&format!("diagnose {unlike} mine.pgn --out out"))
            .exits(2)
            .warns("choose another --out");
    }
    assert_eq!(diagnosis(&desk, "out"), second);
    let blitz = desk.run("diagnose --player me --speed blitz mine.pgn --out blitz").exits(0).stdout;
    assert!(blitz.contains("these games are blitz and not rapid"), "{blitz}");
    desk.run("diagnose --player One games.pgn --out casual").exits(1).warns("both Elo tags");
    desk.write("blitz/diagnosis.json", r#"{"format": 2}"#);
    desk.run("diagnose --player me mine.pgn --out blitz").exits(1).warns("from a newer Plytale");
}

#[test]
fn the_fleet_gives_the_same_diagnosis() {
    let rig = Rig::new();
    prepare(&rig.desk);
    let _roles = [rig.start("worker"), rig.start("aggregator")];
    rig.desk.run("diagnose --player Me mine.pgn --out fleet --fleet").exits(0);
    rig.desk.run("diagnose --player Me mine.pgn --out here").exits(0);
    assert_eq!(diagnosis(&rig.desk, "fleet"), diagnosis(&rig.desk, "here"));
}

#[test]
fn a_player_practises_from_a_disk_in_two_tabs() {
    let desk = Desk::new();
    prepare(&desk);
    desk.write(
        "more.pgn",
        game(4, ["Me", "C"], "600+0", HANGS) + &game(1, ["Me", "D"], "600+0", HANGS),
    );
    desk.run("diagnose --player Me mine.pgn more.pgn --out out").exits(0);
    let (browser, page) = (Browser::start(&desk), desk.path("out/diagnosis.html"));
    let practise = || {
        let tab = browser.new_tab();
        browser.open(&page);
        assert!(browser.text(".weakness").starts_with("Hanging piecesallowed: 3 · missed: 1"));
        browser.click(".sections .tab:nth-child(2)");
        tab
    };
    let cards = || {
        browser
            .eval("Object.values(JSON.parse(localStorage['plytale/me/rapid'] ?? '{}').cards ?? {})")
    };
    let streaks = || {
        cards().as_array().unwrap().iter().map(|card| card["streak"].clone()).collect::<Vec<_>>()
    };
    let (first, second) = (practise(), practise());

    let mut origins = Vec::new();
    for _ in 0..4 {
        origins.push(browser.text(".origin"));
        browser.click(".next");
    }
    origins.dedup();
    assert!(origins.len() == 4 && origins[2..].iter().all(|own| !origins[..2].contains(own)));
    while !browser.text(".origin").contains(ODD_NAME) {
        browser.click(".next");
    }
    assert_eq!(browser.text(".sentence"), "You played 3... a6 here. Find the better move.");
    for _ in 0..3 {
        browser.play("f6h5");
        assert_eq!(
            (&*browser.text(".verdict"), browser.piece_on("h5")),
            ("That is right!", "n".into())
        );
        browser.click(".back");
    }
    assert_eq!(streaks(), [1], "solving it again at once shows no memory");

    browser.switch_to(&first);
    browser.play("h7h6");
    assert!(browser.text(".sentence").starts_with("h6 was not searched"));
    browser.point("mouse", &[[".next"; 2]; 2]);
    assert_eq!(streaks(), [1, 0]);
    browser.switch_to(&second);
    browser.play("a7a6");
    browser.click(".show-line");
    assert!(browser.text(".sentence").starts_with("The engine's line: 3... a6 4. Q"));
    assert_eq!(streaks(), [0, 0]);
    browser.is_sound();

    browser.click(".sections .tab:nth-child(4)");
    browser.click(".count");
    assert!(browser.text(".chip").starts_with("3... a6"));
    browser.become_a_phone();
    browser.is_sound();
    browser.click(".sections .tab");
    browser.click(".delete");
    browser.click("dialog .confirm");
    browser.wait_for(".tried", "0 positions");
    assert_eq!(browser.eval("localStorage.length"), 0);
}

#[test]
fn a_diagnosis_says_where_games_are_won_and_lost() {
    let desk = Desk::new();
    let clocked = "1. e4 {[%clk 0:10:00]} e5 {[%clk 0:10:00]} 2. Qh5 {[%clk 0:04:00]} Nf6 {[%clk 0:09:00]} \
        3. Nc3 {[%clk 0:01:00]} Nxh5 {[%clk 0:09:00]} 4. a3 {[%clk 0:00:50]} a6 {[%clk 0:09:00]} 0-1";
    let games = [
        game(1, ["Me", "A"], "600+0", clocked),
        game(2, ["B", "Me"], "600+0", &clocked.replace("0-1", "1-0")),
    ];
    desk.write("mine.pgn", games.concat());
    desk.run("diagnose --player Me mine.pgn --out out").exits(0);
    let own = &diagnosis(&desk, "out")["won_and_lost"];
    let one_loss = json!({"games": 1, "won": 0, "drawn": 0, "lost": 1});
    assert_eq!([&own["winning"], &own["losing"]], [&one_loss; 2]);
    assert_eq!(own["reasons"], json!([{"kind": "hanging-piece", "results": one_loss}]));
    assert_eq!(
        own["openings"][1],
        json!({"name": "King's Pawn Game", "side": "white", "results": one_loss})
    );
    assert_eq!(own["phases"], json!({"opening": {"moves": 8, "mistakes": 1}}));
    assert_eq!(own["clock"]["little"], json!({"moves": 2, "mistakes": 1}));
}

#[test]
fn a_baseline_counts_both_sides_and_the_files_own_scores() {
    let desk = Desk::new();
    let long = format!(
        "1. e4 {{ [%eval -1.6] }} ( 1. d4 {{ [%eval 9] }} ) e5 {}1-0",
        "Nf3 Nf6 Ng1 Ng8 ".repeat(5)
    );
    let games = [HANGS, OVERLOOKS, &long]
        .into_iter()
        .zip(1..)
        .map(|(moves, day)| game(day, ["A", "B"], "600+0", moves));
    desk.write("many.pgn", games.collect::<String>());
    let printed = desk.run("baseline many.pgn --games 2 --out out").exits(0).stdout;
    assert!(printed.contains("1.5       100.0%       1\n1400 to 1599: 2 games"), "{printed}");
    let baseline: Value = serde_json::from_str(&desk.read("out/baseline.json")).unwrap();
    assert_eq!(hanging(&baseline["bands"][0]["summary"]), [1, 1, 2]);
}

#[test]
fn the_shipped_baseline_covers_every_band() {
    let bands = plytale_aggregator::diagnosis::baseline().bands;
    assert!(bands.iter().map(|band| band.from).eq((800..2200).step_by(200)));
    assert!(bands.iter().all(|band| band.games >= 150));
}
