//! `plytale explain`, and stories in other languages.

use serde_json::Value;

use crate::desk::Desk;

const SCHOLARS_MATE: &str = "[TimeControl \"60+0\"]\n\n1. e4 {[%clk 0:01:00]} e5 2. Qh5 Nc6 \
    3. Bc4 {[%clk 0:00:57]} Nf6 {[%clk 0:00:04.9]} 4. Qxf7# 1-0\n";

/// A desk with one story, and the command that asks about it.
fn told() -> (Desk, String) {
    let desk = Desk::new();
    desk.write("mate.pgn", SCHOLARS_MATE);
    desk.run("tell mate.pgn --out out").exits(0);
    let story: Value = serde_json::from_str(&desk.stories("out")).expect("a story");
    (desk, format!("explain out --id {}", story["id"].as_str().expect("an id")))
}

#[test]
fn any_move_of_a_story_is_explained() {
    let (desk, explain) = told();
    let ask = |flags: &str| -> Value {
        let output = desk.run(&format!("{explain} --json {flags}")).exits(0).stdout;
        serde_json::from_str(&output).expect("JSON")
    };
    let own = ask("--ply 6");
    assert_eq!((&own["move"], &own["verdict"]), (&"Nf6".into(), &"blunder".into()));
    assert!(own["summary"].to_string().contains("Qxf7#"), "{own}");
    assert_eq!(ask("--ply 6 --move g7g6")["verdict"], "good");
    assert_eq!(ask("--ply 6 --line 3...d6 --move Qxf7")["verdict"], "good");
    assert_eq!(ask("--ply 6 --line d6")["move"], "d6");
    let plan = ask("--ply 6 --plan");
    assert!(plan["summary"].to_string().contains("The threat is Qxf7#."), "{plan}");

    let text = desk.run("explain out --ply 6 --lang de").exits(0).stdout;
    assert!(text.contains("Sf6") && text.contains("Dxf7#"), "{text}");
    assert_eq!(desk.run("catalogue list").stdout, "");
}

#[test]
fn a_wrong_question_gets_its_cause() {
    let (desk, explain) = told();
    let cases = [
        ("--ply 6 --move Nf3", "\"Nf3\" is illegal in r1bqkbnr/"),
        ("--ply 1 --line e5", "at ply 1 of the line: \"e5\" is illegal"),
        (
            "--ply 8",
            "the game is over in r1bqkb1r/pppp1Qpp/2n2n2/4p3/2B1P3/8/PPPP1PPP/RNB1K1NR b KQkq - 0 4: checkmate",
        ),
        ("--ply 9", "has no position before ply 9; it has: 1 to 8"),
        ("--ply 1 --lang tlh", "the known languages are en, de, es, fr"),
    ];
    for (flags, cause) in cases {
        let error = desk.run(&format!("{explain} {flags}")).exits(2).stderr;
        assert!(error.contains(cause), "{error}");
    }
    let error = desk.run("explain out --id other --ply 1").exits(2).stderr;
    assert!(error.contains("out has no story \"other\"; its first: "), "{error}");
}

#[test]
fn clocks_and_the_overview_reach_the_pgn_in_any_language() {
    let (desk, _) = told();
    let words = |flags: &str| {
        let pgn = desk.run(&format!("export out --out - {flags}")).exits(0).stdout;
        pgn.split_whitespace().collect::<Vec<_>>().join(" ")
    };
    let english = words("--lang en");
    assert!(english.contains("3...Nf6, played with 4 seconds left."), "{english}");
    assert!(english.contains("[%clk 0:00:04]") && !english.contains("[Clocks"), "{english}");
    let french = words("--lang fr");
    assert!(french.contains("3... Nf6 $4") && french.contains("3...Cf6"), "{french}");
}
