//! The claims about tactics and threats.

use plytale_chess::{Placed, motifs::Motif};
use shakmaty::{Board, Chess, EnPassantMode, Position as _, Square, attacks::between, fen::Fen};

use super::{
    Past,
    board::{Replay, attackers, is_threatened, swap, threatens},
    concept::pinners,
    headline::is_chance,
};
use crate::claim::ThreatLine;

fn stands(board: &Board, placed: Placed) -> bool {
    board.role_at(placed.square) == Some(placed.piece.into())
}

fn is_undefended(board: &Board, square: Square) -> bool {
    board.color_at(square).is_some_and(|own| attackers(board, square, own).is_empty())
}

pub fn motif(motif: Motif, ply: usize, replay: &Replay, past: &Past) -> bool {
    let (played, reply, next) =
        (replay.moves[ply - 1], replay.moves.get(ply), replay.moves.get(ply + 1));
    let (before, after) = (replay.positions[ply - 1].board(), &replay.positions[ply]);
    let (board, then) = (after.board(), replay.positions[replay.len().min(ply + 1)].board());
    let Some(king) = board.king_of(after.turn()) else { return false };
    let falls = |piece: Placed| {
        stands(board, piece) && next.is_some_and(|m| m.is_capture() && m.to() == piece.square)
    };
    let replies = |piece: Placed| {
        stands(board, piece) && reply.is_some_and(|m| m.from() == Some(piece.square))
    };
    let is_own = |square: &Square| after.us().contains(*square);
    let mut around = Square::ALL.into_iter().filter(|square| square.distance(king) == 1);
    match motif {
        Motif::Fork { targets } => is_fork(&targets, played.to(), after),
        Motif::Hanging => played.is_capture() && is_undefended(before, played.to()),
        Motif::Pin { pinned, spared } => {
            let is_spared = |piece: Placed| {
                stands(board, piece)
                    && board.attacks_from(pinned.square).contains(piece.square)
                    && after
                        .legal_moves()
                        .iter()
                        .all(|m| (m.from(), m.to()) != (Some(pinned.square), piece.square))
            };
            stands(board, pinned)
                && pinners(board, pinned.square, king).count() > 0
                && spared.is_none_or(is_spared)
        }
        Motif::RelativePin { pinned, behind } => {
            falls(pinned)
                && stands(board, behind)
                && pinners(board, pinned.square, behind.square).count() > 0
        }
        Motif::Skewer { front, behind } => {
            replies(front)
                && falls(behind)
                && pinners(board, front.square, behind.square).count() > 0
        }
        Motif::Discovered { by, target } => {
            let sees = |board: &Board| {
                stands(board, by) && board.attacks_from(by.square).contains(target.square)
            };
            falls(target) && sees(board) && !sees(before)
        }
        Motif::DiscoveredCheck { by } => {
            stands(board, by) && by.square != played.to() && after.checkers().contains(by.square)
        }
        Motif::DoubleCheck => after.checkers().count() > 1,
        Motif::Trapped { target } => is_trapped(after, target),
        Motif::RemovesDefender { of } => {
            played.is_capture() && falls(of) && before.attacks_from(played.to()).contains(of.square)
        }
        Motif::Deflection { defender, guarded } => {
            replies(defender)
                && board.attacks_from(defender.square).contains(guarded)
                && reply.is_some_and(|m| !then.attacks_from(m.to()).contains(guarded))
                && next.is_some_and(|m| m.to() == guarded)
        }
        Motif::Attraction { lured } => {
            replies(lured) && reply.is_some_and(|m| m.to() == played.to())
        }
        Motif::Interference { defender, of } => {
            let defends = |board: &Board| board.attacks_from(defender.square).contains(of.square);
            falls(of) && stands(then, defender) && defends(before) && !defends(then)
        }
        Motif::XRay => {
            let taken = ply
                .checked_sub(2)
                .map(|index| replay.moves[index])
                .filter(|m| m.to() == played.to());
            taken
                .and_then(|m| m.from())
                .zip(played.from())
                .is_some_and(|(through, from)| between(from, played.to()).contains(through))
        }
        Motif::InBetween { before: owed } => {
            let previous = ply.checked_sub(2).map(|index| replay.moves[index]);
            falls(owed)
                && previous.map_or(past.last_capture, |m| m.is_capture().then(|| m.to()))
                    == Some(owed.square)
        }
        Motif::BackRankMate => {
            let home = after.turn().backrank();
            after.is_checkmate()
                && king.rank() == home
                && around.all(|s| s.rank() == home || is_own(&s))
        }
        Motif::SmotheredMate => after.is_checkmate() && around.all(|square| is_own(&square)),
        // These are told as purposes of their own.
        Motif::Sacrifice | Motif::Promotion | Motif::UnderPromotion => false,
    }
}

pub fn is_fork(targets: &[Placed], from: Square, chess: &Chess) -> bool {
    let mut takers = chess.capture_moves().into_iter().filter(|reply| reply.to() == from);
    // A piece that is pinned to its king threatens only along the pin.
    let board = chess.board();
    let can_take = |target: &Placed| {
        let Some(king) = board.king_of(!chess.turn()).filter(|king| *king != from) else {
            return true;
        };
        let pins = board.attacks_to(
            king,
            chess.turn(),
            board.occupied().without(from).with(target.square),
        );
        target.piece == plytale_chess::Piece::King || pins.without(target.square).is_empty()
    };
    targets.len() >= 2
        && targets.iter().all(can_take)
        && targets
            .iter()
            .all(|t| stands(chess.board(), *t) && threatens(chess.board(), from, t.square))
        && takers.all(|reply| swap(chess, reply) < 0)
}

pub fn is_trapped(chess: &Chess, piece: Placed) -> bool {
    let mut flights = chess.legal_moves().into_iter().filter(|m| m.from() == Some(piece.square));
    stands(chess.board(), piece)
        && chess.us().contains(piece.square)
        && is_threatened(chess.board(), piece.square)
        && flights.all(|m| swap(chess, m) < 0)
}

/// It can be carried out if the side to move passes.
pub fn is_a_threat(threat: &ThreatLine, chess: &Chess) -> bool {
    let fen =
        chess.clone().swap_turn().map(|passed| Fen::from_position(&passed, EnPassantMode::Legal));
    let line = fen.ok().and_then(|fen| Replay::new(&fen.to_string(), &threat.line).ok());
    line.is_some_and(|line| is_chance(&threat.chance, &line))
}
