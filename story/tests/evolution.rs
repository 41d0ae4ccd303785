//! Which boards an evolution takes for plausible.

use plytale_story::puzzle::evolution::is_plausible;

#[test]
fn a_board_that_no_sensible_game_reaches_is_not_plausible() {
    let holds = |board: &str| is_plausible(&board.parse().expect("a board"));
    assert!(holds("rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR"));
    assert!(holds("8/8/4K3/8/8/2k5/1P6/8"));
    let odd = [
        ("three rooks", "3qk2r/8/8/8/8/8/8/RR2K2R"),
        ("bishops of one shade", "2n1k1n1/8/8/8/8/8/8/B1B1K3"),
        ("tripled pawns", "4k3/ppp5/8/8/P7/P7/P7/4K3"),
        ("a doubled pawn that had nothing to take", "rnbqkbnr/pppppppp/8/8/8/P7/P1PPPPPP/RNBQKBNR"),
        ("a queen up", "4k3/8/8/8/8/8/8/3QK3"),
        ("a king in the open", "r2qk3/8/7K/8/8/8/8/R2Q4"),
    ];
    odd.into_iter().for_each(|(what, board)| assert!(!holds(board), "{what}"));
}
