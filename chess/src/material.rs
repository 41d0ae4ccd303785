//! Counting material on the 1/3/3/5/9 scale.

use shakmaty::{Board, Chess, Color, Move, Position as _, Role, Square};

/// A piece's value in pawns. The king, which is never taken, counts 0.
pub fn value(role: Role) -> i32 {
    match role {
        Role::Pawn => 1,
        Role::Knight | Role::Bishop => 3,
        Role::Rook => 5,
        Role::Queen => 9,
        Role::King => 0,
    }
}

/// What a move adds to its side's material, by capture and by promotion.
pub fn gain(played: Move) -> i32 {
    played.capture().map_or(0, value) + played.promotion().map_or(0, |role| value(role) - 1)
}

/// How far a side is ahead on the board.
pub fn lead(board: &Board, side: Color) -> i32 {
    board.iter().map(|(_, p)| if p.color == side { value(p.role) } else { -value(p.role) }).sum()
}

/// What a move gains once both sides have made the captures on its square that pay.
pub fn after_exchange(chess: &Chess, played: Move) -> i32 {
    let mut after = chess.clone();
    after.play_unchecked(played);
    gain(played) - best_capture(&after, played.to()).unwrap_or(0).max(0)
}

/// What the side to move gains by starting the exchange on a square, if it can.
pub fn best_capture(chess: &Chess, square: Square) -> Option<i32> {
    // Listing every capture on the board would be most of the cost.
    let attackers = chess.king_attackers(square, chess.turn(), chess.board().occupied());
    let roles =
        Role::ALL.into_iter().filter(|role| attackers.intersects(chess.board().by_role(*role)));
    let mut by_role = roles.map(|role| chess.san_candidates(role, square));
    let captures = by_role.find(|moves| moves.iter().any(|own| own.is_capture()))?;
    // Trying each of equal attackers keeps the result independent of the order of moves.
    captures.iter().filter(|m| m.is_capture()).map(|m| after_exchange(chess, *m)).max()
}
