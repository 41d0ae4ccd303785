//! Attackers against defenders, read from a board alone, so that it works whoever is to move.

use shakmaty::{Bitboard, Board, Color, Role, Square, attacks};

use crate::{Placed, material, tactics};

/// A piece that cannot leave a line without giving up the one behind it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pin {
    /// The enemy piece at the near end of the line.
    pub by: Placed,
    /// The king, or a piece that is dearer than both the others.
    pub behind: Placed,
}

/// A side's pieces that bear on a square, with those that stand behind them on the same line.
///
/// ```
/// use plytale_chess::{Position, pressure::bearing};
/// use shakmaty::{Color, Square};
///
/// let doubled: Position = "3r2k1/8/8/8/8/8/3R4/3R2K1 w - - 0 1".parse()?;
/// assert_eq!(bearing(doubled.board(), Square::D8, Color::White).count(), 2);
/// # Ok::<(), plytale_chess::FenError>(())
/// ```
pub fn bearing(board: &Board, square: Square, side: Color) -> Bitboard {
    let mut found = Bitboard::EMPTY;
    loop {
        let occupied = board.occupied() & !(found & !board.kings());
        let seen = board.attacks_to(square, side, occupied);
        if seen.is_subset(found) {
            return found;
        }
        found |= seen;
    }
}

/// What the other side wins by starting to capture on an occupied square: 0 if that does not pay.
pub fn at_stake(board: &Board, square: Square) -> i32 {
    let Some(target) = board.piece_at(square).filter(|piece| piece.role != Role::King) else {
        return 0;
    };
    let takers = board.attacks_to(square, !target.color, board.occupied()).into_iter();
    let gains = takers.filter_map(|from| {
        let after = after_capture(board, from, square)?;
        Some(material::value(target.role) - at_stake(&after, square))
    });
    gains.fold(0, i32::max)
}

/// Whether the piece on a square can be won.
pub fn hangs(board: &Board, square: Square) -> bool {
    at_stake(board, square) > 0
}

/// A side's pieces and pawns that can be won, dearest first.
pub fn hanging(board: &Board, side: Color) -> Vec<Placed> {
    let mut pieces = tactics::dearest_first(board, board.by_color(side), side);
    pieces.retain(|piece| hangs(board, piece.square));
    pieces
}

/// `None` if the capture would put the taker's king under a new attack. A check that is on the
/// board already is left aside, as it will have been answered by then.
fn after_capture(board: &Board, from: Square, to: Square) -> Option<Board> {
    let mut after = board.clone();
    let taker = after.remove_piece_at(from)?;
    after.set_piece_at(to, taker);
    let checkers = |board: &Board| {
        let king = board.king_of(taker.color);
        king.map_or(Bitboard::EMPTY, |king| board.attacks_to(king, !taker.color, board.occupied()))
    };
    let allowed = if taker.role == Role::King { Bitboard::EMPTY } else { checkers(board) };
    checkers(&after).is_subset(allowed).then_some(after)
}

/// The piece that the one on `by` would attack if the one on `front` stepped aside.
pub fn behind(board: &Board, by: Square, front: Square) -> Option<Placed> {
    let slider = board.piece_at(by).filter(|_| board.attacks_from(by).contains(front))?;
    let further = attacks::attacks(by, slider, board.occupied().without(front));
    Placed::on(board, (further & !board.attacks_from(by) & board.by_color(!slider.color)).first()?)
}

/// What pins the piece on a square. A piece that can take its pinner is not pinned.
pub fn pin_on(board: &Board, square: Square) -> Option<Pin> {
    let pinned = board.piece_at(square).filter(|piece| piece.role != Role::King)?;
    let attackers = board.attacks_to(square, !pinned.color, board.occupied());
    let pins =
        tactics::dearest_first(board, attackers, !pinned.color).into_iter().filter_map(|by| {
            let behind = behind(board, by.square, square)?;
            let least = material::value(pinned.role).max(material::value(by.piece.into()));
            let matters = match behind.piece.into() {
                Role::King => true,
                role => material::value(role) > least,
            };
            (matters && !board.attacks_from(square).contains(by.square))
                .then_some(Pin { by, behind })
        });
    pins.max_by_key(|pin| Role::from(pin.behind.piece))
}

/// How many squares a piece can go to that no enemy pawn guards.
pub fn room(board: &Board, square: Square) -> usize {
    let Some(side) = board.color_at(square) else { return 0 };
    let pawns = board.by_piece(Role::Pawn.of(!side));
    let open = board.attacks_from(square) & !board.by_color(side);
    open.into_iter().filter(|to| (attacks::pawn_attacks(side, *to) & pawns).is_empty()).count()
}
