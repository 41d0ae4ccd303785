//! Files, pawn breaks and better squares.

use plytale_chess::{Piece, Placed, material, passers::height, pressure, tactics};
use shakmaty::{Bitboard, Chess, File, Move, Position as _, Role, Square};

use super::{Finder, Ply, can_attack, in_order, is_ending};
use crate::claim::{Point, SquareName};

pub const FINDERS: &[Finder] = &[
    invades,
    opens_file,
    challenges,
    takes_file,
    buries,
    closes,
    king_advances,
    prepares,
    takes_centre,
    heads_for,
    frees,
    covers,
    gains_space,
    centralises,
    activates,
    supports,
];

fn invades(ply: &Ply) -> Option<Point> {
    let least = if ply.role() == Role::King { 5 } else { 6 };
    let enters = height(ply.side, ply.to) >= least && height(ply.side, ply.from) < least;
    let is_fit = match ply.role() {
        Role::Pawn | Role::Bishop => false,
        Role::King => is_ending(ply.after),
        _ => true,
    };
    (enters && is_fit && ply.stays() && !ply.played.is_capture() && !ply.is_check())
        .then_some(Point::Invades)
}

fn opens_file(ply: &Ply) -> Option<Point> {
    let file = Bitboard::from_file(ply.from.file());
    let is_open = (ply.after.by_piece(ply.side.pawn()) & file).is_empty();
    let heavy = ply.after.rooks_and_queens() & ply.after.by_color(ply.side);
    let comes =
        |next: Move| matches!(next.role(), Role::Rook | Role::Queen) && file.contains(next.to());
    let is_used = (heavy & file).any() || ply.follow_ups().any(comes);
    let at_king = ply.enemy_king().is_some_and(|king| king.file().distance(ply.from.file()) <= 1)
        && can_attack(ply.after, ply.side)
        && (ply.after.pawns() & file).is_empty();
    (ply.role() == Role::Pawn && ply.played.is_capture() && is_open && (is_used || at_king))
        .then(|| Point::OpensFile { file: ply.from.file().into(), at_king })
}

fn challenges(ply: &Ply) -> Option<Point> {
    let pawn = *ply.enemies(ply.after.attacks_from(ply.to) & ply.after.pawns()).first()?;
    (ply.role() == Role::Pawn && !ply.played.is_capture()).then_some(Point::Challenges { pawn })
}

fn takes_file(ply: &Ply) -> Option<Point> {
    let file = ply.to.file();
    let is_open = (ply.after.by_piece(ply.side.pawn()) & Bitboard::from_file(file)).is_empty();
    let sees = (ply.after.attacks_from(ply.to) & Bitboard::from_file(file)).count() >= 3;
    (ply.role() == Role::Rook && ply.from.file() != file && is_open && sees && ply.stays())
        .then(|| Point::TakesFile { file: file.into() })
}

/// One of the side's next moves is a pawn's advance or castling, which this move makes possible.
fn prepares(ply: &Ply) -> Option<Point> {
    let (before, again) =
        (ply.line.position(ply.number - 1), ply.line.position(ply.number).passed()?);
    let is_safe = |chess: &Chess, next: Move| {
        chess.is_legal(next) && material::after_exchange(chess, next) >= 0
    };
    let is_prepared = |next: &Move| {
        let is_a_plan = next.is_castle() || next.role() == Role::Pawn && !next.is_capture();
        is_a_plan
            && next.from() != Some(ply.to)
            && is_safe(again.chess(), *next)
            && !is_safe(before.chess(), *next)
    };
    let next = ply.follow_ups().find(is_prepared).filter(|_| !before.is_check())?;
    (ply.stays() && !ply.played.is_capture()).then(|| Point::Prepares { san: again.san(next) })
}

fn buries(ply: &Ply) -> Option<Point> {
    let is_buried = |bishop: &Placed| {
        let [had, has] = [ply.before, ply.after].map(|board| pressure::room(board, bishop.square));
        has <= 2 && had >= has + 3 && !pressure::hangs(ply.after, bishop.square)
    };
    let piece = ply.enemies(ply.after.bishops()).into_iter().find(is_buried)?;
    (ply.role() == Role::Pawn && ply.stays()).then_some(Point::Buries { piece })
}

fn closes(ply: &Ply) -> Option<Point> {
    let theirs = ply.after.by_piece(Role::Pawn.of(!ply.side));
    let could_trade = (ply.before.attacks_from(ply.from) & theirs).any();
    let is_clear = (ply.after.attacks_from(ply.to) & theirs).is_empty();
    let ahead = ply.to.offset(ply.side.fold_wb(8, -8));
    let is_blocked = ahead.is_some_and(|ahead| ply.after.pawns().contains(ahead));
    (ply.role() == Role::Pawn && !ply.played.is_capture() && could_trade && is_clear && is_blocked)
        .then_some(Point::Closes)
}

fn king_advances(ply: &Ply) -> Option<Point> {
    let is_forward = height(ply.side, ply.to) > height(ply.side, ply.from);
    (ply.role() == Role::King && is_forward && is_ending(ply.after) && !ply.played.is_capture())
        .then_some(Point::KingAdvances)
}

fn takes_centre(ply: &Ply) -> Option<Point> {
    let is_push = ply.role() == Role::Pawn && !ply.played.is_capture();
    (is_push && height(ply.side, ply.to) == 4 && Bitboard::CENTER.contains(ply.to))
        .then_some(Point::TakesCentre)
        .filter(|_| !is_ending(ply.after))
}

fn heads_for(ply: &Ply) -> Option<Point> {
    let next = ply.follow_ups().take(2).find(|next| next.from() == Some(ply.to))?;
    let is_forward = height(ply.side, next.to()) >= height(ply.side, ply.to);
    (ply.role() != Role::Pawn && is_forward && ply.newly_seen().contains(next.to()))
        .then_some(Point::HeadsFor { square: SquareName(next.to()) })
        .filter(|_| ply.after.role_at(next.to()).is_none() && next.to() != ply.from)
}

fn frees(ply: &Ply) -> Option<Point> {
    let is_freed = |own: &Placed| {
        pressure::room(ply.after, own.square) >= pressure::room(ply.before, own.square) + 2
    };
    let piece = ply.friends(ply.after.bishops()).into_iter().find(is_freed)?;
    (ply.role() == Role::Pawn).then_some(Point::Frees { piece })
}

/// A pawn keeps an enemy piece off a square in its own half.
fn covers(ply: &Ply) -> Option<Point> {
    let minors = ply.after.by_color(!ply.side) & (ply.after.knights() | ply.after.bishops());
    let is_wanted = |square: &Square| {
        (ply.after.attacks_to(*square, !ply.side, ply.after.occupied()) & minors).any()
    };
    let free = ply.newly_seen() & !ply.after.occupied();
    let square = in_order(free, ply.side).into_iter().find(is_wanted)?;
    (ply.role() == Role::Pawn).then_some(Point::Covers { square: SquareName(square) })
}

fn gains_space(ply: &Ply) -> Option<Point> {
    (ply.role() == Role::Pawn && height(ply.side, ply.to) >= 4 && !ply.played.is_capture())
        .then_some(Point::GainsSpace)
        .filter(|_| !is_ending(ply.after) || (File::C..=File::F).contains(&ply.to.file()))
}

fn centralises(ply: &Ply) -> Option<Point> {
    let off_centre =
        |square: Square| Bitboard::CENTER.into_iter().map(|centre| centre.distance(square)).min();
    let is_fit = match ply.role() {
        Role::King => {
            is_ending(ply.after) && height(ply.side, ply.to) >= height(ply.side, ply.from)
        }
        role => matches!(role, Role::Knight | Role::Queen) && off_centre(ply.to) <= Some(1),
    };
    (is_fit && off_centre(ply.to) < off_centre(ply.from)).then_some(Point::Centralises)
}

fn activates(ply: &Ply) -> Option<Point> {
    let is_better = pressure::room(ply.after, ply.to) >= pressure::room(ply.before, ply.from) + 2;
    let retreats =
        ply.role() != Role::Rook && height(ply.side, ply.to) < height(ply.side, ply.from).min(3);
    (!matches!(ply.role(), Role::King | Role::Pawn) && is_better && !retreats)
        .then_some(Point::Activates)
}

fn supports(ply: &Ply) -> Option<Point> {
    let mut guarded = ply.friends(Bitboard::FULL);
    guarded.retain(|own| ply.adds_to(own.square));
    let is_attacked = |own: &Placed| pressure::bearing(ply.after, own.square, !ply.side).any();
    guarded.retain(|own| {
        is_attacked(own)
            || own.piece != Piece::Pawn && !tactics::is_defended(ply.before, own.square)
    });
    guarded.sort_by_key(|own| !is_attacked(own));
    Some(Point::Supports { piece: *guarded.first()? })
}
