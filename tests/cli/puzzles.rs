//! Scoring, mining and evolving puzzles, and solving them in a browser.

use plytale_chess::Position;
use plytale_story::puzzle::evolution::is_plausible;
use rustix::process::{Pid, Signal, kill_process};
use serde_json::{Value, json};

use crate::{
    browser::{Browser, RIGHT_ARROW},
    desk::{Desk, Ran, wait_until},
    fleet::rig::Rig,
    report::ODD_NAME,
};

const MATE: &str = "r6k/5Qpp/8/8/8/8/rq4PP/5RK1 w - - 0 1";
const OPENING: &str = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";
const SEEDS: &str = "2r3k1/pp3ppp/4n3/3N4/8/8/PP3PPP/3R2K1 w - - 0 1
1r5k/6pp/8/8/8/B7/4R1PP/7K b - - 0 1
q3k3/pp3ppp/8/3N4/8/8/PP3PPP/5RK1 w - - 0 1
r1b1kbnr/pppp1Npp/8/6q1/2BnP3/8/PPPP1PPP/RNBQK2R b KQkq - 0 5
r6k/5Qpp/8/8/8/8/rq4PP/5RK1 w - - 0 1
";

pub fn lines(text: &str) -> Vec<Value> {
    text.lines().map(|line| serde_json::from_str(line).expect("JSON")).collect()
}

#[test]
fn every_form_gives_the_same_puzzle() {
    let desk = Desk::new();
    let before = "r6k/5Qpp/8/8/8/r7/1q4PP/5RK1 b - - 0 1";
    let epd = MATE.trim_end_matches(" 0 1");
    desk.write(
        "a.txt",
        format!(
            "\u{feff}# a note\r\n\r\n{MATE}\r\n{epd} bm Qf8+; id \"a; b, c\";\n{}",
            json!({"fen": MATE, "id": 7, "key": "f7f8"})
        ),
    );
    desk.write(
        "b.csv",
        format!("p1,{before},a3a2 f7f8 a8f8 f1f8,1500,80,90,10,mate,https://example.org/1,\n"),
    );
    desk.write(
        "c.csv",
        format!(
            "moves;win/loss;FEN\n;;\n\"Qf8+\";\"x; y\";{MATE}\n{}",
            json!({"PuzzleId": "p2", "FEN": before, "Moves": "a3a2"})
        ),
    );
    let puzzles = lines(&desk.run("puzzles score a.txt b.csv c.csv --json").exits(0).stdout);
    assert_eq!(puzzles.len(), 6);
    for puzzle in &puzzles {
        assert!(puzzle["fen"].as_str().unwrap().starts_with(epd));
        assert_eq!((&puzzle["key"], &puzzle["unique"]), (&json!("Qf8+"), &json!(true)));
        assert_eq!(puzzle["score"], puzzles[0]["score"]);
    }
    let named: Vec<_> =
        puzzles[1..4].iter().map(|own| json!([own["id"], own["given_key"]])).collect();
    assert_eq!(json!(named), json!([["a; b, c", "Qf8+"], ["7", "Qf8+"], ["p1", "Qf8+"]]));
}

#[test]
fn the_published_definitions_stand_beside_ours() {
    let desk = Desk::new();
    // Only one move mates, but the others win too.
    let twice_won = "6k1/5ppp/8/8/8/8/5PPP/1R3RK1 w - - 0 1";
    let free_queen = "4k3/pp3ppp/8/3q4/8/2N5/PP3PPP/4K3 w - - 0 1";
    desk.write("in", [MATE, twice_won, free_queen].join("\n"));
    let ours = lines(&desk.run("puzzles score in --json").exits(0).stdout);
    let mut both = lines(&desk.run("puzzles score in --json --published").exits(0).stdout);
    let published = both.iter_mut().map(|own| own.as_object_mut().unwrap().remove("published"));
    let published: Vec<Value> = published.flatten().collect();
    assert_eq!(both, ours);
    assert_eq!([&published[0]["unique"], &published[1]["unique"]], [true, false]);
    assert_eq!(
        published[2],
        json!({"unique": true, "counter_intuitive": false, "first_depth": 1, "captured": 9})
    );
}

#[test]
fn an_impossible_position_is_skipped_and_never_reaches_the_engine() {
    let desk = Desk::new();
    desk.faulty_engine("/PPPPPPPP/", "exit");
    let bad = [
        ("8/8/8/8/8/8/PPPPPPPP/K7 w - - 0 1", "the position is impossible: a king is missing"),
        (
            "k6R/8/8/8/8/8/PPPPPPPP/K7 w - - 0 1",
            "the position is impossible: the side not to move is in check",
        ),
        (
            "k7/8/8/8/8/P7/PPPPPPPP/K7 w - - 0 1",
            "the position is impossible: a side has more pieces",
        ),
        ("k7/8/8/8/8/8/PPPPPPPP/K6r w - - 0 1", "the game is over"),
        ("x,k7/8/8/8/8/8/PPPPPPPP/K7 w - - 0 1,a2a5", "the first move, \"a2a5\","),
        ("{\"id\": 1}", "missing field `fen`"),
        ("1. e4 e5", "the FEN cannot be read"),
    ];
    desk.write("in", bad.map(|(line, _)| format!("{line}\n")).concat() + MATE);
    let mut ran = desk.run("puzzles score in --json --engine ./engine").exits(3);
    for ((_, cause), line) in bad.iter().zip(1..) {
        ran = ran.warns(&format!("skipped in:{line}: {cause}"));
    }
    assert_eq!((lines(&ran.stdout).len(), &*desk.read("faults")), (1, ""));
    desk.write("in", "");
    desk.run("puzzles score in").exits(1).warns("in:1: the file holds no position");
}

#[test]
fn the_files_read_back_and_keep_an_odd_name_as_text() {
    let desk = Desk::new();
    desk.write("in", format!("{}\n{OPENING}", json!({"fen": MATE, "id": ODD_NAME})));
    let printed = desk.run("puzzles score in --out out").exits(0).stdout;
    assert!(printed.contains("mate in 2. The solution is unique: Qf8+ Rxf8 Rxf8#"), "{printed}");
    assert!(printed.contains("Not unique, as") && !printed.contains('\u{1b}'));
    assert!(desk.read("out/puzzles.csv").lines().nth(1).unwrap().starts_with("\"'=1+1"));
    let again =
        lines(&desk.run("puzzles score out/puzzles.csv out/puzzles.jsonl --json").exits(0).stdout);
    assert_eq!(
        json!([again[0]["given_key"], again[0]["key"], again.len()]),
        json!(["Qf8+", "Qf8+", 3])
    );
    for (again, first) in again[1..].iter().zip(lines(&desk.read("out/puzzles.jsonl"))) {
        assert_eq!([&again["id"], &again["story"]], [&first["id"], &first["story"]]);
    }
    assert_eq!(desk.run("check out/puzzles.pgn --json").exits(0).json()["items"], 1);
    assert!(
        desk.read("out/puzzles.pgn")
            .contains("{ White to move and mate in 2. } 1. Qf8+ { The key is")
    );
    desk.run("puzzles score out/puzzles.jsonl --out out").exits(2).warns("would be replaced");
    desk.write("puzzles.csv", "mine");
    for command in ["score", "evolve"] {
        desk.run(&format!("puzzles {command} in --out ."))
            .exits(2)
            .warns("holds another puzzles.csv");
    }
    desk.run("puzzles evolve in --out out").exits(2).warns("holds another puzzles.jsonl");
    assert_eq!(desk.read("puzzles.csv"), "mine");
}

#[test]
fn a_reader_solves_a_puzzle_and_reads_its_story() {
    let desk = Desk::new();
    desk.write(
        "in",
        format!("{}\n{}", json!({"fen": MATE, "id": ODD_NAME}), SEEDS.lines().next().unwrap()),
    );
    desk.run("puzzles score in --out out").exits(0);
    let browser = Browser::start(&desk);
    browser.open(&desk.path("out/puzzles.html"));
    assert_eq!(
        browser.text(".sentence, .origin"),
        format!("White to move and mate in 2.\n{ODD_NAME}")
    );
    browser.play("f7f3");
    assert_eq!((&*browser.text(".verdict"), &*browser.text(".step")), ("That is not it.", ""));
    browser.play("f7f8");
    wait_until("the reply is played", || browser.piece_on("f8") == "r");
    browser.play("f1f8");
    assert_eq!(browser.text(".verdict"), "Solved");
    assert!(browser.text(".sentence").contains("back rank"));
    browser.click(".next");
    browser.click(".show-me");
    browser.type_into("body", &RIGHT_ARROW.repeat(2));
    assert_eq!(browser.piece_on("c8"), "N");
    assert_eq!(browser.eval("document.images.length"), 0);
    browser.become_a_phone();
    browser.is_sound();

    desk.run("tell games.pgn --out run").exits(0);
    desk.run("puzzles mine run").exits(0);
    desk.run("report run").exits(0);
    browser.open(&desk.path("run/report/index.html"));
    browser.click("a.game");
    browser.click("nav a[href$='puzzles.html']");
    assert_eq!(
        browser.text(".diagram").lines().count(),
        desk.read("run/puzzles.jsonl").lines().count()
    );
    browser.is_sound();
}

#[test]
fn a_run_is_mined_alike_here_and_on_the_fleet() {
    let rig = Rig::new();
    let (desk, _roles) = (&rig.desk, [rig.start("worker"), rig.start("aggregator")]);
    desk.write("twins.pgn", desk.read("games.pgn").replace("One", "Twin"));
    desk.run("tell games.pgn twins.pgn --out run").exits(0);
    let stories = desk.stories("run");
    let puzzles = lines(&desk.run("puzzles mine run --json").exits(0).stdout);
    assert_eq!(puzzles.iter().filter(|own| own["key"] == "Bxd8").count(), 1);
    assert!(puzzles.iter().all(|own| own["unique"] == true && own["key"] != "Kxd8"));
    desk.run("puzzles mine run --fleet --out fleet").exits(0);
    assert_eq!(lines(&desk.read("fleet/puzzles.jsonl")), puzzles);
    assert_eq!(desk.stories("run"), stories);

    desk.write("seeds", SEEDS);
    for place in ["--out here", "--out there --fleet"] {
        desk.run(&format!("puzzles evolve seeds --population 3 --generations 1 {place}")).exits(0);
    }
    assert_eq!(desk.read("here/evolution.json"), desk.read("there/evolution.json"));
}

#[test]
fn an_evolution_repeats_and_resumes() {
    let desk = Desk::new();
    desk.write("seeds", SEEDS);
    let evolve = "puzzles evolve seeds --population 30";
    let finds =
        lines(&desk.run(&format!("{evolve} --generations 6 --out whole --json")).exits(0).stdout);
    assert!(!finds.is_empty());
    for find in &finds {
        let position: Position = find["fen"].as_str().unwrap().parse().unwrap();
        assert!(find["unique"] == true && !SEEDS.contains(&position.board().to_string()));
        assert!(is_plausible(position.board()));
    }

    let mut stopped =
        desk.command(&format!("{evolve} --generations 5 --out parts --cache other --engines 1"));
    let stopped = stopped.stderr(std::process::Stdio::piped()).spawn().unwrap();
    wait_until("a generation is stored", || !desk.read("parts/evolution.json").is_empty());
    kill_process(Pid::from_child(&stopped), Signal::INT).unwrap();
    Ran::from(stopped.wait_with_output().unwrap()).exits(130).warns("carries on");
    desk.run("puzzles evolve --generations 6 --out parts").exits(0);
    for file in ["evolution.json", "puzzles.jsonl", "puzzles.csv"] {
        assert!(
            desk.read(&format!("whole/{file}")) == desk.read(&format!("parts/{file}")),
            "{file}"
        );
    }

    desk.run("puzzles evolve --seed 4 --out parts").exits(2).warns("with the seed 1");
    desk.run("puzzles score seeds --out parts").exits(2).warns("holds an evolution");
    desk.write("parts/evolution.json", "{\"format\": 2}");
    desk.run("puzzles evolve --out parts").exits(1).warns("from a newer Plytale");
    desk.write("seeds", OPENING);
    desk.run("puzzles evolve seeds --out none")
        .exits(1)
        .warns("none of the positions has one good move");
}
