//! Each game's rules, records and named sets. No engine is needed.

use plytale_concepts::{
    Expression, Game, Games, Marks, Part,
    games::{Chess, Go, Shogi},
};
use plytale_producer::Input;
use proptest::prelude::*;

#[track_caller]
fn assert_all_hold<G: Game>(position: &str, tests: &[&str]) {
    let view = G::view(&G::read_position(position).expect("a position"));
    for text in tests {
        assert!(Expression::parse(text, &G::vocabulary()).expect(text).holds(&view), "{text}");
    }
}

/// Each game's number of moves, or its fault.
fn read<G: Game>(text: &str) -> Vec<String> {
    let mut all = Vec::new();
    let take = |record: anyhow::Result<plytale_concepts::Record<G>>| {
        all.push(
            record.map_or_else(|fault| format!("{fault:#}"), |own| own.moves.len().to_string()),
        );
        true
    };
    G::read_records(&Input::from_bytes("games", text.as_bytes()), take).expect("a text");
    all
}

#[test]
fn the_sets_of_chess() {
    assert_all_hold::<Chess>(
        "2r3k1/5ppp/p1b5/3N4/1P2P3/1P6/5PPP/R2B2K1 w - - 0 1",
        &[
            "lead(material) == 5",
            "own(passed_pawns) == 0",
            "their(isolated_pawns) == 1",
            "own(isolated_pawns) == 2",
            "own(doubled_pawns & central) == 0",
            "own(doubled_pawns & !home) == 1",
            "own(knights & pawn_support & hole) == 1",
            "own(knights & attacked & !threatened) == 1",
            "their(pawns & threatened) == 1",
            "own(rooks & open_file) == 1",
            "own(sheltered_king) == 1",
            "own(bishop_pair) == 0",
            "own(pawns & near_own_king) == 3",
        ],
    );
    // The pawn guards a3 and c3, which leaves the knight d2.
    assert_all_hold::<Chess>(
        "4k3/8/8/8/1p6/8/8/1N2K3 w - - 0 1",
        &["own(mobility) == 1", "their(passed_pawns) == 1"],
    );
}

#[test]
fn the_sets_of_go() {
    // Two walls, and a white stone behind Black's.
    assert_all_hold::<Go>(
        ".X.O./.X.O./.X.O./.X.O./OX.O. w 0 1 2 -",
        &[
            "lead(stones) == 1",
            "own(stones & atari & boxed_in) == 1",
            "own(groups) == 2",
            "their(weak_groups) == 1",
            "own(territory) == 5",
            "their(influence) == 3",
            "their(count) == 9",
            "lead(prisoners) == 1",
        ],
    );
}

#[test]
fn the_sets_of_shogi() {
    // Black has taken the bishop, and White's silver can take back.
    assert_all_hold::<Shogi>(
        "startpos moves 7g7f 3c3d 8h2b+",
        &[
            "lead(material) == -18",
            "lead(board_material) == -10",
            "their(hand) == 1",
            "their(hand_pawns) == 0",
            "their(promoted & enemy_camp & threatened) == 1",
            "own(pawns & !home) == 1",
            "own(escapes) == 3",
            "own(castled_king) == 0",
        ],
    );
}

#[test]
fn go_takes_stones_and_refuses_a_ko_and_a_suicide() {
    let ko = "(;SZ[5]KM[0.5]AB[ba][ab][bc]AW[ca][db][cc][bb];B[cb])";
    let position = Go::read_position(ko).unwrap();
    let text = ".XO../X.XO./.XO../...../..... w 0.5 1 0 B4";
    assert_eq!(position.to_string(), text);
    assert_eq!(Go::read_position(text).unwrap(), position);
    for refused in ["B4", "A5", "C4", "F1", "I1"] {
        assert!(Go::read_move(&position, refused).is_err(), "{refused}");
    }
    let later = ["E1", "A1"]
        .iter()
        .fold(position, |at, own| Go::play(&at, Go::read_move(&at, own).unwrap()));
    assert!(Go::is_forcing(&later, Go::read_move(&later, "b4").unwrap()));
}

#[test]
fn a_faulty_record_is_named_by_its_line_and_the_rest_are_read() {
    let long = format!("(;GM[1]{})", ";B[];W[]".repeat(100_000));
    let go = format!(
        "Games (of Go)\n(;SZ[9]C[a \\] ) b];B[aa];W[tt](;B[cc])(;B[dd];W[ee]))\n(;B[aa];W[aa])\n(;SZ[9];B[zz])\n\
         (;SZ[25])\n(;GM[3])\n(;B[?])\n{long}\n(;SZ[5]AB[aa]AW[ab][ba])\n(;B[aa];B[bb])\n(;B[aa]"
    );
    let expected = [
        "3",
        "games:3: move 2, A19, is not legal",
        "games:4: move 1: a point is off the board",
        "games:5: a board has 5 to 19 lines",
        "games:6: it is not a game of Go",
        "games:7: B[?] is not a point",
        "games:8: the game has more than 5000 nodes",
        "games:9: the stone on A5 has no liberty",
        "3",
        "games:11: the game has no closing bracket",
    ];
    let shogi = "position startpos moves 7g7f 3c3d\n\nstartpos moves 7g7e\n99/9/9/9/9/9/9/9/9 b -\n\
                 sfen 4k4/9/9/9/9/9/9/9/4K4 b 99999999999P\n4k4/9/9/9/9/9/9/9/4K4 b G 1 moves G*5b\nhello";
    let of_shogi = [
        "2",
        "games:3: move 1: \"7g7e\" is not a legal move",
        "games:4: each row of an SFEN has nine squares",
        "games:5: a hand has at most 18",
        "1",
        "games:7: it is not `startpos`",
    ];
    for (found, expected) in [(read::<Go>(&go), &expected[..]), (read::<Shogi>(shogi), &of_shogi)] {
        assert_eq!(found.len(), expected.len(), "{found:#?}");
        found
            .iter()
            .zip(expected)
            .for_each(|(own, start)| assert!(own.starts_with(start), "{own}"));
    }
}

#[test]
fn no_game_is_both_discovered_from_and_held_out() {
    let parts = |first: &str| {
        let inputs = [Input::from_bytes("game", format!("startpos moves {first}").into_bytes())];
        [Part::Discovery, Part::HeldOut]
            .map(|part| Games::<Shogi>::read(&inputs, part, drop).is_ok())
    };
    let all =
        Vec::from_iter(Shogi::moves(&Default::default()).iter().map(|own| parts(&own.to_string())));
    assert!(all.iter().all(|[discovery, held_out]| discovery != held_out));
    assert!(all.contains(&[true, false]) && all.contains(&[false, true]));
}

#[test]
fn a_board_is_drawn_with_its_marks() {
    let position = Shogi::read_position("4k4/9/9/9/9/9/9/1+B7/4K4 b 2Pr").unwrap();
    let test = Expression::parse("own(promoted) >= 1", &Shogi::vocabulary()).unwrap();
    let (diagram, marks) =
        (Shogi::diagram(&position), test.marks(&Shogi::view(&position)).unwrap());
    let text = diagram.text(marks);
    assert!(
        text.contains("\n h   . [+B]  . ") && text.contains("\n a   .   .   .   .   k "),
        "{text}"
    );
    assert_eq!(diagram.note, "In hand: Black has 2P, and White has R.");
    let frames = |marks| diagram.svg(marks).matches("stroke-dasharray").count();
    assert_eq!([frames(marks), frames(Marks::default())], [1, 0]);
}

proptest! {
    #[test]
    fn a_damaged_position_is_refused_or_can_be_used(at: prop::sample::Index, damage in "[-+0-9a-zA-Z/ é\\[\\]();.]{0,3}") {
        fn check<G: Game>(text: &str, at: prop::sample::Index, damage: &str) {
            let at = at.index(text.len());
            if let Ok(position) = G::read_position(&format!("{}{damage}{}", &text[..at], &text[at + 1..])) {
                G::view(&position);
                G::diagram(&position).text(Marks::default());
                for played in G::moves(&position).into_iter().take(3) {
                    G::read_position(&G::write_position(&G::play(&position, played))).unwrap();
                }
            }
        }
        check::<Go>("(;SZ[5]KM[0.5]AB[ba][ab][bc]AW[ca][db][cc][bb];B[cb];W[ee])", at, &damage);
        check::<Go>(".XO../X.XO./.XO../...../..... w 0.5 1 0 B4", at, &damage);
        check::<Shogi>("ln2k3l/1r3g3/p1+Ppp2pp/9/9/9/PP1PP2PP/1B5R1/L3K2NL b G2Sn3p 31 moves 5i5h", at, &damage);
    }
}
