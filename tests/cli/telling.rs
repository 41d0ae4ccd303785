//! A run's files, and what it prints.

use crate::desk::{Desk, GAMES};

#[test]
fn a_few_games_are_printed_with_their_key_moments() {
    let desk = Desk::new();
    let ran = desk.run("tell games.pgn --out out --player two").exits(0);
    assert_eq!(ran.stderr, "", "no progress bar without a terminal");
    for text in [
        "== One - Two, 0-1 ==",
        "Black (you): ",
        "e6 exposes the queen to the g5 bishop: Bxd8 Kxd8 wins the queen for a bishop.",
        "e6 was a blunder.",
        "In the game you found Bxd8.",
        "Told 3 stories",
    ] {
        assert!(ran.stdout.contains(text), "no {text:?} in {}", ran.stdout);
    }
    let moments = |stdout: &str| stdout.lines().filter(|line| line.contains("?  ")).count();
    let all = desk.run("tell games.pgn --out out --player two --all").exits(0);
    assert!(moments(&ran.stdout) <= 9 && moments(&ran.stdout) < moments(&all.stdout));
}

#[test]
fn many_games_print_only_the_summary() {
    let desk = Desk::new();
    desk.write(
        "six.pgn",
        ["e4", "d4", "c4", "Nf3", "g3", "b3"].map(|m| format!("1. {m} *\n")).concat(),
    );
    assert!(desk.run("tell six.pgn --out out").exits(0).stdout.starts_with("Told 6 stories"));
}

#[test]
fn the_bytes_are_the_same_warm_or_cold_and_on_any_number_of_engines() {
    let desk = Desk::new();
    desk.run("tell games.pgn --out cold").exits(0);
    desk.run("tell games.pgn --out warm").exits(0);
    desk.run("tell games.pgn --out one --engines 1 --cache other.sqlite").exits(0);
    desk.run("tell cold/stories.jsonl --out again").exits(0);
    for (run, searches) in [("warm", false), ("one", true), ("again", false)] {
        assert_eq!(desk.stories(run), desk.stories("cold"), "{run}");
        assert_eq!(desk.record(run)["searches"] != 0, searches, "{run}");
    }
    assert!(desk.record("warm")["cache_hits"].as_u64() >= desk.record("cold")["searches"].as_u64());
}

#[test]
fn a_bad_game_is_skipped_and_never_reaches_the_engine() {
    let desk = Desk::new();
    desk.write("games.pgn", format!("[FEN \"4k3/8/8/8/8/8/8/8 w - - 0 1\"]\n*\n{GAMES}"));
    desk.faulty_engine("4k3/8/8/8/8/8/8/8 ", ":");
    desk.run("tell games.pgn --out out --engine ./engine")
        .exits(3)
        .warns("games.pgn:1: the position");
    let record = desk.record("out");
    assert_eq!(
        [&record["items"], &record["skipped"], &record["skipped_items"][0]["line"]],
        [3, 1, 1]
    );
    assert_eq!(desk.read("faults"), "");
}

#[test]
fn a_run_that_tells_nothing_leaves_the_last_one_alone() {
    let desk = Desk::new();
    desk.write("good.pgn", "1. e4 *");
    desk.write("bad.pgn", "1. e5 *");
    desk.run("tell good.pgn --out out").exits(0);
    let before = desk.stories("out");
    desk.run("tell bad.pgn --out out").exits(1).warns("1. e5 is illegal");
    assert_eq!(desk.stories("out"), before);
}

#[test]
fn a_name_cannot_steer_the_terminal() {
    let desk = Desk::new();
    desk.write("game.pgn", "[White \"\x1b[2Jx\"]\n[Black \"y\"]\n1. e4 *");
    let stdout = desk.run("tell game.pgn --out out").exits(0).stdout;
    assert!(stdout.contains("[2Jx - y") && !stdout.contains('\x1b'));
}

#[test]
fn the_engine_forgets_each_search_before_the_next() {
    let desk = Desk::new();
    desk.script(r#"tee "heard-$$" | "$stockfish""#);
    desk.run("tell games.pgn --out out --engine ./engine").exits(0);
    let mut searches = 0;
    for engine in desk.read("engines").lines() {
        let heard = desk.read(&format!("heard-{engine}"));
        for before in heard.rsplit("\ngo ").skip(1) {
            assert!(before.contains("\nucinewgame\n"), "{before}");
            searches += 1;
        }
    }
    assert!(searches > 20, "{searches}");
}

#[test]
fn a_folder_without_the_smallest_tablebases_is_refused_by_name() {
    let desk = Desk::new();
    desk.run("tell games.pgn --out out --syzygy nowhere").exits(1).warns("Syzygy folder nowhere");
    desk.write("tables/KQvK.rtbw", "");
    desk.run("tell games.pgn --out out --syzygy tables").exits(1).warns("such as KPvK.rtbw");
}

#[test]
fn the_statistics_count_the_kinds_of_reason() {
    let desk = Desk::new();
    desk.run("tell games.pgn --out out").exits(0);
    let is_it = |(_, moment): &(_, serde_json::Value)| moment["reason"]["kind"] == "hanging-piece";
    let count = desk.moments("out").into_iter().filter(is_it).count();
    let csv = desk.run("stats out --csv").exits(0).stdout;
    assert!(count > 0 && csv.contains(&format!("reason,hanging-piece,{count},")), "{csv}");
}

#[test]
fn a_damaged_cache_is_set_aside_and_the_run_goes_on() {
    let desk = Desk::new();
    desk.run("tell games.pgn --out whole").exits(0);
    let whole = std::fs::read(desk.path("cache.sqlite")).unwrap();
    // The first is found on opening, and the second only when the run looks something up.
    for kept in [0, 4096] {
        desk.write("cache.sqlite", [&whole[..kept], &vec![0xff; whole.len() - kept]].concat());
        desk.run("tell games.pgn --out out")
            .exits(0)
            .warns("cache.sqlite.damaged is safe to delete");
        assert_eq!(desk.stories("out"), desk.stories("whole"));
        desk.run("tell games.pgn --out warm").exits(0);
        assert_eq!(desk.record("warm")["searches"], 0);
    }
}

#[test]
fn work_that_writes_no_story_is_refused() {
    let mut desk = Desk::new();
    desk.export("PLYTALE_RULES__WORK", "keys");
    desk.run("tell games.pgn --out out").exits(2).warns("`rules.work`");
    assert!(!desk.path("out").exists());
}
