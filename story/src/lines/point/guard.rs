//! Looking after one's own pieces.

use plytale_chess::{Piece, Placed, pressure};
use shakmaty::{Bitboard, Board, Role, attacks};

use super::{Finder, Ply};
use crate::{claim::Point, lines::purpose::is_taken};

pub const FINDERS: &[Finder] = &[defends, shields, unpins, avoids_trade, leaves];

/// The men that could be won before the move, and are safe after it.
fn rescued(ply: &Ply) -> impl Iterator<Item = Placed> {
    ply.friends(Bitboard::FULL).into_iter().filter(|own| {
        pressure::hangs(ply.before, own.square) && !pressure::hangs(ply.after, own.square)
    })
}

fn defends(ply: &Ply) -> Option<Point> {
    let piece = rescued(ply).find(|own| ply.adds_to(own.square))?;
    (!ply.played.is_capture()).then_some(Point::Defends { piece })
}

fn shields(ply: &Ply) -> Option<Point> {
    let is_shielded = |own: &Placed| {
        let attackers = ply.before.attacks_to(own.square, !ply.side, ply.before.occupied());
        attackers.into_iter().any(|by| attacks::between(by, own.square).contains(ply.to))
    };
    Some(Point::Shields { piece: rescued(ply).find(is_shielded)? })
}

fn unpins(ply: &Ply) -> Option<Point> {
    let is_freed = |own: &Placed| {
        (own.piece != Piece::Pawn
            || (ply.after.attacks_from(own.square) & ply.after.by_color(!ply.side)).any())
            && pressure::pin_on(ply.before, own.square).is_some()
            && pressure::pin_on(ply.after, own.square).is_none()
    };
    let piece = ply.friends(Bitboard::FULL).into_iter().find(is_freed)?;
    (!ply.played.is_capture()).then_some(Point::Unpins { piece })
}

fn avoids_trade(ply: &Ply) -> Option<Point> {
    let is_hit = |board: &Board, square| {
        (board.attacks_to(square, !ply.side, board.occupied()) & board.knights()).any()
    };
    let is_safe = !pressure::hangs(ply.before, ply.from) && !ply.played.is_capture() && ply.stays();
    (ply.role() == Role::Bishop
        && is_safe
        && is_hit(ply.before, ply.from)
        && !is_hit(ply.after, ply.to))
    .then_some(Point::AvoidsTrade)
}

fn leaves(ply: &Ply) -> Option<Point> {
    let falls = |own: &Placed| is_taken(ply.line, ply.number, own.square);
    let piece = ply.friends(Bitboard::FULL).into_iter().find(falls)?;
    pressure::hangs(ply.after, piece.square).then_some(Point::Leaves { piece })
}
