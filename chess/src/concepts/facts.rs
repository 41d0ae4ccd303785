//! Facts that need no comparison with another line to be worth telling.

use shakmaty::{Board, Chess, Color, Position as _};

use super::View;
use crate::{Placed, material, tactics};

/// A side's pieces that are under a real attack and have no defender, dearest first.
pub fn loose_pieces(board: &Board, side: Color) -> Vec<Placed> {
    let mut pieces = tactics::dearest_first(board, board.by_color(side) & !board.kings(), side);
    pieces.retain(|p| {
        !tactics::is_defended(board, p.square) && tactics::threats_to(board, p.square).any()
    });
    pieces
}

/// The threatened pieces of the side to move that lose material wherever they go, dearest first.
pub fn trapped_pieces(chess: &Chess) -> Vec<Placed> {
    if chess.is_check() {
        return Vec::new();
    }
    let (board, moves) = (chess.board(), chess.legal_moves());
    let officers = chess.us() & !board.kings() & !board.pawns();
    let mut pieces = tactics::dearest_first(board, officers, chess.turn());
    pieces.retain(|piece| {
        let square = Some(piece.square);
        let mut own = moves.iter().filter(|m| m.from() == square || Some(m.to()) == square);
        tactics::threats_to(board, piece.square).any()
            && own.all(|m| !m.is_castle() && material::after_exchange(chess, *m) < 0)
    });
    pieces
}

/// Whether a pawn of the king's own stands beside it or up to two ranks ahead, within a file.
pub fn has_pawn_cover(board: &Board, side: Color) -> bool {
    View { board, side }.cover() > 0
}

/// A side's passed pawns on its sixth rank or beyond, the furthest first.
pub fn far_passed_pawns(board: &Board, side: Color) -> Vec<Placed> {
    let view = View { board, side };
    let mut pawns = view.placed(view.passed_pawns());
    pawns.retain(|pawn| view.height(pawn.square) >= 6);
    pawns.sort_by_key(|pawn| std::cmp::Reverse(view.height(pawn.square)));
    pawns
}
