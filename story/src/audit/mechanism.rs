//! The claims about how a mistake came about, how a move meets a threat, and why a natural move fails.

use plytale_chess::{Piece, Placed};
use shakmaty::{
    Board, Color, File, Move, Position as _, Role, Square, attacks::between, san::SanPlus,
};

use super::{
    Checked, Past,
    board::{
        Replay, attackers, fen, height, is_passed, loot, mobility, queue, stands, way,
        wins_the_race, worth,
    },
    headline::{accounts_for, is_chance},
    point::{self, is_count, is_unpinned},
    tactic::menace,
};
use crate::{
    claim::{Cause, Defence, LastMove, Refuted},
    format::Scene,
};

pub fn cause(cause: &Cause, replay: &Replay, past: &Past) -> Checked<bool> {
    let Some((mistake, reply)) = past.game.played(past.game.len()).zip(replay.moves.first()) else {
        return Ok(false);
    };
    let before = past.game.position(past.game.len() - 1).chess();
    let (old, new, us) = (before.board(), replay.positions[0].board(), before.turn());
    let (Some(from), Some(king)) = (mistake.from(), new.king_of(us)) else { return Ok(false) };
    let (to, role) = (mistake.to(), mistake.role());
    let (theirs, ours) = (|p: &Placed| stands(new, *p, !us), |p: &Placed| stands(new, *p, us));
    let hangs = |p: &Placed| ours(p) && loot(new, p.square) > 0;
    let sees = |p: &Placed, square: Square| queue(new, square, !us).contains(p.square) && theirs(p);
    let left = |guard: &Placed, square: Square| {
        guard.square == from
            && stands(old, *guard, us)
            && queue(old, square, us).contains(from)
            && !new.attacks_from(to).contains(square)
    };
    let is_used =
        |square: Square| replay.moves.iter().step_by(2).any(|played| played.to() == square);
    Ok(match cause {
        Cause::IgnoresThreat(threat) => {
            let first = threat.line.first().and_then(|san| san.parse::<SanPlus>().ok());
            let is_it = |first: SanPlus| {
                first.san.to_move(&replay.positions[0]).is_ok_and(|m| m == *reply)
                    || lands(&first, *reply)
            };
            menace(threat, before) && first.is_some_and(is_it)
        }
        Cause::Unguards { guard, square } => left(guard, *square) && is_used(*square),
        Cause::LeavesLoose(piece) => {
            ours(piece)
                && worth(piece.piece.into()) > 1
                && attackers(new, piece.square, us).is_empty()
        }
        Cause::LeavesHanging { piece, count, since } => {
            hangs(piece)
                && loot(old, piece.square) > 0
                && is_count(*count, new, piece.square, us)
                && since.as_ref().is_none_or(|last| made_the_threat(last, *piece, past))
        }
        Cause::SavesOne { saved, left } => {
            role == Role::from(*saved) && loot(old, from) > 0 && loot(new, to) == 0 && hangs(left)
        }
        Cause::StepsIntoCapture { piece, by, count } => {
            piece.square == to && hangs(piece) && sees(by, to) && is_count(*count, new, to, us)
        }
        Cause::TakesGuarded { took, by, count } => {
            took.square == to
                && stands(old, *took, !us)
                && sees(by, to)
                && is_count(*count, new, to, us)
        }
        Cause::Abandons { guard, piece } => left(guard, piece.square) && hangs(piece),
        Cause::Opens { by, square, exposed } => {
            sees(by, square.0)
                && between(by.square, square.0).contains(from)
                && new.role_at(square.0) == exposed.map(Role::from)
        }
        Cause::CutsOff { guard, square } => {
            ours(guard)
                && old.attacks_from(guard.square).contains(square.0)
                && between(guard.square, square.0).contains(to)
        }
        Cause::WalksInto { piece } => {
            let is_lined_up = |chess: &shakmaty::Chess| {
                let board = chess.board();
                board.attacks_to(to, !us, board.occupied() & !board.by_color(us)).any()
            };
            piece.square == to && ours(piece) && replay.positions.iter().skip(1).any(is_lined_up)
        }
        Cause::TakesFlight { square } => {
            let end = replay.end();
            square.0 == to
                && end.is_checkmate()
                && end.board().king_of(us).is_some_and(|king| king.distance(to) == 1)
        }
        Cause::Loosens => {
            role == Role::Pawn && king.file().distance(from.file()) <= 1 && king.distance(from) <= 2
        }
        Cause::OpensFile { file } => {
            let is_on_it = |square: Square| square.file() == File::from(*file);
            role == Role::Pawn
                && is_on_it(from)
                && !new.by_piece(us.pawn()).into_iter().any(is_on_it)
        }
        Cause::EntersPawnEnding => {
            let has_pieces = |board: &Board| board.occupied() != board.pawns() | board.kings();
            mistake.is_capture()
                && has_pieces(old)
                && replay.positions.iter().take(2).any(|chess| !has_pieces(chess.board()))
        }
        Cause::Trades { line, spoils } => {
            let run = Replay::new(&fen(before), line)?;
            run.moves.first() == Some(&mistake) && accounts_for(spoils, &run)
        }
        Cause::TradesOff { gives, takes } => is_traded(mistake, *gives, *takes, replay),
        Cause::ReleasesTension => is_traded(mistake, Piece::Pawn, Piece::Pawn, replay),
        Cause::ShutsIn { piece } if piece.piece == Piece::Pawn => {
            ours(piece) && way(piece.square, us).first() == Some(&to)
        }
        Cause::ShutsIn { piece } => {
            ours(piece) && mobility(new, piece.square) < mobility(old, piece.square).min(2)
        }
        Cause::Sidelines { piece } => {
            let is_aside =
                height(us, to) < height(us, from) || matches!(to.file(), File::A | File::H);
            piece.square == to && ours(piece) && is_aside && mobility(new, to) < mobility(old, from)
        }
        Cause::LosesTime { undeveloped } => {
            let is_at_home = |(square, piece): &(Square, shakmaty::Piece)| {
                piece.color == us && worth(piece.role) == 3 && height(us, *square) == 1
            };
            new.iter().filter(is_at_home).count() == usize::from(*undeveloped)
        }
        Cause::LeavesSquare { pawn } => {
            is_passed(new, *pawn, !us)
                && wins_the_race(new, pawn.square, !us)
                && !wins_the_race(old, pawn.square, us)
        }
        Cause::Strays { pawn } => {
            new.role_at(pawn.square) == Some(Role::Pawn)
                && to.distance(pawn.square) > from.distance(pawn.square)
        }
        Cause::Unblocks { pawn } => {
            is_passed(new, *pawn, !us) && way(pawn.square, !us).first() == Some(&from)
        }
        Cause::GivesUpCastling => {
            before.castles().has_color(us) && role == Role::King && !mistake.is_castle()
        }
        Cause::EmptyThreat { target } => {
            theirs(target)
                && new.attacks_from(to).contains(target.square)
                && reply.from() == Some(target.square)
        }
    })
}

/// The same piece to the same square, whether or not it takes there.
fn lands(san: &SanPlus, played: Move) -> bool {
    matches!(san.san, shakmaty::san::San::Normal { role, to, .. } if (role, to) == (played.role(), played.to()))
}

fn is_traded(mistake: Move, gives: Piece, takes: Piece, replay: &Replay) -> bool {
    (mistake.role(), mistake.capture()) == (gives.into(), Some(takes.into()))
        && replay.positions[0].capture_moves().iter().any(|reply| reply.to() == mistake.to())
}

fn made_the_threat(last: &LastMove, piece: Placed, past: &Past) -> bool {
    let Some(ply) = past.game.len().checked_sub(2) else { return false };
    Replay::new(&fen(past.game.position(ply).chess()), [&last.san]).is_ok_and(|replay| {
        let (old, new) = (replay.positions[0].board(), replay.end().board());
        new == past.game.position(ply + 1).board()
            && loot(old, piece.square) == 0
            && last.uncovered
                != queue(new, piece.square, replay.mover()).contains(replay.moves[0].to())
    })
}

/// `san` is the enemy's move that the scene's first step meets.
pub fn defence(defence: &Defence, san: &str, replay: &Replay) -> Checked<bool> {
    let Some(played) = replay.moves.first() else { return Ok(false) };
    let (old, new, us) = (replay.positions[0].board(), replay.positions[1].board(), replay.mover());
    let (Some(from), to) = (played.from(), played.to()) else { return Ok(false) };
    let (theirs, ours) = (|p: &Placed| stands(old, *p, !us), |p: &Placed| stands(old, *p, us));
    let moves = |p: &Placed| ours(p) && p.square == from;
    let now = |p: &Placed| if p.square == from { to } else { p.square };
    let joins = |square: Square| queue(new, square, us).count() > queue(old, square, us).count();
    Ok(match defence {
        Defence::Removes { piece } => theirs(piece) && piece.square == to,
        Defence::Saves { piece } => moves(piece) && loot(old, from) > 0 && loot(new, to) == 0,
        Defence::TradesOff { piece } => {
            moves(piece)
                && loot(old, from) > 0
                && played.capture().map(worth) >= Some(worth(played.role()))
        }
        Defence::Defends { piece } => {
            ours(piece) && joins(piece.square) && loot(new, piece.square) == 0
        }
        Defence::Blocks { by, square } => {
            theirs(by)
                && old.attacks_from(by.square).contains(square.0)
                && between(by.square, square.0).contains(to)
        }
        Defence::Covers { square } => joins(square.0),
        Defence::KeepsGuard { guard, square } => {
            ours(guard) && queue(new, square.0, us).contains(now(guard))
        }
        Defence::KeepsShut { piece, by, square } => {
            theirs(by)
                && stands(new, *piece, us)
                && between(by.square, square.0).contains(piece.square)
        }
        Defence::StepsAway { piece } => moves(piece),
        Defence::Unpins { piece } => ours(piece) && is_unpinned(old, new, *piece),
        Defence::MakesRoom { square } => is_flight(new, square.0, us) && square.0 == from,
        Defence::KeepsSafe { piece } => ours(piece) && loot(new, now(piece)) == 0,
        Defence::KeepsOn { piece } => {
            let is_traded = played.role() == Role::from(*piece) && played.is_capture();
            new.by_piece(Role::from(*piece).of(us)).any() && !is_traded
        }
        Defence::KeepsClosed { file } => {
            new.by_piece(us.pawn()).into_iter().any(|pawn| pawn.file() == File::from(*file))
        }
        Defence::KeepsCover => !matches!(played.role(), Role::Pawn | Role::King),
        Defence::StaysInSquare { pawn } => {
            is_passed(new, *pawn, !us) && !wins_the_race(new, pawn.square, !us)
        }
        Defence::Answers { line, chance } => {
            let tried = Replay::new(&fen(&replay.positions[1]), line)?;
            let is_it = san.parse::<SanPlus>().is_ok_and(|san| {
                tried.moves.first().is_some_and(|m| lands(&san, *m) || m.is_castle())
            });
            is_it && is_chance(chance, &Replay::new(&fen(&tried.positions[1]), &line[1..])?)
        }
    })
}

fn is_flight(board: &Board, square: Square, own: Color) -> bool {
    board.king_of(own).is_some_and(|king| king.distance(square) == 1)
        && board.role_at(square).is_none()
        && attackers(board, square, !own).is_empty()
}

pub fn refutation(claim: &Refuted, scene: &Scene) -> Checked<bool> {
    if claim.line.len() < 2
        || !claim.ply.is_multiple_of(2)
        || !(2..=scene.steps.len() + 1).contains(&claim.ply)
    {
        return Ok(false);
    }
    let steps = scene.steps.iter().map(|step| &step.san).take(claim.ply - 1);
    let tried = Replay::new(&fen(Replay::new(&scene.fen, steps)?.end()), &claim.line)?;
    let answer = Replay::new(&fen(&tried.positions[1]), &claim.line[1..])?;
    let was_on_duty = |(piece, square): (Piece, crate::claim::SquareName)| {
        let (played, [old, new]) = (tried.moves[0], [0, 1].map(|ply| tried.positions[ply].board()));
        played.role() == Role::from(piece)
            && answer.moves[0].to() == square.0
            && played.from().is_some_and(|from| old.attacks_from(from).contains(square.0))
            && !new.attacks_from(played.to()).contains(square.0)
    };
    // What the natural move took must come back, or it has not been refuted.
    let is_punished = match (&claim.chance, &claim.point) {
        (Some(chance), _) => {
            is_chance(chance, &answer)
                && (answer.end().is_checkmate() || tried.sum(tried.len()) <= 0)
        }
        (None, Some(point)) => point::holds(point, 1, &answer),
        (None, None) => false,
    };
    Ok(is_punished && claim.duty.is_none_or(was_on_duty))
}
