//! Reading positions and moves, and what can be seen on a board.

use plytale_chess::{Castling, MoveError, Placed, Position, Score, concepts, material, tactics};
use shakmaty::{Color, Square};

fn position(fen: &str) -> Position {
    fen.parse().expect("a legal position")
}

fn squares(pieces: Vec<Placed>) -> Vec<Square> {
    pieces.into_iter().map(|piece| piece.square).collect()
}

#[test]
fn an_impossible_position_is_refused_with_its_cause() {
    for (fen, cause) in [
        ("4k3/8/8/8/8/8/8/8 w - - 0 1", "a king is missing"),
        ("4k3/8/8/8/8/8/8/4RK2 w - - 0 1", "the side not to move is in check"),
        ("4k2P/8/8/8/8/8/8/4K3 w - - 0 1", "a pawn stands on the first or last rank"),
        ("4k3/8/8/8/8/8/8/4K3", "whose move"),
        ("4k3/8/8 w - - 0 1", "cannot be read"),
    ] {
        let error = fen.parse::<Position>().unwrap_err().to_string();
        assert!(error.contains(cause), "{fen}: {error}");
    }
}

#[test]
fn a_short_fen_or_a_false_castling_right_is_mended() {
    assert_eq!(position("4k3/8/8/8/8/8/8/4K2R b").fen(), "4k3/8/8/8/8/8/8/4K2R b - - 0 1");
    assert_eq!(position("4k3/8/8/8/8/8/8/4K2R w K -").fen(), "4k3/8/8/8/8/8/8/4K2R w K - 0 1");
    let read = Position::read_fen("4k3/8/8/8/8/8/8/4K2R w KQ - 0 1", Castling::Detect).unwrap();
    assert!(read.dropped_castling_right);
    assert_eq!(read.position.fen(), "4k3/8/8/8/8/8/8/4K2R w K - 0 1");
}

#[test]
fn chess960_is_known_by_its_array() {
    let start = position("bqnrnkrb/pppppppp/8/8/8/8/PPPPPPPP/BQNRNKRB w KQkq - 0 1");
    let castled = start.after(start.read_move("O-O").unwrap());
    assert_eq!(castled.fen(), "bqnrnkrb/pppppppp/8/8/8/8/PPPPPPPP/BQNRNRKB b gd - 1 1");
}

#[test]
fn castling_is_one_move_in_every_spelling() {
    let before = position("4k3/8/8/8/8/8/8/4K2R w K - 0 1");
    for name in ["O-O", "0-0", "e1g1", "e1h1", "O-O!?"] {
        assert_eq!(before.san(before.read_move(name).unwrap()), "O-O", "{name}");
    }
}

#[test]
fn a_bad_move_says_how_it_is_bad() {
    let before = position("5rk1/4R2R/5r2/8/8/8/5PPP/6K1 w - - 0 1");
    assert_eq!(before.read_move("Rg7+"), Err(MoveError::Ambiguous));
    assert_eq!(before.read_move("Qg7"), Err(MoveError::Illegal));
    assert_eq!(before.read_move("resigns"), Err(MoveError::Unreadable));
}

#[test]
fn scores_are_ordered_and_written_as_in_pgn() {
    use Score::{Cp, Mated, Mates};
    let rising = [Mated(1), Mated(9), Cp(-3000), Cp(35), Mates(9), Mates(1)];
    assert!(rising.is_sorted());
    assert_eq!(rising.map(|score| score.to_string()), ["#-1", "#-9", "-30.00", "0.35", "#9", "#1"]);
    assert_eq!(Mates(9).win_percent(), Cp(1000).win_percent());
}

#[test]
fn an_exchange_is_played_out_with_the_pieces_behind() {
    let net = |fen| {
        let before = position(fen);
        material::after_exchange(before.chess(), before.read_move("Rxd5").unwrap())
    };
    assert_eq!(net("3r2k1/8/8/3p4/8/8/3R4/6K1 w - - 0 1"), -4);
    assert_eq!(net("3r2k1/8/8/3p4/8/8/3R4/3R2K1 w - - 0 1"), 1);
}

#[test]
fn a_target_is_the_king_or_a_dearer_or_loose_piece() {
    // The bishop on b5 is defended and no dearer than the knight.
    let board = position("r3k3/2N5/p7/1b6/8/8/8/6K1 b - - 0 1");
    assert_eq!(squares(tactics::targets(board.board(), Square::C7)), [Square::E8, Square::A8]);
    let pinned = position("4r1k1/8/3q4/8/4N3/8/8/4K3 b - - 0 1");
    assert_eq!(tactics::targets(pinned.board(), Square::E4), []);
}

#[test]
fn board_facts() {
    let loose = position("6k1/8/8/1n6/8/8/8/1R4K1 b - - 0 1");
    assert_eq!(squares(concepts::loose_pieces(loose.board(), Color::Black)), [Square::B5]);
    let trapped = position("6k1/8/8/8/8/1P6/b1P5/R5K1 b - - 0 1");
    assert_eq!(squares(concepts::trapped_pieces(trapped.chess())), [Square::A2]);
    assert_eq!(concepts::trapped_pieces(loose.chess()), []);
    let pawns = position("6k1/p6p/1P1P4/8/8/8/8/6K1 b - - 0 1");
    assert_eq!(squares(concepts::far_passed_pawns(pawns.board(), Color::White)), [Square::D6]);
    assert!(concepts::has_pawn_cover(pawns.board(), Color::Black));
    assert!(!concepts::has_pawn_cover(pawns.board(), Color::White));
}
