//! Motifs of attack: more than one target at once, or one that cannot get away.

use shakmaty::{Board, Move, Position as _, Role, Square, attacks};

use super::{Motif, Ply, hangs, is_exposed, rank_of};
use crate::{Piece, Placed, concepts, material, tactics};

pub fn fork(ply: &Ply) -> Option<Motif> {
    let (board, to) = (ply.after(), ply.played.to());
    ply.sequel().filter(|_| ply.played.role() != Role::King && !is_exposed(board, to))?;
    let mut targets = tactics::targets(board, to);
    // An equal that hits back is being offered a trade.
    targets.retain(|target| {
        let is_dearer = rank_of(target.piece) > rank_of(ply.played.role());
        let is_free =
            hangs(board, target.square) && !board.attacks_from(target.square).contains(to);
        target.piece != Piece::Pawn && (is_dearer || is_free)
    });
    let survives = tactics::survives(ply.line.position(ply.number).chess(), to);
    Some(Motif::Fork { targets: *targets.first_chunk().filter(|_| survives)? })
}

pub fn hanging(ply: &Ply) -> Option<Motif> {
    let (to, line) = (ply.played.to(), ply.line);
    let taken = ply.played.capture().filter(|role| ply.number == 1 && *role != Role::Pawn)?;
    let is_trade = ply.last.is_some_and(|last| {
        last.square == to && last.took.is_none_or(|took| rank_of(took) >= rank_of(taken))
    });
    let is_kept = line.sum(line.len().min(3)) >= line.sum(1);
    (hangs(ply.before(), to) && !is_trade && is_kept).then_some(Motif::Hanging)
}

pub fn uncovered_check(ply: &Ply) -> Option<Motif> {
    let checkers = ply.line.position(ply.number).chess().checkers();
    match checkers.single_square() {
        None => checkers.any().then_some(Motif::DoubleCheck),
        Some(by) if by == ply.played.to() || ply.played.is_castle() => None,
        Some(by) => Some(Motif::DiscoveredCheck { by: ply.placed(by)? }),
    }
}

pub fn discovered(ply: &Ply) -> Option<Motif> {
    let (_, next, target) = ply.harvest().filter(|_| !ply.played.is_castle())?;
    let by = next.from().filter(|by| *by != ply.played.to())?;
    let was_between = attacks::between(by, target.square).contains(ply.played.from()?);
    let is_open = ply.after().attacks_from(by).contains(target.square);
    (was_between && is_open).then_some(Motif::Discovered { by: ply.placed(by)?, target })
}

pub fn skewer(ply: &Ply) -> Option<Motif> {
    let (reply, next, behind) = ply.harvest()?;
    let (by, front) = (next.from()?, ply.placed(reply.from()?)?);
    let ends_game = ply.line.position(ply.number + 2).chess().is_checkmate();
    (attacks::between(by, behind.square).contains(front.square)
        && rank_of(front.piece) > rank_of(behind.piece)
        && is_exposed(ply.after_reply(), behind.square)
        && !ends_game)
        .then_some(Motif::Skewer { front, behind })
}

pub fn trapped(ply: &Ply) -> Option<Motif> {
    let (reply, next) = ply.sequel().filter(|(_, next)| next.is_capture())?;
    let square = if reply.to() == next.to() { reply.from()? } else { next.to() };
    let chess = ply.line.position(ply.number).chess();
    let target = concepts::trapped_pieces(chess).into_iter().find(|p| p.square == square)?;
    pinner(ply.after(), square).is_none().then_some(Motif::Trapped { target })
}

/// The piece that pins the one on a square to its king.
fn pinner(board: &Board, square: Square) -> Option<Square> {
    let own = board.color_at(square)?;
    let king = board.king_of(own).filter(|king| *king != square)?;
    let hits = |occupied| board.attacks_to(king, !own, occupied);
    (hits(board.occupied().without(square)) & !hits(board.occupied())).first()
}

pub fn pin(ply: &Ply) -> Option<Motif> {
    let (board, mover) = (ply.after(), ply.line.mover());
    let king = board.king_of(!mover)?;
    let theirs = tactics::dearest_first(board, board.by_color(!mover), !mover);
    theirs.into_iter().find_map(|pinned| {
        let by = pinner(board, pinned.square)?;
        let off_line = board.attacks_from(pinned.square) & !attacks::ray(by, king);
        let is_worth_taking = |own: &Placed| {
            own.piece != Piece::King
                && (rank_of(own.piece) > rank_of(pinned.piece) || hangs(board, own.square))
        };
        let within_reach = tactics::dearest_first(board, off_line & board.by_color(mover), mover);
        let takes_part = |own: &Placed| {
            let backs = |m: Move| board.attacks_from(own.square).contains(m.to());
            let mut from_here = ply.line.moves().skip(ply.number - 1).step_by(2);
            own.square == ply.played.to()
                || from_here.any(|m| m.from() == Some(own.square) || backs(m))
        };
        let spared = within_reach.into_iter().find(|own| takes_part(own) && is_worth_taking(own));
        let is_taken_on =
            |square| ply.line.moves().skip(ply.number).any(|m| m.is_capture() && m.to() == square);
        let is_lost = rank_of(pinned.piece) > rank_of(board.role_at(by)?)
            || (hangs(board, pinned.square) && !board.attacks_from(pinned.square).contains(by));
        (spared.is_some()
            || (is_lost
                && (by == ply.played.to() || is_taken_on(pinned.square) || is_taken_on(by))))
        .then_some(Motif::Pin { pinned, spared })
    })
}

/// A piece is attacked, stays where it is to shield a dearer one, and falls.
pub fn relative_pin(ply: &Ply) -> Option<Motif> {
    let (_, next, pinned) = ply.harvest().filter(|_| !ply.gives_check())?;
    let (board, mover) = (ply.after(), ply.line.mover());
    let pays = material::after_exchange(ply.line.position(ply.number + 1).chess(), next) >= 2;
    let is_hit = board.attacks_from(ply.played.to()).contains(pinned.square);
    let dearer = board.by_color(!mover) & board.rooks_and_queens();
    let shields = |behind: &Placed| {
        let hits = |occupied| board.attacks_to(behind.square, mover, occupied);
        let hidden = hits(board.occupied().without(pinned.square)) & !hits(board.occupied());
        let by = hidden.first().and_then(|by| board.role_at(by));
        by.is_some_and(|by| rank_of(behind.piece) > rank_of(by).max(rank_of(pinned.piece)))
    };
    let behind = tactics::dearest_first(board, dearer, !mover).into_iter().find(shields)?;
    (pays && is_hit).then_some(Motif::RelativePin { pinned, behind })
}

pub fn x_ray(ply: &Ply) -> Option<Motif> {
    let earlier = |plies| ply.line.played(ply.number.checked_sub(plies)?);
    let (own, theirs, to) = (earlier(2)?, earlier(1)?, ply.played.to());
    (own.to() == to
        && theirs.to() == to
        && theirs.role() != Role::King
        && attacks::between(ply.played.from()?, to).contains(theirs.from()?))
    .then_some(Motif::XRay)
}
