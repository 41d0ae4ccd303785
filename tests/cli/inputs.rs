//! Folders, pipes, filters and `check`.

use std::{fs, io::Write, process::Stdio};

use flate2::{Compression, write::GzEncoder};

use crate::desk::{Desk, GAMES, Ran, many_games, wait_until};

#[test]
fn a_packed_file_in_a_folder_gives_the_same_stories_as_the_clean_one() {
    let desk = Desk::new();
    let mut packed = GzEncoder::new(Vec::new(), Compression::fast());
    let utf16 = GAMES.replace('\n', "\r\n").replace('N', "♘");
    packed.write_all(&utf16.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>()).unwrap();
    fs::create_dir_all(desk.path("saved/2025")).unwrap();
    desk.write("saved/2025/games.PGN.gz", packed.finish().unwrap());
    desk.write("saved/notes.doc", "not chess");
    desk.run("tell games.pgn --out clean").exits(0);
    for _ in 0..2 {
        desk.run("tell saved --out saved/out").exits(0);
        assert_eq!(desk.stories("saved/out"), desk.stories("clean"));
        assert_eq!(desk.record("saved/out")["duplicates"], 0);
    }
}

#[test]
fn check_needs_no_engine_and_counts_what_it_reads() {
    let desk = Desk::new();
    desk.set("engine = './none'");
    desk.write("more.pgn", format!("1. e5 *\n{GAMES}"));
    let report = desk
        .run("check games.pgn more.pgn --json")
        .exits(3)
        .warns("more.pgn:1: 1. e5 is illegal")
        .json();
    assert_eq!(
        ["items", "plies", "skipped", "duplicates"].map(|name| &report[name]),
        [3, 32, 1, 3]
    );
    assert!(
        desk.run("check games.pgn").exits(0).stdout.contains(report["digest"].as_str().unwrap())
    );
    assert_ne!(
        desk.run("check games.pgn --json --latest 2").exits(0).json()["digest"],
        report["digest"]
    );
}

#[test]
fn one_move_is_told_from_the_command_line() {
    let desk = Desk::new();
    let mut command = desk.command("tell --out out --move g2g4 --fen");
    command.arg("rnbqkbnr/pppp1ppp/8/4p3/8/5P2/PPPPP1PP/RNBQKBNR w KQkq - 0 2");
    let stdout = Ran::of(&mut command).exits(0).stdout;
    assert!(stdout.contains("g4 was a blunder. It allows mate in 1."), "{stdout}");
}

#[test]
fn telling_starts_before_a_pipe_has_been_read() {
    let desk = Desk::new();
    let mut command = desk.command("tell - --out out --all");
    let printed = fs::File::create(desk.path("printed")).unwrap();
    let mut child = command.stdin(Stdio::piped()).stdout(printed).spawn().unwrap();
    child.stdin.as_mut().unwrap().write_all(many_games(20, 2).as_bytes()).unwrap();
    wait_until("a story is printed", || desk.read("printed").contains("accuracy"));
    assert!(child.wait().unwrap().success());
    assert_eq!(desk.record("out")["items"], 20);
}
