//! Facts that can be read off a board. Each is the same for either colour.

use shakmaty::{Bitboard, Board, Chess, Color, Position as _, Rank, Square};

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
    let Some(king) = board.king_of(side) else { return false };
    (board.pawns() & board.by_color(side)).into_iter().any(|pawn| {
        pawn.file().distance(king.file()) <= 1 && (0..=2).contains(&ahead(side, king, pawn))
    })
}

/// A side's passed pawns on its sixth rank or beyond, the furthest first.
pub fn far_passed_pawns(board: &Board, side: Color) -> Vec<Placed> {
    let theirs = board.pawns() & board.by_color(!side);
    let rank = |square: Square| side.relative_rank(square.rank());
    let passed: Bitboard = (board.pawns() & board.by_color(side))
        .into_iter()
        .filter(|pawn| rank(*pawn) >= Rank::Sixth)
        .filter(|pawn| {
            let stops =
                |s: Square| s.file().distance(pawn.file()) <= 1 && ahead(side, *pawn, s) > 0;
            !theirs.into_iter().any(stops)
        })
        .collect();
    let mut pawns = tactics::dearest_first(board, passed, side);
    pawns.sort_by_key(|pawn| std::cmp::Reverse(rank(pawn.square)));
    pawns
}

/// How many ranks `other` is ahead of `square`, as `side` moves.
fn ahead(side: Color, square: Square, other: Square) -> i32 {
    side.relative_rank(other.rank()) - side.relative_rank(square.rank())
}
