//! An engine that crashes, hangs or prints garbage.

use crate::desk::{Desk, Ran, SECOND_GAME_ONLY};

fn tell_with(desk: &Desk, fault: &str) -> Ran {
    desk.faulty_engine(SECOND_GAME_ONLY, fault);
    let mut command = desk.command("tell games.pgn --out out --engine ./engine");
    command.env("PLYTALE_DRIVER__HANG_SECONDS", "2").env("PLYTALE_DRIVER__ATTEMPTS", "2");
    Ran::of(&mut command)
}

fn fails_only_its_game(fault: &str, reason: &str) {
    let desk = Desk::new();
    tell_with(&desk, fault).exits(3).warns("failed games.pgn:6").warns(reason);
    let record = desk.record("out");
    assert_eq!([&record["items"], &record["failed"]], [2, 1]);
    assert_eq!(desk.read("faults").lines().count(), 2, "the retries are bounded");
    assert_eq!(desk.live_engines(), 0);
}

#[test]
fn a_crash_fails_only_its_game() {
    fails_only_its_game("exit 9", "it quit");
}

#[test]
fn a_hang_fails_only_its_game() {
    fails_only_its_game("sleep 600", "it stopped responding");
}

#[test]
fn a_hang_that_answers_but_does_no_work_fails_only_its_game() {
    fails_only_its_game("continue", "it stopped responding");
}

#[test]
fn endless_talk_fails_only_its_game() {
    fails_only_its_game("while sleep 0.1; do echo info nodes 1 >&3; done", "did not end");
}

#[test]
fn garbage_fails_only_its_game() {
    fails_only_its_game("echo gibberish >&3", "it printed \"gibberish\"");
}

#[test]
fn an_illegal_line_fails_only_its_game() {
    let fault = r"printf 'info depth 5 score cp 1 pv a1h8\nbestmove a1h8\n' >&3; continue";
    fails_only_its_game(fault, "the illegal move a1h8");
}

#[test]
fn one_crash_changes_nothing() {
    let desk = Desk::new();
    tell_with(&desk, "mkdir crashed && exit 9").exits(0);
    assert_eq!(desk.read("faults").lines().count(), 2);
    desk.run("tell games.pgn --out clean --cache other.sqlite").exits(0);
    assert_eq!(desk.stories("out"), desk.stories("clean"));
}

#[test]
fn a_program_that_is_no_engine_is_refused() {
    let desk = Desk::new();
    desk.script("read -r; echo uciok; read -r");
    desk.run("tell games.pgn --out out --engine ./engine").exits(1).warns("does not speak UCI");
}

#[test]
fn a_stockfish_with_the_old_scale_is_refused_by_name() {
    let desk = Desk::new();
    desk.write("one.pgn", "1. e4 *");
    for (version, status) in [
        ("15", 1),
        ("14.1", 1),
        ("11 64 POPCNT", 1),
        ("170422", 1),
        ("15.1", 0),
        ("dev-20260101-1a2b3c4d", 0),
    ] {
        desk.script(&format!(
            "\"$stockfish\" | sed -u 's/^id name .*/id name Stockfish {version}/'"
        ));
        let ran = desk.run("tell one.pgn --out out --engine ./engine --engines 1").exits(status);
        assert_eq!(ran.stderr.contains(&format!("it is Stockfish {version}, and")), status == 1);
    }
}

#[test]
fn an_engine_is_asked_to_quit_before_it_is_killed() {
    let desk = Desk::new();
    desk.script("while read -r line; do [[ $line == quit ]] && echo >>quits; echo \"$line\"; done | \"$stockfish\"");
    desk.run("tell games.pgn --out out --engine ./engine").exits(0);
    assert_eq!((desk.read("quits").len(), desk.live_engines()), (2, 0));
}
