//! The report in a browser, and the export.

use std::fs;

use serde_json::Value;

use crate::{
    browser::{Browser, RIGHT_ARROW},
    desk::{Desk, GAMES},
};

/// Markup, braces, a quote, an escape code, and what a spreadsheet takes for a formula.
pub const ODD_NAME: &str = "=1+1</script><img src=x onerror=alert(1)>{a}\u{1b}[31m\"";
const FORK: &str = r#"{"id": "fork {</script>}", "user": "black", "moments": [{"fen": "r3k3/pp1b1ppp/2n5/3N4/8/8/PPP2PPP/2B2RK1 b - - 0 1", "move": "h6"}]}"#;

pub fn as_tag(name: &str) -> String {
    format!("\"{}\"", name.replace('"', "\\\""))
}

fn told() -> Desk {
    let desk = Desk::new();
    desk.write("games.pgn", GAMES.replace("\"Three\"", &as_tag(ODD_NAME)));
    desk.write("fork.jsonl", FORK);
    let printed = desk.run("tell games.pgn fork.jsonl --out out").exits(0).stdout;
    assert!(printed.ends_with("plytale report out\n") && !printed.contains('\u{1b}'), "{printed}");
    desk
}

#[test]
fn a_reader_finds_a_game_steps_through_its_story_and_plays_a_road() {
    let desk = told();
    assert!(desk.run("report out").exits(0).stdout.contains("out/report/index.html"));
    let (browser, index) = (Browser::start(&desk), desk.path("out/report/index.html"));
    browser.open(&index);
    assert_eq!(browser.count("a.game"), 4);
    browser.type_into("input", "onerror");
    assert_eq!(browser.text(".about strong"), format!("Two – {ODD_NAME}"));
    browser.click("a.game");
    assert_eq!(browser.text("h1"), format!("Two – {ODD_NAME}"));
    assert_eq!(browser.eval("document.images.length"), 0);
    assert!(browser.text(".errors").contains("Accuracy"));
    browser.click(".moves .move");
    assert_eq!((browser.piece_on("d4"), browser.piece_on("d5")), ("P".into(), Value::Null));
    browser.point("mouse", &[[".graph .dot.blunder"; 2]]);
    assert!(browser.text(".panel h2").starts_with("2... e6??"));
    assert!(browser.text(".sentence").starts_with("e6 exposes the queen"));
    browser.play("g5d8");
    browser.reload();
    assert_eq!(browser.piece_on("d8"), "B");
    browser.is_sound();

    browser.eval("history.go(-4)");
    browser.wait_for(".found", "1 / 4");
    assert_eq!(browser.eval("document.querySelector('input').value"), "onerror");
    browser.open(&index);
    browser.type_into("input", "fork");
    browser.click("a.game");
    assert_eq!(
        browser.eval("document.querySelector('.square').dataset.square"),
        "h1",
        "Black is at the bottom"
    );
    browser.type_into("body", RIGHT_ARROW);
    assert_eq!(browser.piece_on("c7"), "N");
    assert!(browser.text(".sentence").contains("forks the king and the a8 rook"));
    assert_eq!(browser.count(".arrow"), 2);
    browser.type_into("body", &RIGHT_ARROW.repeat(2));
    assert_eq!(browser.piece_on("a8"), "N");
    assert!(browser.text(".sentence").contains("Net +5 for them"));

    let scene = desk.moments("out").pop().unwrap().1["consequence"].clone();
    let road =
        scene["roads"].as_array().unwrap().iter().find(|road| road["told"] == false).unwrap();
    let square = &road["san"].as_str().unwrap()[1..];
    browser.click(".back");
    browser.click(".back");
    browser.play(&format!("e8{square}"));
    assert_eq!(browser.text(".sentence"), format!("Other defences: 2... K{square}"));
    browser.type_into("body", RIGHT_ARROW);
    assert!(browser.text(".sentence").ends_with(road["line"][1].as_str().unwrap()));
    browser.type_into("body", "b");
    assert!(browser.text(".sentence").starts_with("Better was"));
    browser.click("nav option[value=es]");
    browser.wait_for(".panel .tab", "La jugada recomendada");
    assert!(browser.text(".sentence").contains("mejor"));
    browser.become_a_phone();
    browser.is_sound();

    browser.click("nav a[href$='statistics.html']");
    assert!(browser.text(".bar").contains("Material, en tres jugadas o menos"));
    for split in 2..=4 {
        browser.click(&format!(".tab:nth-child({split})"));
        assert!(browser.count(".bar") > 0);
    }
    browser.is_sound();
    browser.open(&index);
    browser.is_sound();
}

#[test]
fn a_report_drops_its_own_old_pages_and_names_a_damaged_story() {
    let desk = told();
    desk.run("report out").exits(0);
    desk.write("out/report/games/mine.html", "");
    desk.write(
        "out/stories.jsonl",
        format!("{}\n{{\"format\": 1\n", desk.stories("out").lines().next().unwrap()),
    );
    desk.run("report out").exits(3).warns("stories.jsonl:2");
    assert_eq!(fs::read_dir(desk.path("out/report/games")).unwrap().count(), 2);
    desk.run("report games.pgn --out nothing").exits(1).warns("no story");
    assert!(!desk.path("nothing").exists());
}

#[test]
fn the_export_reads_back_as_the_same_games() {
    let desk = told();
    desk.run("export out").exits(0);
    let pgn = desk.read("out/stories.pgn");
    assert_eq!(desk.run("export out --out -").exits(0).stdout, pgn);
    let flowing = pgn.replace('\n', " ");

    for part in [
        "2... e6 $4 { [%eval ",
        "] e6 exposes the queen to the g5 bishop",
        "e6 was a blunder.",
        "( 3. Bxd8 { White's bishop takes",
        "{ Better was ",
        "[SetUp \"1\"]",
    ] {
        assert!(flowing.contains(part), "no {part} in {pgn}");
    }
    assert!(pgn.contains(&as_tag(&ODD_NAME.replace('\u{1b}', " "))), "{pgn}");

    desk.write("games-only.pgn", pgn.split("[Event \"fork").next().unwrap());
    let check = |file: &str| desk.run(&format!("check {file} --json")).exits(0).json();
    assert_eq!(check("games-only.pgn")["digest"], check("games.pgn")["digest"]);
    assert_eq!(
        (&check("out/stories.pgn")["items"], &check("out/stories.pgn")["notes"]),
        (&4.into(), &Value::Array(vec![]))
    );
    assert!(!desk.run("stats out --csv").exits(0).stdout.contains(['=', '<', '\u{1b}']));
    desk.run("export out --out out/stories.jsonl").exits(1).warns("the stories themselves");
}

#[test]
fn the_export_keeps_a_result_however_it_was_written_and_a_usual_fen_usual() {
    let desk = Desk::new();
    let fen = "rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR b KQkq - 0 1";
    desk.write("odd.pgn", format!("1. e4 0-1\n\n[Result \"½-½\"]\n[FEN \"{fen}\"]\n\n1... e5 *\n"));
    desk.run("tell odd.pgn --out out").exits(0);
    let pgn = desk.run("export out --out -").exits(0).stdout;
    assert!(
        pgn.contains("[Result \"0-1\"]") && pgn.ends_with("1/2-1/2\n\n") && !pgn.contains("960"),
        "{pgn}"
    );
}

#[test]
fn the_export_names_a_variant_as_other_programs_know_it() {
    let desk = Desk::new();
    let fen = "[FEN \"4k3/8/8/8/8/8/4P3/4K3 w - - 0 1\"]";
    desk.write(
        "odd.pgn",
        format!("[Variant \"fromPosition\"]\n{fen}\n\n1. Kd2 *\n\n[Variant \"odds\"]\n\n1. e4 *\n"),
    );
    desk.run("tell odd.pgn --out out").exits(0);
    let pgn = desk.run("export out --out -").exits(0).stdout;
    let variants: Vec<&str> = pgn.lines().filter(|line| line.starts_with("[Variant")).collect();
    assert_eq!(variants, ["[Variant \"From Position\"]", "[Variant \"Standard\"]"]);
}
