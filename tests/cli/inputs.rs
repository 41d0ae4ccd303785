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

#[test]
fn an_archive_gives_its_games_and_a_folder_names_what_it_does_not_read() {
    let desk = Desk::new();
    let (first, rest) = GAMES.split_at(GAMES.find("[White \"Two\"]").unwrap());
    let mut zip = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
    for (name, text) in [
        ("b/rest.PGN", rest),
        ("a.pgn", first),
        ("read me.txt", "Enjoy"),
        ("__MACOSX/._a.pgn", "\0"),
    ] {
        zip.start_file(name, zip::write::SimpleFileOptions::default()).unwrap();
        zip.write_all(text.as_bytes()).unwrap();
    }
    let mut archive = zip.finish().unwrap().into_inner();
    desk.write("saved/games.zip", &archive);
    let digest = |input: &str, status| {
        desk.run(&format!("check {input} --json")).exits(status).json()["digest"].clone()
    };
    assert_eq!(digest("saved/games.zip", 0), digest("games.pgn", 0));

    desk.write("saved/more.txt", "1. c4 c5 *");
    desk.write("saved/old.pgn.xz", "");
    desk.write("saved/cut.zip", &archive[..100]);
    assert_eq!(digest("saved", 3), digest("games.pgn", 0));
    desk.run("check saved")
        .warns("more.txt:1: it looks like games")
        .warns("old.pgn.xz")
        .warns("cut.zip:1: the zip archive");

    archive[60] ^= 0xff;
    desk.write("damaged.zip", archive);
    desk.run("check damaged.zip").exits(3).warns("damaged.zip/b/rest.PGN:");
}

#[test]
fn a_tilde_in_a_path_is_the_home_folder() {
    let mut desk = Desk::new();
    let stockfish = plytale_engine::discover(None).unwrap();
    desk.export("PLYTALE_ENGINE", stockfish.to_str().unwrap());
    desk.export("HOME", desk.path("home").to_str().unwrap());
    desk.export("PLYTALE_CACHE", "~/cache.sqlite");
    desk.export("PLYTALE_FLEET__STORE", "~/store");
    desk.run("tell games.pgn --out=~/out --catalogue").exits(0);
    let exists = |name| desk.path(name).exists();
    assert_eq!(
        ["home/cache.sqlite", "home/store", "home/out", "~"].map(exists),
        [true, true, true, false]
    );
}

#[test]
fn a_name_cannot_turn_the_text_after_it_around() {
    let desk = Desk::new();
    desk.write("games.pgn", GAMES.replace("One", "One\u{202e}"));
    let printed = desk.run("tell games.pgn --out out").exits(0).stdout;
    let json = desk.run("puzzles mine out --json").exits(0).stdout;
    assert!(json.contains("One\\u202e") && printed.contains("One\u{fffd}"));
    let exported = desk.run("export out --out -").exits(0).stdout;
    for text in
        [printed, json, exported, desk.read("out/puzzles.csv"), desk.read("out/puzzles.pgn")]
    {
        assert!(!text.is_empty() && !text.contains('\u{202e}'), "{text}");
    }
}
