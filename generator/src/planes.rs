//! The geometry of a draft, which a small network would be slow to work out from its tokens.

use shakmaty::{Bitboard, Color, Role, Square, attacks};

use crate::grammar::Draft;

pub const PLANES: usize = 20;

/// What each side's kinds of men attack, the lines to both kings and to the key's target, and what
/// the key's man attacks from there.
pub fn planes(draft: &Draft) -> impl Iterator<Item = Bitboard> {
    let (board, target) = (&draft.board, draft.target());
    let kinds = [
        board.kings(),
        board.pawns(),
        board.knights() | board.bishops(),
        board.rooks(),
        board.queens(),
    ];
    let attacked = Color::ALL.map(|side| {
        kinds.map(|kind| {
            let men = (kind & board.by_color(side)).into_iter();
            men.fold(Bitboard::EMPTY, |all, square| all | board.attacks_from(square))
        })
    });
    let reach = |square: Option<Square>, role: Role| {
        square.map_or(Bitboard::EMPTY, |own| {
            attacks::attacks(own, role.of(Color::White), board.occupied())
        })
    };
    let (mover, to) = target.unzip();
    let lines = [board.king_of(Color::Black), board.king_of(Color::White), to]
        .map(|square| [Role::Knight, Role::Bishop, Role::Rook].map(|role| reach(square, role)));
    let threatened = mover.map_or(Bitboard::EMPTY, |mover| reach(to, mover.role));
    attacked.into_iter().flatten().chain(lines.into_iter().flatten()).chain([threatened])
}
