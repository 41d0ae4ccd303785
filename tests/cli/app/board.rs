//! The board: its rules against shakmaty's, and its ways of making a move.

use plytale_chess::{Line, Position};
use serde_json::{Value, json};
use shakmaty::Position as _;

use crate::{
    browser::{Browser, ENTER, HOME, RIGHT_ARROW, UP_ARROW},
    desk::Desk,
};

/// Castling with its traps, Chess960 with a king that stays put, en passant, and like pieces.
const STARTS: [&str; 6] = [
    "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1",
    "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1",
    "1r4kr/pppppppp/8/8/8/8/PPPPPPPP/1R4KR w HBhb - 0 1",
    "rk3r2/pp4pp/8/1q6/6Q1/8/PP4PP/RK3R2 b FAfa - 0 1",
    "8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - - 0 1",
    "6k1/PP3ppp/8/Q1Q5/8/Q1Q2N1N/5ppp/1K6 w - - 0 1",
];

fn on_a_board(desk: &Desk, fen: &str, played: &str) -> Browser {
    let story = json!({"game": {"fen": fen, "moves": [played]}});
    desk.write("one.jsonl", story.to_string());
    desk.run("tell one.jsonl --out out").exits(0);
    desk.run("report out").exits(0);
    let browser = Browser::start(desk);
    browser.open(&desk.path("out/report/index.html"));
    browser.click("a.game");
    browser
}

#[test]
fn the_scripts_rules_are_shakmatys() {
    let desk = Desk::new();
    let (browser, mut random) = (on_a_board(&desk, STARTS[0], "e4"), fastrand::Rng::with_seed(1));
    let seen = r#"async ({ fen, moves }) => {
        const { fenOf, reach, sanOf } = await import("plytale/board/notation.js");
        const { legalMoves } = await import("plytale/board/rules.js");
        return [...moves, null].map((_, plies) => {
            const { position } = reach({ fen, moves: moves.slice(0, plies) });
            return [fenOf(position), legalMoves(position).map((move) => sanOf(position, move)).sort()];
        });
    }"#;
    let mut all = String::new();
    for start in STARTS.iter().flat_map(|start| [start; 8]) {
        let mut game = Line::new(start.parse().unwrap());
        while game.len() < 60
            && let Some(next) = random.choice(game.end().chess().legal_moves())
        {
            game.push(next);
        }
        let theirs = browser.call(seen, json!({"fen": game.start().fen(), "moves": game.sans()}));
        for ply in 0..=game.len() {
            let own = game.position(ply);
            let mut legal: Vec<_> =
                own.chess().legal_moves().iter().map(|it| own.san(*it)).collect();
            legal.sort();
            assert_eq!(theirs[ply][1], json!(legal), "{}", own.fen());
            let read: Position = theirs[ply][0].as_str().unwrap().parse().unwrap();
            assert_eq!(read.fen(), own.fen());
            all += &legal.join(" ");
        }
    }
    assert!(["O-O-O", "=N", "Qa3b4", "Q5", "#"].iter().all(|kind| all.contains(kind)));
}

#[test]
fn a_move_is_made_by_pointer_or_by_key_and_a_disk_says_what_it_has_not_searched() {
    let desk = Desk::new();
    let browser = on_a_board(&desk, "4k3/1P6/8/8/8/8/4P3/4K2R w K - 0 1", "Kd1");
    browser.type_into("body", HOME);
    browser.click("[data-square=e2]");
    let dots = "[...document.querySelectorAll('.target')].map((own) => own.dataset.square)";
    assert_eq!(browser.eval(dots), json!(["e4", "e3"]));
    browser.drag("mouse", "e2e5");
    assert_eq!((browser.piece_on("e2"), browser.count(".target")), ("P".into(), 0));

    browser.drag("touch", "b7b8");
    browser.is_sound();
    browser.click(".promotion [aria-label='white knight']");
    assert_eq!((browser.piece_on("b8"), browser.count(".promotion")), ("N".into(), 0));
    assert!(browser.text(".sentence").starts_with("b8=N was not searched"));
    browser.click(".leave");

    for squares in ["e1g1", "e1h1"] {
        browser.play(squares);
        assert_eq!((browser.piece_on("g1"), browser.piece_on("f1")), ("K".into(), "R".into()));
        browser.click(".back");
    }

    browser.type_into("[data-square=e1]", &[UP_ARROW, ENTER, UP_ARROW, UP_ARROW].concat());
    assert_eq!(browser.eval("document.activeElement.ariaLabel"), "e4, you can move here");
    browser.type_into("[data-square=e4]", ENTER);
    assert_eq!(browser.eval("document.activeElement.ariaLabel"), "e4, white pawn");
    browser.click(".back");
    browser.type_into(".forward", RIGHT_ARROW);
    assert_eq!((browser.piece_on("d1"), browser.piece_on("e4")), ("K".into(), Value::Null));
    browser.is_sound();
}
