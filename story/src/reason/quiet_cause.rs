//! What a mistake did wrong when it left nothing hanging: a trade, a lost race, a bad square.

use plytale_chess::{
    Line, Piece, Placed,
    concepts::{Concept, Feature, Features},
    passers::{self, height, outruns_king},
    pressure, tactics,
};
use shakmaty::{Bitboard, File, Move, Position as _, Role, Square};

use super::{
    Idea, IdeaKind, cause::Slip, idea::POINT_CP, kind::OPENING_PLIES, probe::Pass,
    steps::is_forcing, trade,
};
use crate::{
    claim::{Cause, Point, Purpose},
    lines::point,
};

/// A move that is not this much better than passing was of no use, in centipawns.
const USEFUL_CP: i32 = 50;

/// Beside a chance that it missed, a move needs a word only if it spoiled something.
pub fn of_missed_chance(
    slip: &Slip,
    idea: &Idea,
    passed: Option<&Pass>,
    chance: IdeaKind,
) -> Option<Cause> {
    let traded = || trade::made(slip).filter(|cause| *cause != Cause::ReleasesTension);
    (leaves_square(slip).or_else(traded))
        .or_else(|| weakens(slip).filter(|_| !chance.is_concrete()))
        .or_else(|| trade::allowed(slip, idea).filter(|_| !chance.is_concrete()))
        .or_else(|| shuts_in(slip))
        .or_else(|| shuts_in_a_rook(slip).filter(|_| !chance.is_concrete()))
        .or_else(|| {
            of_the_king(slip, idea, passed)
                .filter(|_| !chance.is_concrete() || idea.theme == IdeaKind::Attack)
        })
        .or_else(|| empty_threat(slip, idea))
        .or_else(|| of_position(slip, idea, passed).filter(|_| !chance.is_concrete()))
}

pub fn of_tactic(slip: &Slip, idea: &Idea) -> Option<Cause> {
    let mates = idea.theme == IdeaKind::Mate;
    (leaves_square(slip).or_else(|| unblocks(slip, idea)))
        .or_else(|| loosens(slip).filter(|_| mates))
        .or_else(|| walks_out(slip).filter(|_| mates || checks(idea)))
        .or_else(|| weakens(slip).filter(|_| idea.weight <= POINT_CP))
        .or_else(|| grabs_pawn(slip))
}

pub fn of_trade_or_race(slip: &Slip, idea: &Idea) -> Option<Cause> {
    (leaves_square(slip).or_else(|| trade::enters_pawn_ending(slip)))
        .or_else(|| weakens(slip))
        .or_else(|| trade::made(slip))
        .or_else(|| unblocks(slip, idea))
        .or_else(|| trade::allowed(slip, idea))
}

fn is_no_use(passed: Option<&Pass>) -> bool {
    passed.is_some_and(|passed| passed.harm >= -USEFUL_CP)
}

/// The move puts its own king in the way of what follows.
pub fn of_the_king(slip: &Slip, idea: &Idea, passed: Option<&Pass>) -> Option<Cause> {
    let king =
        slip.after.king_of(slip.side).filter(|_| point::can_attack(slip.after, !slip.side))?;
    let is_near = |played: &Move| played.to().file().distance(king.file()) <= 2;
    let near: Vec<Move> = idea.line.moves().step_by(2).take(3).filter(is_near).collect();
    let is_push = |played: &&Move| {
        played.role() == Role::Pawn
            && !played.is_capture()
            && !matches!(played.to().file(), File::D | File::E)
            && height(!slip.side, played.to()) >= 4
    };
    let pushes = near.iter().filter(is_push).count();
    let starts_at_once =
        idea.line.prefix(idea.shown).moves().step_by(2).any(|m| is_near(&m) && is_push(&&m));
    if slip.choice.mistake.is_castle() {
        return (pushes >= 2 && starts_at_once).then_some(Cause::CastlesIntoStorm);
    }
    let is_attacked = idea.theme == IdeaKind::Attack || pushes >= 1 && near.len() >= 2;
    loosens(slip).filter(|_| is_attacked && is_no_use(passed)).or_else(|| walks_out(slip))
}

fn walks_out(slip: &Slip) -> Option<Cause> {
    let (was, is) = (height(slip.side, slip.from), height(slip.side, slip.to));
    let is_cover =
        |pawn: Square| height(slip.side, pawn) > is && pawn.file().distance(slip.to.file()) <= 1;
    let better = slip.choice.better.first()?;
    let is_avoided = better.role() != Role::King || height(slip.side, better.to()) < is;
    (slip.mover.piece == Piece::King
        && is > was.max(2)
        && is_avoided
        && point::can_attack(slip.after, !slip.side)
        && slip.after.by_piece((!slip.side).queen()).any()
        && !slip.after.by_piece(slip.side.pawn()).into_iter().any(is_cover))
    .then_some(Cause::WalksOut)
}

fn checks(idea: &Idea) -> bool {
    (1..=idea.shown).step_by(2).any(|ply| idea.line.position(ply).is_check())
}

pub fn of_position(slip: &Slip, idea: &Idea, passed: Option<&Pass>) -> Option<Cause> {
    let is_no_use = is_no_use(passed);
    gives_up_castling(slip)
        .or_else(|| releases_pin(slip))
        .or_else(|| takes_knight_square(slip))
        .or_else(|| strays(slip, idea))
        .or_else(|| empty_threat(slip, idea))
        .or_else(|| shuts_in_a_rook(slip).filter(|_| is_no_use || idea.weight < 85))
        .or_else(|| sidelines(slip).filter(|_| is_no_use))
        .or_else(|| loses_time(slip).filter(|_| is_no_use))
        .or_else(|| grabs_pawn(slip))
        .or_else(|| is_too_slow(slip, idea, passed).then_some(Cause::TooSlow))
}

/// A pawn's move doubles or isolates a pawn, which the better move does not.
fn weakens(slip: &Slip) -> Option<Cause> {
    let at_rest = |line: &Line| {
        let plies = (1..=line.len()).take_while(|ply| *ply == 1 || line.recaptures(*ply));
        Features::of(line.position(plies.last().unwrap_or(0).min(3)).chess(), slip.side)
    };
    let (played, better) = (at_rest(slip.choice.played), at_rest(&slip.choice.better.line));
    let old = Features::of(slip.choice.before().chess(), slip.side);
    let is_new = |feature: &Feature| {
        let (Concept::DoubledPawns { file } | Concept::IsolatedPawn { file }) = feature.concept
        else {
            return false;
        };
        feature.side == slip.side.into()
            && File::from(file) == slip.to.file()
            && !old.has(*feature)
            && !better.has(*feature)
    };
    let is_doubled = |feature: &Feature| matches!(feature.concept, Concept::DoubledPawns { .. });
    let feature = played.iter().filter(is_new).max_by_key(is_doubled)?;
    // A pawn that is won is worth its being doubled.
    let wins_a_pawn =
        slip.choice.played.sum(1) > slip.choice.lead_in.debt && !slip.choice.played.recaptures(2);
    (slip.mover.piece == Piece::Pawn && !wins_a_pawn).then_some(Cause::Weakens { feature })
}

fn takes_knight_square(slip: &Slip) -> Option<Cause> {
    let home = Square::from_coords(File::G, slip.side.backrank());
    let is_waiting = slip.after.piece_at(home) == Some(slip.side.knight());
    let is_its_square = slip.to.file() == File::F && height(slip.side, slip.to) == 3;
    (slip.mover.piece == Piece::Pawn
        && is_waiting
        && is_its_square
        && !slip.choice.mistake.is_capture())
    .then_some(Cause::TakesKnightSquare)
}

fn releases_pin(slip: &Slip) -> Option<Cause> {
    let better = slip.choice.better.line.position(1).board();
    let is_released = |piece: &Placed| {
        pressure::pin_on(slip.before, piece.square).is_some_and(|pin| pin.by.square == slip.from)
            && pressure::pin_on(slip.after, piece.square).is_none()
            && pressure::pin_on(better, piece.square).is_some()
            && piece.square != slip.to
            && piece.piece != Piece::Pawn
    };
    let theirs = tactics::dearest_first(slip.before, slip.before.by_color(!slip.side), !slip.side);
    theirs.into_iter().find(is_released).map(|piece| Cause::ReleasesPin { piece })
}

pub fn grabs_pawn(slip: &Slip) -> Option<Cause> {
    let (choice, to) = (slip.choice, slip.to);
    let is_an_exchange = choice.played.recaptures(2) || choice.lead_in.square == Some(to);
    let better_takes_too = choice.better.first().is_some_and(|better| better.to() == to);
    (choice.mistake.capture() == Some(Role::Pawn)
        && slip.mover.piece != Piece::Pawn
        && !is_an_exchange
        && !better_takes_too)
        .then_some(Cause::GrabsPawn)
}

/// A quiet move that is worth what a pass is, and that the other side can ignore.
fn is_too_slow(slip: &Slip, idea: &Idea, passed: Option<&Pass>) -> bool {
    let (mistake, shown) = (slip.choice.mistake, idea.line.prefix(idea.shown));
    let is_quiet = !mistake.is_capture() && !mistake.is_castle() && !slip.choice.after().is_check();
    let is_ignored = !is_forcing(&idea.line, 1) && shown.moves().all(|other| other.to() != slip.to);
    let is_a_tactic = point::of(&idea.line, 1).first().is_some_and(|point| point.interest() >= 72);
    is_quiet
        && is_ignored
        && !is_a_tactic
        && !pressure::hangs(slip.before, slip.from)
        && passed.is_some_and(|passed| passed.harm.abs() <= USEFUL_CP)
}

fn leaves_square(slip: &Slip) -> Option<Cause> {
    let has_no_help = point::officers(slip.after, slip.side).is_empty();
    let is_let_go = |pawn: &Placed| {
        outruns_king(slip.after, pawn.square, !slip.side)
            && !outruns_king(slip.before, pawn.square, slip.side)
    };
    let pawn = passers::of(slip.after, !slip.side).into_iter().find(is_let_go)?;
    (slip.mover.piece == Piece::King && has_no_help).then_some(Cause::LeavesSquare { pawn })
}

fn unblocks(slip: &Slip, idea: &Idea) -> Option<Cause> {
    let runs = |pawn: &Placed| {
        let mut own =
            idea.line.prefix(idea.shown).moves().step_by(2).collect::<Vec<_>>().into_iter();
        pawn.square.offset(slip.side.fold_wb(-8, 8)) == Some(slip.from)
            && own.any(|played| played.from() == Some(pawn.square))
    };
    Some(Cause::Unblocks { pawn: passers::of(slip.after, !slip.side).into_iter().find(runs)? })
}

/// In an ending, a piece moves away from the pawn that then runs or falls.
fn strays(slip: &Slip, idea: &Idea) -> Option<Cause> {
    let is_slow =
        matches!(slip.mover.piece, Piece::King | Piece::Knight) && point::is_ending(slip.after);
    let points = (1..=idea.shown)
        .step_by(2)
        .flat_map(|ply| point::of(&idea.line, ply).into_iter().map(move |purpose| (ply, purpose)));
    let mut pawns = points.filter_map(|(ply, purpose)| match purpose {
        Purpose::Point(Point::Approaches { pawn }) => Placed::on(slip.after, pawn.square),
        Purpose::Point(Point::Runs { .. } | Point::MakesPasser { .. }) => {
            Placed::on(slip.after, idea.line.played(ply)?.from()?)
        }
        _ => None,
    });
    let pawn = pawns.find(|pawn| pawn.piece == Piece::Pawn)?;
    (is_slow && slip.to.distance(pawn.square) > slip.from.distance(pawn.square))
        .then_some(Cause::Strays { pawn })
}

fn loosens(slip: &Slip) -> Option<Cause> {
    let king = slip.before.king_of(slip.side).filter(|king| height(slip.side, *king) <= 2)?;
    let is_cover = king.file().distance(slip.from.file()) <= 1
        && (1..=2).contains(&(height(slip.side, slip.from) - height(slip.side, king)));
    let is_central = matches!(slip.from.file(), File::D | File::E);
    (slip.mover.piece == Piece::Pawn && is_cover && !is_central).then_some(Cause::Loosens)
}

fn gives_up_castling(slip: &Slip) -> Option<Cause> {
    let could = slip.choice.before().chess().castles().has_color(slip.side);
    let better_can =
        slip.choice.better.first().is_some_and(|m| m.role() != Role::King || m.is_castle());
    (could && better_can && slip.moved().is_some_and(|moved| moved.piece == Piece::King))
        .then_some(Cause::GivesUpCastling)
        .filter(|_| point::can_attack(slip.after, !slip.side))
}

pub fn shuts_in(slip: &Slip) -> Option<Cause> {
    let moved = slip.moved().filter(|_| !slip.choice.mistake.is_capture())?;
    let behind = slip.to.offset(slip.side.fold_wb(-8, 8)).filter(|square| {
        let bishops =
            slip.after.by_piece(slip.side.bishop()) & Bitboard::from_rank(slip.side.backrank());
        slip.after.piece_at(*square) == Some(slip.side.pawn())
            && height(slip.side, *square) == 2
            && matches!(square.file(), File::D | File::E)
            && bishops
                .into_iter()
                .any(|bishop| bishop.distance(*square) == 1 && bishop.file() != square.file())
    });
    let bishops = slip.after.by_piece(slip.side.bishop()).without(slip.to);
    let is_shut_in = |own: &Placed| {
        let [had, has] = [slip.before, slip.after].map(|board| pressure::room(board, own.square));
        has <= 2 && had >= has + 3 && height(slip.side, own.square) <= 2
    };
    let shut =
        || tactics::dearest_first(slip.after, bishops, slip.side).into_iter().find(is_shut_in);
    let blocked = behind
        .and_then(|square| Placed::on(slip.after, square))
        .filter(|_| moved.piece != Piece::Pawn);
    blocked.or_else(shut).map(|piece| Cause::ShutsIn { piece })
}

fn shuts_in_a_rook(slip: &Slip) -> Option<Cause> {
    let is_shut_in = |own: &Placed| {
        let [had, has] = [slip.before, slip.after].map(|board| pressure::room(board, own.square));
        has <= 1 && had >= has + 3
    };
    let rooks = slip.after.by_piece(slip.side.rook()).without(slip.to);
    let piece =
        tactics::dearest_first(slip.after, rooks, slip.side).into_iter().find(is_shut_in)?;
    slip.moved().filter(|moved| moved.piece != Piece::Rook).map(|_| Cause::ShutsIn { piece })
}

pub fn sidelines(slip: &Slip) -> Option<Cause> {
    let piece = slip.moved().filter(|moved| !matches!(moved.piece, Piece::King | Piece::Pawn))?;
    let (had, has) = (pressure::room(slip.before, slip.from), pressure::room(slip.after, slip.to));
    let is_out_of_the_way = height(slip.side, slip.to) < height(slip.side, slip.from)
        || matches!(slip.to.file(), File::A | File::H);
    (is_out_of_the_way
        && height(slip.side, slip.to) < 7
        && 3 * has <= 2 * had
        && has < had
        && !slip.choice.mistake.is_capture())
    .then_some(Cause::Sidelines { piece })
}

fn loses_time(slip: &Slip) -> Option<Cause> {
    let minors = slip.after.by_color(slip.side) & (slip.after.knights() | slip.after.bishops());
    let undeveloped = (minors & Bitboard::from_rank(slip.side.backrank())).count() as u8;
    let is_idle = match slip.mover.piece {
        Piece::Pawn => matches!(slip.from.file(), File::A | File::H),
        Piece::King => false,
        _ => height(slip.side, slip.from) > 1 && !pressure::hangs(slip.before, slip.from),
    };
    let is_quiet = !slip.choice.mistake.is_capture() && !slip.choice.after().is_check();
    (is_idle && is_quiet && undeveloped >= 2 && slip.choice.before().ply() <= OPENING_PLIES)
        .then_some(Cause::LosesTime { undeveloped })
}

/// A check or an attack that the reply simply steps away from.
fn empty_threat(slip: &Slip, idea: &Idea) -> Option<Cause> {
    let reply = idea
        .line
        .played(1)
        .filter(|_| !slip.choice.mistake.is_capture() && idea.theme != IdeaKind::Draw)?;
    let target =
        Placed::on(slip.after, reply.from()?).filter(|target| target.piece != Piece::Pawn)?;
    let is_hit = slip.moved().is_some() && slip.after.attacks_from(slip.to).contains(target.square);
    let is_new = !pressure::hangs(slip.before, target.square);
    let is_threatened = target.piece == Piece::King || pressure::hangs(slip.after, target.square);
    // When the better move checks too, the check is not the fault.
    let both_check = target.piece == Piece::King && slip.choice.better.line.position(1).is_check();
    (!both_check && is_hit && is_new && is_threatened && !reply.is_capture())
        .then_some(Cause::EmptyThreat { target })
}
