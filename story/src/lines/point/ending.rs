//! Passed pawns, and the kings' part in an ending.

use plytale_chess::{
    Placed,
    passers::{self, height, outruns_king, queening_square},
    tactics,
};
use shakmaty::{Bitboard, Board, Role, Square, attacks};

use super::{Finder, Ply, is_ending, officers};
use crate::claim::Point;

pub const FINDERS: &[Finder] = &[
    runs,
    makes_passer,
    breaks_through,
    takes_passer,
    blockades,
    hunts,
    watches,
    escorts,
    opposition,
    approaches,
];

/// Among many pieces, a passed pawn counts once it has crossed the middle.
fn passers_of(ply: &Ply, side: shakmaty::Color) -> Vec<Placed> {
    let mut pawns = passers::of(ply.after, side);
    pawns.retain(|pawn| {
        is_ending(ply.after) || height(side, pawn.square) >= 5 - i32::from(pawn.square == ply.to)
    });
    pawns
}

fn was_passed(ply: &Ply, pawn: Placed) -> bool {
    let origin = if pawn.square == ply.to { ply.from } else { pawn.square };
    passers::of(ply.before, ply.side).iter().any(|old| old.square == origin)
}

fn runs(ply: &Ply) -> Option<Point> {
    let pawn = passers_of(ply, ply.side).into_iter().find(|pawn| pawn.square == ply.to)?;
    let outruns =
        officers(ply.after, !ply.side).is_empty() && outruns_king(ply.after, ply.to, !ply.side);
    (outruns || was_passed(ply, pawn) && ply.stays()).then_some(Point::Runs { outruns })
}

fn makes_passer(ply: &Ply) -> Option<Point> {
    let pawn = passers_of(ply, ply.side).into_iter().find(|pawn| !was_passed(ply, *pawn))?;
    ply.stays().then_some(Point::MakesPasser { pawn })
}

fn breaks_through(ply: &Ply) -> Option<Point> {
    let is_push = ply.role() == Role::Pawn && !ply.played.is_capture() && is_ending(ply.after);
    let theirs = ply.after.by_piece(Role::Pawn.of(!ply.side));
    let other = (ply.after.attacks_from(ply.to) & theirs).single_square().filter(|_| is_push)?;
    let count = |board: &Board| passers::of(board, ply.side).len();
    let mut traded = ply.after.clone();
    traded.discard_piece_at(other);
    let is_passed_if_it_takes = count(&traded) > count(ply.before);
    traded.discard_piece_at(ply.to);
    (is_passed_if_it_takes && count(&traded) > count(ply.before)).then_some(Point::BreaksThrough)
}

fn ahead(side: shakmaty::Color, pawn: Square) -> Option<Square> {
    pawn.offset(side.fold_wb(8, -8))
}

fn takes_passer(ply: &Ply) -> Option<Point> {
    let is_taken = |pawn: &Placed| pawn.square == ply.to && height(!ply.side, pawn.square) >= 5;
    let pawn = passers::of(ply.before, !ply.side).into_iter().find(is_taken)?;
    Some(Point::TakesPasser { pawn })
}

fn blockades(ply: &Ply) -> Option<Point> {
    let is_blocked = |pawn: &Placed| ahead(!ply.side, pawn.square) == Some(ply.to);
    let pawn = passers_of(ply, !ply.side).into_iter().find(is_blocked)?;
    ply.stays().then_some(Point::Blockades { pawn })
}

fn hunts(ply: &Ply) -> Option<Point> {
    let is_hunted = |pawn: &Placed| {
        let falls = ply.line.moves().skip(ply.number + 1).step_by(2).take(6).any(|next| {
            next.capture() == Some(Role::Pawn) && next.to().file() == pawn.square.file()
        });
        ply.newly_seen().contains(pawn.square) && (falls || height(!ply.side, pawn.square) >= 6)
    };
    let pawn = passers_of(ply, !ply.side).into_iter().find(is_hunted)?;
    ply.stays().then_some(Point::HuntsPasser { pawn })
}

fn watches(ply: &Ply) -> Option<Point> {
    let is_watched = |pawn: &Placed| {
        let goal = queening_square(!ply.side, pawn.square);
        let path = attacks::between(pawn.square, goal).with(goal);
        let had = (ply.before.attacks_from(ply.from).with(ply.from) & path).any();
        let is_held = officers(ply.after, ply.side).into_iter().any(|own| path.contains(own));
        let is_far = height(!ply.side, pawn.square) >= 4;
        match ply.role() {
            Role::King => {
                ply.to.distance(goal) < ply.from.distance(goal)
                    && ply.to.distance(pawn.square) <= ply.from.distance(pawn.square)
                    && is_ending(ply.after)
                    && (is_far || officers(ply.after, ply.side).is_empty())
                    && !is_held
                    && (!outruns_king(ply.after, pawn.square, !ply.side)
                        || officers(ply.after, ply.side).any())
            }
            _ => is_far && !had && (ply.after.attacks_from(ply.to) & path).any(),
        }
    };
    let pawns = passers_of(ply, !ply.side);
    let furthest = pawns.iter().map(|pawn| height(!ply.side, pawn.square)).max()?;
    let mut pawns = pawns.into_iter().filter(|pawn| height(!ply.side, pawn.square) + 1 >= furthest);
    let pawn = pawns.find(is_watched)?;
    (ply.stays() && !ply.played.is_capture()).then_some(Point::Watches { pawn })
}

fn escorts(ply: &Ply) -> Option<Point> {
    let is_helped = |pawn: &Placed| {
        let near = Bitboard::from(pawn.square) | Bitboard::from_iter(ahead(ply.side, pawn.square));
        let goes_on = height(ply.side, pawn.square) >= 6
            || ply.follow_ups().any(|next| next.from() == Some(pawn.square));
        pawn.square != ply.to && goes_on && (ply.newly_seen() & near).any()
    };
    let pawn = passers_of(ply, ply.side).into_iter().find(is_helped)?;
    ply.stays().then_some(Point::Escorts { pawn })
}

fn opposition(ply: &Ply) -> Option<Point> {
    let king = ply.enemy_king().filter(|_| ply.role() == Role::King)?;
    let is_facing = king.distance(ply.to) == 2
        && (king.file() == ply.to.file() || king.rank() == ply.to.rank());
    let only_pawns = ply.after.occupied() == ply.after.pawns() | ply.after.kings();
    (is_facing && only_pawns && !ply.played.is_capture()).then_some(Point::Opposition)
}

/// The line must show that the king gets there.
fn approaches(ply: &Ply) -> Option<Point> {
    let is_king_walk = ply.role() == Role::King && is_ending(ply.after) && !ply.played.is_capture();
    let later = || ply.line.moves().skip(ply.number + 1).step_by(2).take(6);
    let walk = || later().filter(|next| next.role() == Role::King).map(|next| next.to());
    let pawns = ply.after.by_piece(Role::Pawn.of(!ply.side));
    let mut nearer = tactics::dearest_first(ply.after, pawns, !ply.side);
    nearer.retain(|pawn| ply.to.distance(pawn.square) < ply.from.distance(pawn.square));
    let pawn = walk().find_map(|square| nearer.iter().find(|pawn| pawn.square == square))?;
    is_king_walk.then_some(Point::Approaches { pawn: *pawn })
}
