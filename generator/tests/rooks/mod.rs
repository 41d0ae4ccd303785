//! Puzzles that a tiny network can learn in seconds.

use plytale_chess::Position;
use shakmaty::{CastlingMode, Chess, Move, Piece, Position as _, Role, Setup, Square};

/// Rook endings in which White can take the other rook.
pub fn hanging_rooks() -> impl Iterator<Item = (Position, Move)> {
    let mut random = fastrand::Rng::with_seed(1);
    let tries = std::iter::repeat_with(move || {
        let mut setup = Setup::empty();
        for letter in "KkRr".chars() {
            setup.board.set_piece_at(Square::new(random.u32(..64)), Piece::from_char(letter)?);
        }
        let position = setup.position::<Chess>(CastlingMode::Standard).ok()?;
        let takes = |own: &Move| own.role() == Role::Rook && own.is_capture();
        let key = position.legal_moves().into_iter().find(takes)?;
        Some((position.into(), key))
    });
    tries.flatten()
}
