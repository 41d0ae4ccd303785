//! The same games, as people and programs save them.

use std::io::Write;

use plytale_story::StoredItem;
use serde_json::json;

use crate::{items, read};

const CLEAN: &str = "[Event \"Café “A”\"]\n[White \"Zoë\"]\n[Black \"B\"]\n\n\
    1. e4 d5 2. exd5 c5 3. dxc6 Nf6 4. cxb7 e6 5. bxa8=Q Be7 6. Nf3 O-O 1/2-1/2\n\n\
    [Event \"Second\"]\n[White \"B\"]\n\n1. d4 Nf6 0-1\n";

fn stored(bytes: impl AsRef<[u8]>) -> Vec<StoredItem> {
    items(bytes).iter().map(Into::into).collect()
}

pub fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut packed = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    packed.write_all(bytes).expect("memory");
    packed.finish().expect("memory")
}

fn bzip2(bytes: &[u8]) -> Vec<u8> {
    let mut packed = bzip2::write::BzEncoder::new(Vec::new(), bzip2::Compression::fast());
    packed.write_all(bytes).expect("memory");
    packed.finish().expect("memory")
}

#[test]
fn every_encoding_and_packing_gives_the_same_items() {
    let (bytes, marked) = (CLEAN.as_bytes(), format!("\u{feff}{CLEAN}"));
    let utf16 = |text: &str, order: fn(u16) -> [u8; 2]| {
        text.encode_utf16().flat_map(order).collect::<Vec<_>>()
    };
    let forms = [
        marked.clone().into_bytes(),
        utf16(&marked, u16::to_le_bytes),
        utf16(&marked, u16::to_be_bytes),
        utf16(CLEAN, u16::to_le_bytes),
        utf16(CLEAN, u16::to_be_bytes),
        encoding_rs::WINDOWS_1252.encode(CLEAN).0.into(),
        [gzip(&bytes[..70]), gzip(&bytes[70..])].concat(),
        zstd::encode_all(bytes, 1).unwrap(),
        [bzip2(&bytes[..70]), bzip2(&bytes[70..])].concat(),
        [&[0x50, 0x2a, 0x4d, 0x18, 0, 0, 0, 0][..], &zstd::encode_all(bytes, 1).unwrap()].concat(),
    ];
    for (index, form) in forms.iter().enumerate() {
        assert_eq!(stored(form), stored(CLEAN), "form {index}");
    }
}

#[test]
fn every_way_of_writing_gives_the_same_items() {
    let moves = "1. e4 d5 2. exd5 c5 3. dxc6 Nf6 4. cxb7 e6 5. bxa8=Q Be7 6. Nf3 O-O";
    let changes = [
        ("\n", "\r\n"),
        ("\n", "\r"),
        ("\n\n", "\n"),
        ("\n", " "),
        ("]\n", "]\n\n"),
        ("\n", "\n    "),
        (" ", "\u{a0}"),
        (" \"", " “"),
        ("\"]", "”]"),
        ("1/2-1/2", "½–½ Drawn by agreement"),
        ("0-1\n", "0-1\n\u{1a}"),
        (
            "[Event \"Caf",
            "My games (2024)\n[Saved from the web]\n1. Club night\n2024\n% escaped\n[Event \"Caf",
        ),
        ("2. exd5", "{a \\} brace} ; 2. d4 {\n2.exd5!? $1 \\$14 (2. e5 {)} (2. d3 --) c5) +- 2..."),
        (moves, "e2e4 d7d5 e4d5 c7c5 d5c6 g8f6 c6b7 e7e6 b7a8q f8e7 g1f3 e8g8"),
        (
            moves,
            "1.e2-e4 d7-d5 2.e4xd5 c7–c5 3.d5xc6 e.p. Ng8-f6 4.c6:b7 e7-e6 5.b7xa8Q Bf8-e7 6.Ng1f3 Ke8-g8",
        ),
        (moves, "1 e4 d5 2 ed5 c5 3 dxc6ep ♞f6 4 cxb7 e6 5 bxa8(Q) 5…♝e7 6 ♘f3 0–0"),
    ];
    for (from, to) in changes {
        assert_eq!(stored(CLEAN.replace(from, to)), stored(CLEAN), "{from:?} as {to:?}");
    }
    let mut unfinished = stored(CLEAN);
    unfinished[0].game.as_mut().unwrap().tags.remove("Result");
    assert_eq!(stored(CLEAN.replace(" 1/2-1/2", "")), unfinished);
}

#[test]
fn games_without_tags_or_results_are_not_run_together() {
    assert_eq!(read("1. e4 e5\n\n1. d4 d5 2. c4\n1. c4"), ["e4 e5", "d4 d5 c4", "c4"]);
    assert_eq!(read("[Event \"A\"]\n*\n[Event \"B\"]\n*"), ["", ""]);
    assert_eq!(read("1. e4 * ".repeat(200)).len(), 200);
}

#[test]
fn nothing_is_cut_short_or_passed_over_in_silence() {
    let whole = gzip(CLEAN.repeat(50).replace("Second", &"x".repeat(600)).as_bytes());
    for (input, said) in [
        (&b"1. e4 e5 1-0 2. Nf3 Nc6 *"[..], "line 1: the game starts at move 2 and has no FEN tag"),
        (b"[Result \"1-0\"]\n1. e4 e5", "note: the moves end without a result"),
        (b"1. e4 e5 3. Nc3 *", "note: the move numbers jump to 3"),
        (b"Game one: 1. e4 e5 2. Nf3\n[Event \"b\"]\n1. d4 *", "note: line 1 is no game"),
        (b"1. Zf3 d5 *", "line 1: 1. \"Zf3\" is not a move"),
        (b"1. e4 d5 2. d5 *", "line 1: 2. d5 is illegal"),
        (b"1. Nxf3 *", "line 1: 1. Nxf3 is illegal"),
        (b"1. Bg1-f3 *", "line 1: 1. Bg1-f3 is illegal"),
        (&whole[..whole.len() - 30], "the rest of the file cannot be read"),
        (b"PK\x03\x04....", "a zip archive"),
        (b"\x89PNG\r\n\x1a\n\0\0\0", "not text"),
        (b"[{\"moments\": []},\n", "line 2: the file is cut short"),
        (
            b"[\n{\"moments\": []},\n{\"moments\": [",
            "line 3: the object that opens here is never closed",
        ),
        (b"[{\"moments\": []},\n 7,\n {\"moments\": 1}]", "line 2: this is not a JSON object"),
    ] {
        let read = read(input);
        assert!(read.iter().any(|line| line.contains(said)), "no {said:?} in {read:?}");
    }
}

#[test]
fn chess960_is_read_in_each_of_its_spellings() {
    for variant in
        ["Chess960", "chess 960", "Fischerandom", "Fischer Random Chess", "FRC", "wild/fr"]
    {
        for (rights, castles) in [("KQkq", "O-O"), ("GDgd", "f1g1")] {
            let fen = format!("bqnrnkrb/pppppppp/8/8/8/8/PPPPPPPP/BQNRNKRB w {rights} - 0 1");
            assert_eq!(
                read(format!("[Variant \"{variant}\"]\n[FEN \"{fen}\"]\n1. {castles} *")),
                ["O-O"]
            );
        }
    }
}

#[test]
fn a_story_set_is_lines_an_array_or_objects_in_a_row() {
    let story = |id| json!({"id": id, "note": "a \"}\" {", "moments": [{"fen": "4k3/8/8/8/8/8/8/4K2R w K", "move": "e1g1"}]});
    let (one, two) = (story("one"), story("two"));
    let lines = stored(format!("{one}\n{two}\n"));
    for form in [
        format!("{}", json!([one, two])),
        format!("{:#}\n", json!([one, two])),
        format!("{one:#}\r\n{two:#}"),
    ] {
        assert_eq!(stored(&form), lines, "{form}");
    }
}

#[test]
fn a_game_from_a_sites_api_has_the_id_of_its_pgn() {
    let pgn = "[Event \"rated blitz game\"]\n[Site \"https://lichess.org/abcd1234\"]\n[Round \"-\"]\n[White \"A\"]\n\
        [Black \"Anonymous\"]\n[UTCDate \"2026.01.01\"]\n[UTCTime \"00:00:07\"]\n\n1. e4 c5 *";
    let lichess = json!({
        "id": "abcd1234", "createdAt": 1_767_225_607_500u64, "moves": "e4 c5",
        "players": {"white": {"user": {"name": "A"}}, "black": {}},
    });
    let chesscom = json!({"games": [{"pgn": pgn, "rules": "chess"}]});
    for form in [lichess.to_string(), chesscom.to_string(), format!("{chesscom:#}")] {
        assert_eq!(items(&form)[0].id, items(pgn)[0].id, "{form}");
    }
}
