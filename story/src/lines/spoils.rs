//! A line's sum in pieces.

use plytale_chess::{Line, Piece};

use crate::claim::Spoils;

pub fn spoils(line: &Line) -> Spoils {
    let mut spoils = Spoils::default();
    let Spoils { won, given, promoted, conceded } = &mut spoils;
    for (played, own) in line.moves().zip([true, false].into_iter().cycle()) {
        if own { &mut *won } else { &mut *given }.extend(played.capture().map(Piece::from));
        if own { &mut *promoted } else { &mut *conceded }
            .extend(played.promotion().map(Piece::from));
    }
    // A new queen that is taken was a pawn lost.
    for (made, lost) in [(&mut *promoted, &mut *given), (&mut *conceded, &mut *won)] {
        let pawns = cancel(made, lost);
        lost.extend(std::iter::repeat_n(Piece::Pawn, pawns));
    }
    cancel(won, given);
    cancel(promoted, conceded);
    spoils
}

/// Removes the pieces that both lists have, and counts them.
fn cancel(ours: &mut Vec<Piece>, theirs: &mut Vec<Piece>) -> usize {
    let before = ours.len();
    ours.retain(|piece| {
        theirs.iter().position(|p| p == piece).map(|at| theirs.remove(at)).is_none()
    });
    before - ours.len()
}
