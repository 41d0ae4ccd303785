use plytale_chess::Side;
use plytale_fleet::message::Entry;

use crate::{entries, items, read};

fn from(fen: &str, moves: &str) -> String {
    format!("[FEN \"{fen}\"]\n\n{moves}\n\n")
}

#[test]
fn only_the_main_line_is_read() {
    assert_eq!(read("1. e4 e5 (1... -- 2. d4) 2. Nf3 *"), ["e4 e5 Nf3"]);
    assert_eq!(
        read("1.e4! $1 {a (comment\n[over \"lines\"]} e5 ; 2. d4\n2.Nf3 ((2. f4 1-0) 2. d4) Nc6 *"),
        ["e4 e5 Nf3 Nc6"]
    );
}

#[test]
fn loose_spellings_are_read() {
    let castling = from("r3k3/4P3/8/8/8/8/8/4K2R w Kq - 0 1", "1. 0-0 Kd7 2. e8Q+ 0.5-0.5");
    let long = from("r3k3/8/8/8/8/8/8/4K2R b q - 0 1", "1... 0-0-0 ½-½");
    let bare = "[Event \"a\"]\n[Variant \"Standard\"]\n\n[Event \"b\"]\n\n1. e4";
    assert_eq!(read(castling + &long + bare), ["O-O Kd7 e8=Q+", "O-O-O", "", "e4"]);
}

#[test]
fn chess960_needs_no_variant_tag() {
    let fen = "bqnrnkrb/pppppppp/8/8/8/8/PPPPPPPP/BQNRNKRB w KQkq - 0 1";
    assert_eq!(read(from(fen, "1. O-O *")), ["O-O"]);
}

#[test]
fn a_game_that_cannot_be_told_is_named_and_the_next_is_read() {
    for (game, said) in [
        (
            from("5rk1/4R2R/5r2/8/8/8/5PPP/6K1 w - - 0 1", "1. Rg7+ *"),
            "line 3: 1. Rg7+ is ambiguous",
        ),
        (
            "1.a4 c5 2.a5 c4 3.a6 c3\n4.axb7 cxb2 5.bxa8=Q bxa1=K *\n".to_owned(),
            "line 2: 5... bxa1=K is illegal",
        ),
        (from("4k3/8/8/8/8/8/8/8 w - - 0 1", "*"), "line 1: the position is impossible: a king"),
        ("1. e4 zz9 2. d4 *\n".to_owned(), "line 1: 1... \"zz9\" is not a move"),
        ("1. e4 -- 2. d4 *\n".to_owned(), "line 1: 1... -- is a null move"),
        ("[Variant \"Atomic\"]\n1. e4 *\n".to_owned(), "line 1: the variant \"Atomic\""),
        ("1. e4\n{ never closed\n".to_owned(), "line 2: the comment that opens here"),
        ("1. e4\n(1. d4 *\n".to_owned(), "line 2: the variation that opens here"),
        ("Nf3 Nf6 Ng1 Ng8 ".repeat(501) + "*\n", "line 1: the game is longer than 2000 plies"),
    ] {
        let read = read(game + "[Event \"next\"]\n\n1. d4 *\n");
        assert!(read[0].starts_with(said) && read[1..] == ["d4"], "{read:?}");
    }
}

#[test]
fn a_false_castling_right_is_dropped_with_a_note() {
    let read = read(from("4k3/8/8/8/8/8/8/4K2R w KQ", "1. O-O *"));
    assert!(read[0].starts_with("note: a castling right") && read[1] == "O-O", "{read:?}");
}

#[test]
fn an_id_does_not_depend_on_how_the_game_was_saved() {
    let clean = "[White \"Zoë\"]\n[Date \"????.??.??\"]\n\n1. e4 e5 *\n";
    let id = items(clean).remove(0).id;
    assert_eq!(id, "588087f36b01b32c");
    assert_eq!(items(b"[White \"Zo\xeb\"]\r\r1.e2e4 {!} e5\r")[0].id, id);
    assert_eq!(items(format!("\u{feff}My games\r\n{}", clean.replace('\n', "\r\n")))[0].id, id);
    assert_ne!(items(clean.replace("Zoë", "Zoe"))[0].id, id);
    assert_eq!(read(clean.repeat(2)), ["e4 e5", "duplicate"]);
}

#[test]
fn the_player_is_found_whatever_the_case() {
    let games = "[White \"me\"]\n1. e4 *\n[Black \"Me\"]\n1. d4 *\n[Black \"other\"]\n1. c4 *\n";
    let user = |entry: Entry| if let Entry::Item { item, .. } = entry { item.user } else { None };
    let users: Vec<_> = entries(games, Some("ME")).into_iter().map(user).collect();
    assert_eq!(users, [Some(Side::White), Some(Side::Black), None]);
    assert!(matches!(entries(games, Some("ME"))[2], Entry::Filtered));
}

#[test]
fn an_empty_file_is_said_to_be_empty() {
    assert_eq!(read("\n\n"), ["line 1: the file holds no game and no story"]);
}
