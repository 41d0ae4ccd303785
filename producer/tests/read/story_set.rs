use plytale_chess::{Piece, Side};
use plytale_story::Named;

use crate::{items, read};

const BEFORE: &str = "4k3/8/8/3r4/8/8/8/3RK3 w - - 0 1";
const AFTER: &str = "4k3/8/8/3R4/8/8/8/4K3 b - - 0 1";

fn story(id: &str, moment: &str) -> String {
    format!(
        "{{\"id\": \"{id}\", \"user\": \"white\", \"extra\": 1, \"moments\": [{{{moment}}}]}}\n"
    )
}

#[test]
fn a_moment_is_named_by_the_position_before_or_after() {
    let before = story("a", &format!(r#""fen": "{BEFORE}", "move": "d1d5""#));
    let after =
        story("b", &format!(r#""fen_after": "{AFTER}", "move": "Rd5", "captured": "rook""#));
    let items = items(before + "\n" + &after);
    assert_eq!(items[0].user, Some(Side::White));
    assert!(matches!(&items[0].named[..], [Named::Played { played, .. }] if played.is_capture()));
    let [Named::Reached { san, captured, .. }] = &items[1].named[..] else { panic!() };
    assert_eq!((san.to_string().as_str(), *captured), ("Rxd5", Some(Piece::Rook)));
}

#[test]
fn a_bad_line_is_named_and_the_next_is_read() {
    let good = |id| story(id, &format!(r#""fen": "{BEFORE}", "move": "Rxd5""#));
    for (line, said) in [
        ("{\"id\": \"cut\", \"mom\n".to_owned(), "EOF while parsing"),
        ("[1]\n".to_owned(), "not a JSON object"),
        ("{\"id\": \"x\"}\n".to_owned(), "neither `moments` nor `game`"),
        ("{\"format\": 2, \"moments\": 0}\n".to_owned(), "format 2, from a newer Plytale"),
        (story("x", r#""move": "e4""#), "moment 1: it has neither `fen` nor `fen_after`"),
        (story("x", &format!(r#""fen": "{BEFORE}", "move": "Qd5""#)), "1. Qd5 is illegal"),
        (story("x", &format!(r#""fen_after": "{AFTER}", "move": "Nd5""#)), "cannot be the move"),
        (
            story("x", &format!(r#""fen": "{BEFORE}", "fen_after": "{AFTER}", "move": "Rd2""#)),
            "does not lead from",
        ),
        (story("a", &format!(r#""fen": "{BEFORE}", "move": "Rd2""#)), "another story has the id"),
    ] {
        let read = read(good("a") + &line + &good("b"));
        assert!(read[1].starts_with("line 2: ") && read[1].contains(said), "{read:?}");
        assert_eq!([&read[0], &read[2]], ["a", "b"]);
    }
}

#[test]
fn a_told_game_keeps_only_the_moments_that_were_named() {
    let moment = |named| {
        let start = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";
        format!(r#"{{"fen": "{start}", "move": "f3", "named": {named}, "consequence": {{}}}}"#)
    };
    let told = |named| {
        items(format!(r#"{{"game": {{"moves": ["f3"]}}, "moments": [{}]}}"#, moment(named)))
    };
    assert_eq!((told(true)[0].named.len(), told(false)[0].named.len()), (1, 0));
}
