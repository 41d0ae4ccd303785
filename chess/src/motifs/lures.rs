//! Motifs of preparation: a move whose point is the one after it.

use shakmaty::{Position as _, Role, attacks};

use super::{Motif, Ply, hangs, rank_of};
use crate::material;

pub fn attraction(ply: &Ply) -> Option<Motif> {
    let (to, (reply, next)) = (ply.played.to(), ply.sequel()?);
    let board = ply.line.position(ply.number + 2).board();
    let falls = ply.line.played(ply.number + 4).is_some_and(|last| last.to() == to);
    let is_hit = reply.to() == to && board.attacks_from(next.to()).contains(to);
    let is_prize = match reply.role() {
        Role::King => true,
        Role::Queen | Role::Rook => falls,
        _ => false,
    };
    (is_hit && is_prize).then_some(Motif::Attraction { lured: ply.placed(reply.from()?)? })
}

pub fn deflection(ply: &Ply) -> Option<Motif> {
    let (reply, next) = ply.sequel()?;
    let (defender, guarded) = (ply.placed(reply.from()?)?, next.to());
    // Taking a dearer piece needs no preparation, and an even trade forces nothing.
    let needs_it =
        next.capture().map_or(next.is_promotion(), |r| rank_of(r) <= rank_of(next.role()));
    // The value is held against the role's number, from 1 to 6, as in Lichess's tagger.
    let is_offer =
        ply.played.capture().is_none_or(|r| material::value(r) < ply.played.role() as i32);
    let is_forced = reply.to() == ply.played.to() || ply.gives_check();
    (needs_it
        && is_offer
        && is_forced
        && ![reply.to(), ply.played.to()].contains(&guarded)
        && !reply.is_castle()
        && ply.after().attacks_from(defender.square).contains(guarded)
        && !ply.after_reply().attacks_from(reply.to()).contains(guarded))
    .then_some(Motif::Deflection { defender, guarded })
}

pub fn removes_defender(ply: &Ply) -> Option<Motif> {
    let ((_, next, of), to) = (ply.harvest()?, ply.played.to());
    (ply.played.is_capture()
        && !ply.played.is_en_passant()
        && !ply.line.position(ply.number - 1).is_check()
        && ply.before().attacks_from(to).contains(of.square)
        && next.from() != Some(to)
        && rank_of(of.piece) <= rank_of(next.role())
        && hangs(ply.after_reply(), of.square))
    .then_some(Motif::RemovesDefender { of })
}

pub fn interference(ply: &Ply) -> Option<Motif> {
    let (reply, _, of) = ply.harvest()?;
    let board = ply.before();
    let defenders = board.attacks_to(of.square, !ply.line.mover(), board.occupied());
    let defender = ply.placed(defenders.single_square()?)?;
    let between = attacks::between(defender.square, of.square);
    ((between.contains(ply.played.to()) || (ply.gives_check() && between.contains(reply.to())))
        && reply.from() != Some(defender.square)
        && hangs(ply.after_reply(), of.square))
    .then_some(Motif::Interference { defender, of })
}

pub fn in_between(ply: &Ply) -> Option<Motif> {
    let (reply, next, before) = ply.harvest()?;
    let owed = match ply.line.played(ply.number - 1) {
        Some(previous) => previous.is_capture().then(|| previous.to()),
        None => ply.last.map(|last| last.square),
    };
    (owed == Some(before.square)
        && ply.line.position(ply.number - 1).chess().is_legal(next)
        && !ply.after().attacks_from(reply.from()?).contains(before.square))
    .then_some(Motif::InBetween { before })
}

pub fn sacrifice(ply: &Ply) -> Option<Motif> {
    let (reply, _) = ply.sequel()?;
    let is_down = reply.is_capture() && ply.line.sum(ply.number + 2) <= -2;
    (is_down && !reply.is_promotion()).then_some(Motif::Sacrifice)
}
