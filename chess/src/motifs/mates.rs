//! Mates that have a name.

use shakmaty::{Bitboard, Position as _, attacks};

use super::{Motif, Ply};

pub fn pattern(ply: &Ply) -> Option<Motif> {
    let chess = Some(ply.line.position(ply.number).chess()).filter(|c| c.is_checkmate())?;
    let (board, side) = (chess.board(), chess.turn());
    let (around, home) =
        (attacks::king_attacks(board.king_of(side)?), Bitboard::from_rank(side.backrank()));
    let is_unattacked = |square| board.attacks_to(square, !side, board.occupied()).is_empty();
    let front = around & !home;
    if (chess.checkers() & board.knights()).any() && around.is_subset(chess.us()) {
        Some(Motif::SmotheredMate)
    } else {
        ((board.kings() & chess.us() & home).any()
            && (chess.checkers() & home).any()
            && front.is_subset(chess.us())
            && front.into_iter().all(is_unattacked))
        .then_some(Motif::BackRankMate)
    }
}
