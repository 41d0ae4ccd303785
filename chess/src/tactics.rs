//! Threats that matter, as opposed to lines that merely cross a piece.

use std::cmp::Reverse;

use shakmaty::{Bitboard, Board, Chess, Color, Position as _, Role, Square};

use crate::{Placed, material};

/// Whether another piece of its side, even a pinned one, guards the piece on `square`. It is false
/// for an empty square.
pub fn is_defended(board: &Board, square: Square) -> bool {
    board.color_at(square).is_some_and(|own| board.attacks_to(square, own, board.occupied()).any())
}

/// The pieces that the one on `from` threatens: the king, and those dearer than it or undefended.
pub fn targets(board: &Board, from: Square) -> Vec<Placed> {
    let Some(attacker) = board.piece_at(from) else { return Vec::new() };
    let attacked = board.attacks_from(from) & board.by_color(!attacker.color);
    let mut targets = dearest_first(board, attacked, !attacker.color);
    targets.retain(|target| {
        let role = Role::from(target.piece);
        let dearer =
            attacker.role != Role::King && material::value(role) > material::value(attacker.role);
        role == Role::King
            || ((dearer || !is_defended(board, target.square))
                && !exposes_king(board, from, target.square))
    });
    targets
}

/// The squares from which the piece on `square` is threatened.
pub fn threats_to(board: &Board, square: Square) -> Bitboard {
    let Some(own) = board.color_at(square) else { return Bitboard::EMPTY };
    (board.attacks_to(square, !own, board.occupied()).into_iter())
        .filter(|from| targets(board, *from).iter().any(|target| target.square == square))
        .collect()
}

/// Whether the side to move would lose by taking the piece on `square`, or cannot take it.
pub fn survives(chess: &Chess, square: Square) -> bool {
    let en_passant = chess.en_passant_moves().iter().any(|m| m.to().file() == square.file());
    !(en_passant && chess.board().pawns().contains(square))
        && material::best_capture(chess, square).is_none_or(|gain| gain < 0)
}

/// Orders one side's pieces king first, then by value, and alike for either colour.
pub fn dearest_first(board: &Board, squares: Bitboard, side: Color) -> Vec<Placed> {
    let mut pieces: Vec<Placed> =
        squares.into_iter().filter_map(|s| Placed::on(board, s)).collect();
    pieces.sort_by_key(|Placed { piece, square }| {
        (Reverse(Role::from(*piece)), square.file(), side.relative_rank(square.rank()))
    });
    pieces
}

fn exposes_king(board: &Board, from: Square, to: Square) -> bool {
    let mut after = board.clone();
    let Some(piece) = after.remove_piece_at(from) else { return false };
    after.set_piece_at(to, piece);
    (after.king_of(piece.color))
        .is_some_and(|king| after.attacks_to(king, !piece.color, after.occupied()).any())
}
