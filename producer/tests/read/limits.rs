//! Past each stated limit there is a clear refusal, and the next game is read where one can be.

use crate::{forms::gzip, read};

#[test]
fn a_game_past_a_limit_is_skipped() {
    let tags: String = (0..257).map(|index| format!("[T{index} \"\"]\n")).collect();
    for (game, said) in [
        (
            format!("1. e4 {{{}}} *", "a line of it\n".repeat(90_000)),
            "a comment is longer than 1 MiB",
        ),
        (
            format!("1. e4 {}{} *", "(".repeat(257), ")".repeat(257)),
            "variations nest deeper than 256",
        ),
        (format!("[Event \"{}\"]\n1. e4 *", "x".repeat(65 << 10)), "a tag is longer than 64 KiB"),
        (tags + "1. e4 *", "more than 256 tags"),
        ("x".repeat(33 << 20), "the line is longer than 32 MiB"),
    ] {
        let read = read(game + "\n\n[Event \"next\"]\n\n1. d4 *\n");
        assert!(read[0].contains(said) && read[1..] == ["d4"], "{said}: {read:?}");
    }
    assert_eq!(read(format!("1. e4 {}{} *", "(".repeat(256), ")".repeat(256))), ["e4"]);
}

#[test]
fn a_small_file_that_unpacks_without_end_is_given_up() {
    let bomb = [gzip(b"1. e4 *\n"), gzip(&vec![b'x'; 1 << 20]).repeat(10_000)].concat();
    assert_eq!(
        read(bomb),
        ["e4", "line 2: the rest of the file cannot be read: no game or story ends within 512 MiB"]
    );
}

#[test]
fn deep_json_is_refused_and_overflows_no_stack() {
    let deep = format!("{{\"id\": {}{}}}", "[".repeat(100_000), "]".repeat(100_000));
    assert!(read(deep)[0].contains("recursion limit"));
}

#[test]
fn too_many_lines_are_named_as_lines() {
    let bomb = [gzip(b"1. e4 *\n"), gzip(&vec![b'\n'; 1 << 20]).repeat(17)].concat();
    assert!(read(bomb)[1].ends_with("no game or story ends within 16 million lines"));
}
