//! Going for the king.

use plytale_chess::{Line, Placed, Position, passers::height, pressure, tactics};
use shakmaty::{Bitboard, Board, CastlingSide, Color, File, Position as _, Role, attacks};

use super::{Finder, Ply, in_order, is_ending, officers};
use crate::claim::{Chance, Point, Purpose, ThreatLine};

pub const FINDERS: &[Finder] = &[
    strips,
    storms,
    stops_castling,
    bars_castling,
    aims_at,
    nears,
    steps_aside,
    guards_back_rank,
    leaves_back_rank,
];

/// A queen needs help to mate, and without one it takes a rook and two more pieces.
pub fn can_attack(board: &Board, side: Color) -> bool {
    let army = officers(board, side);
    army.count() >= if (army & board.queens()).any() { 2 } else { 3 }
        && (army & board.rooks_and_queens()).any()
}

/// A mate in one that the move threatens, or stops.
pub fn mates(ply: &Ply) -> Option<Purpose> {
    let (before, after) = (ply.line.position(ply.number - 1), ply.line.position(ply.number));
    let made = after.passed().and_then(|again| mate_in_one(&again)).filter(|_| ply.stays());
    made.map(Purpose::Threatens).or_else(|| {
        let threat = mate_in_one(&before.passed()?)?;
        // A check only puts a mate off.
        (mate_in_one(after).is_none() && !after.is_check()).then_some(Purpose::Stops(threat))
    })
}

fn mate_in_one(position: &Position) -> Option<ThreatLine> {
    let mut mates = position.chess().legal_moves();
    mates.retain(|played| {
        let mut after = position.chess().clone();
        after.play_unchecked(*played);
        after.is_checkmate()
    });
    let place = |square: shakmaty::Square| (square.file(), height(position.turn(), square));
    let first = mates.iter().min_by_key(|m| (place(m.to()), m.from().map(place)))?;
    let mut line = Line::new(position.clone());
    line.push(*first);
    Some(ThreatLine { line: line.sans(), chance: Chance::Mate { moves: 1 } })
}

fn strips(ply: &Ply) -> Option<Point> {
    let king = ply.enemy_king().filter(|_| ply.before.role_at(ply.to) == Some(Role::Pawn))?;
    let is_cover = king.file().distance(ply.to.file()) <= 1
        && (1..=2).contains(&(height(!ply.side, ply.to) - height(!ply.side, king)));
    let is_refilled = ply.is_taken() && ply.reply().is_some_and(|m| m.role() == Role::Pawn);
    let is_at_home = height(!ply.side, king) <= 2;
    let is_central = (3..=4).contains(&(ply.to.file() as u8)) && height(!ply.side, ply.to) > 2;
    (is_cover && is_at_home && !is_central && can_attack(ply.after, ply.side))
        .then_some(Point::StripsKing)
        .filter(|_| !is_refilled || ply.role() != Role::Pawn)
}

/// A pawn goes for a king on the wing, where its own king is not.
fn storms(ply: &Ply) -> Option<Point> {
    let has_queen = ply.after.by_piece(ply.side.queen()).any();
    let king = ply.enemy_king().filter(|_| has_queen && can_attack(ply.after, ply.side))?;
    let is_on_the_wing = !matches!(king.file(), File::D | File::E) && height(!ply.side, king) <= 2;
    let is_own_king_away =
        ply.after.king_of(ply.side).is_some_and(|own| own.file().distance(king.file()) >= 2);
    let is_cover = |pawn: &Placed| king.file().distance(pawn.square.file()) <= 1;
    let hits =
        ply.enemies(ply.after.attacks_from(ply.to) & ply.after.pawns()).into_iter().find(is_cover);
    let is_push = ply.role() == Role::Pawn
        && !ply.played.is_capture()
        && !matches!(ply.to.file(), File::D | File::E)
        && king.file().distance(ply.to.file()) <= 2
        && height(ply.side, ply.to) >= if hits.is_some() { 5 } else { 4 };
    (is_push && is_on_the_wing && (hits.is_some() || is_own_king_away))
        .then_some(Point::Storms { hits })
}

fn stops_castling(ply: &Ply) -> Option<Point> {
    let could = ply.line.position(ply.number).chess().castles().has_color(!ply.side);
    let reply = ply.reply().filter(|reply| reply.role() == Role::King && !reply.is_castle())?;
    (could && (ply.is_check() || reply.to() == ply.to)).then_some(Point::StopsCastling)
}

fn bars_castling(ply: &Ply) -> Option<Point> {
    let ways = |position: &Position| position.chess().castling_moves(CastlingSide::KingSide).len();
    let could = ply.line.position(ply.number - 1).passed().is_some_and(|passed| ways(&passed) > 0);
    (could
        && ways(ply.line.position(ply.number)) == 0
        && !ply.is_check()
        && ply.stays()
        && !ply.played.is_capture())
    .then_some(Point::BarsCastling)
}

fn guards_back_rank(ply: &Ply) -> Option<Point> {
    let rank = Bitboard::from_rank(ply.side.backrank());
    let heavy = |side| ply.before.rooks_and_queens() & ply.before.by_color(side);
    let is_at_home = ply.after.king_of(ply.side).is_some_and(|king| rank.contains(king));
    let is_bare = (heavy(ply.side) & rank).is_empty() && heavy(!ply.side).any();
    (ply.role() == Role::Rook && rank.contains(ply.to) && is_at_home && is_bare && ply.stays())
        .then_some(Point::GuardsBackRank)
}

fn leaves_back_rank(ply: &Ply) -> Option<Point> {
    let is_threatened = (ply.after.rooks_and_queens() & ply.after.by_color(!ply.side)).any();
    let is_free = ply.role() == Role::King && !ply.line.position(ply.number - 1).is_check();
    let is_on_the_wing = !matches!(ply.from.file(), File::D | File::E);
    (is_free
        && is_threatened
        && is_on_the_wing
        && height(ply.side, ply.from) == 1
        && height(ply.side, ply.to) == 2)
        .then_some(Point::LeavesBackRank)
        .filter(|_| !is_ending(ply.after))
}

fn aims_at(ply: &Ply) -> Option<Point> {
    let king = ply.enemy_king().filter(|_| can_attack(ply.after, ply.side) && ply.stays())?;
    let around = attacks::king_attacks(king) & !ply.after.by_color(ply.side);
    let squares = in_order(around, ply.side).into_iter().filter(|square| ply.adds_to(*square));
    let rated = squares.filter_map(|square| {
        let [attackers, defenders] =
            [ply.side, !ply.side].map(|side| pressure::bearing(ply.after, square, side).count());
        let is_used = ply.follow_ups().any(|next| next.to() == square) && square != ply.from;
        let is_weak = attackers >= 2 && attackers >= defenders;
        (is_used || is_weak).then_some(((is_used, attackers), square))
    });
    let (_, square) = rated.max_by_key(|(rating, _)| *rating)?;
    (!ply.is_check() && ply.role() != Role::King)
        .then_some(Point::AimsAt { square: crate::claim::SquareName(square) })
}

fn nears(ply: &Ply) -> Option<Point> {
    let king = ply.enemy_king().filter(|_| can_attack(ply.after, ply.side) && ply.stays())?;
    let is_closer = ply.to.distance(king) < ply.from.distance(king) && ply.to.distance(king) <= 4;
    let around = attacks::king_attacks(king);
    let bears = |from: &_| (ply.after.attacks_from(*from) & around).any();
    let has_help = officers(ply.after, ply.side).without(ply.to).into_iter().any(|o| bears(&o));
    (is_closer && ply.role() != Role::King && has_help && (ply.newly_seen() & around).any())
        .then_some(Point::NearsKing)
        .filter(|_| !ply.is_check())
}

fn steps_aside(ply: &Ply) -> Option<Point> {
    let is_quiet = ply.role() == Role::King && !ply.line.position(ply.number - 1).is_check();
    let snipers =
        |king| ply.before.attacks_to(king, !ply.side, Bitboard::EMPTY) & ply.before.sliders();
    let left = snipers(ply.from) & !snipers(ply.to);
    let is_near_miss =
        |by: &Placed| (attacks::between(by.square, ply.from) & ply.before.occupied()).count() == 1;
    let from = tactics::dearest_first(ply.after, left, !ply.side).into_iter().find(is_near_miss)?;
    is_quiet.then_some(Point::KingStepsAside { from })
}

/// A side's king has not left the centre, though the game is some moves old.
pub fn is_king_in_the_centre(position: &Position, side: Color) -> bool {
    let king = position.board().king_of(side).filter(|_| position.ply() >= 12);
    king.is_some_and(|king| matches!(king.file(), File::D | File::E) && height(side, king) <= 2)
}
