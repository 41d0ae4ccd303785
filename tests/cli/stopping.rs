//! A run that is stopped half way.

use std::process::Stdio;

use rustix::process::{Pid, Signal, kill_process};

use crate::desk::{Desk, Ran, SECOND_GAME_ONLY, wait_until};

#[test]
fn ctrl_c_keeps_the_cache_and_the_old_files() {
    let desk = Desk::new();
    desk.run("tell games.pgn --out out --cache other.sqlite").exits(0);
    let (stories, record) = (desk.stories("out"), desk.record("out"));

    desk.faulty_engine(SECOND_GAME_ONLY, "sleep 600");
    let mut command = desk.command("tell games.pgn --out out --engine ./engine --engines 1");
    let child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    wait_until("the second game is reached", || !desk.read("faults").is_empty());
    desk.run("tell games.pgn --out out").exits(1).warns("another run is writing to out");
    kill_process(Pid::from_child(&child), Signal::INT).unwrap();
    Ran::from(child.wait_with_output().unwrap()).exits(130).warns("the same command carries on");
    assert_eq!((desk.stories("out"), desk.record("out")), (stories.clone(), record.clone()));
    assert_eq!(desk.path("out").read_dir().unwrap().count(), 2);
    wait_until("no engine is left", || desk.live_engines() == 0);

    desk.run("tell games.pgn --out out").exits(0);
    assert_eq!(desk.stories("out"), stories);
    assert!(desk.record("out")["searches"].as_u64() < record["searches"].as_u64());
}

#[test]
fn no_engine_outlives_a_kill() {
    let desk = Desk::new();
    desk.script("exec \"$stockfish\"");
    let mut command =
        desk.command("tell games.pgn --out out --engine ./engine --profile production");
    let mut child = command.env("PLYTALE_PROFILES__PRODUCTION__SCAN_DEPTH", "60").spawn().unwrap();
    wait_until("both engines run", || desk.live_engines() == 2);
    child.kill().unwrap();
    child.wait().unwrap();
    wait_until("no engine is left", || desk.live_engines() == 0);
}
