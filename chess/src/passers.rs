//! Passed pawns, and the race between one and a king.

use shakmaty::{Bitboard, Board, Color, Rank, Role, Square};

use crate::{Placed, tactics};

/// A side's passed pawns, the furthest first.
pub fn of(board: &Board, side: Color) -> Vec<Placed> {
    let is_passed = |pawn: &Square| {
        board.by_piece(Role::Pawn.of(!side)).into_iter().all(|other| {
            other.file().distance(pawn.file()) > 1 || height(side, other) <= height(side, *pawn)
        })
    };
    let passed: Bitboard =
        board.by_piece(Role::Pawn.of(side)).into_iter().filter(is_passed).collect();
    let mut pawns = tactics::dearest_first(board, passed, side);
    pawns.sort_by_key(|pawn| -height(side, pawn.square));
    pawns
}

/// A square's rank, from 1 at a side's own end.
pub fn height(side: Color, square: Square) -> i32 {
    side.relative_rank(square.rank()) as i32 + 1
}

/// Where a side's pawn would promote.
pub fn queening_square(side: Color, pawn: Square) -> Square {
    Square::from_coords(pawn.file(), side.relative_rank(Rank::Eighth))
}

/// Whether a passed pawn has a clear path, and the enemy king is outside its square.
/// Other enemy pieces are not looked at.
pub fn outruns_king(board: &Board, pawn: Square, to_move: Color) -> bool {
    let Some(side) = board.color_at(pawn) else { return false };
    let goal = queening_square(side, pawn);
    let path = shakmaty::attacks::between(pawn, goal).with(goal);
    let steps = (8 - height(side, pawn)).min(5) as u32;
    let head_start = u32::from(to_move != side);
    (path & board.occupied()).is_empty()
        && board.king_of(!side).is_some_and(|king| king.distance(goal) > steps + head_start)
}
