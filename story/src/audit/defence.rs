//! The claims about how a move meets a threat, and why a natural move fails.

use plytale_chess::{Piece, Placed};
use shakmaty::{
    Bitboard, Board, Color, File, Move, Position as _, Role, Square, attacks::between, san::SanPlus,
};

use super::{
    Checked, Past,
    board::{
        Replay, after, attackers, can_mate, fen, height, is_passed, loot, queue, screens, stands,
        wins_the_race, worth,
    },
    cause::lands,
    headline::is_chance,
    point::{self, is_unpinned},
};
use crate::{
    claim::{Defence, Refuted},
    format::Scene,
};

/// `san` is the enemy's move that the scene's first step meets.
pub fn holds(defence: &Defence, san: &str, replay: &Replay, past: &Past) -> Checked<bool> {
    let Some(played) = replay.moves.first() else { return Ok(false) };
    let (old, new, us) = (replay.positions[0].board(), replay.positions[1].board(), replay.mover());
    let (Some(from), to) = (played.from(), played.to()) else { return Ok(false) };
    let (theirs, ours) = (|p: &Placed| stands(old, *p, !us), |p: &Placed| stands(old, *p, us));
    let moves = |p: &Placed| ours(p) && p.square == from;
    let now = |p: &Placed| if p.square == from { to } else { p.square };
    let joins = |square: Square| queue(new, square, us).count() > queue(old, square, us).count();
    let is_lined_up = |by: &Placed, piece: &Placed| {
        theirs(by)
            && ours(piece)
            && old.attacks_to(piece.square, !us, Bitboard::EMPTY).contains(by.square)
    };
    Ok(match defence {
        Defence::Removes { piece } | Defence::RemovesHelper { piece } => {
            theirs(piece) && piece.square == to
        }
        Defence::RemovesAttacker { piece, of } => {
            theirs(piece)
                && piece.square == to
                && ours(of)
                && queue(old, of.square, !us).contains(to)
        }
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
        Defence::Covers { square, against, stops, uncovered } => {
            let guards = queue(new, square.0, us);
            let is_named = match uncovered {
                Some(guard) => (guards & new.by_role(Role::from(*guard))).any(),
                None => guards.contains(to) || played.is_castle(),
            };
            let is_new =
                queue(new, square.0, us).contains(to) && !queue(old, square.0, us).contains(from);
            let tried = against
                .parse::<SanPlus>()
                .ok()
                .and_then(|san| san.san.to_move(&replay.positions[1]).ok());
            let is_taken = |tried: Move| {
                after(&replay.positions[1], tried)
                    .capture_moves()
                    .iter()
                    .any(|m| m.to() == square.0)
            };
            (joins(square.0) || is_new)
                && is_named
                && against.contains(&square.0.to_string())
                && (!stops || tried.is_none_or(is_taken))
        }
        Defence::EscapesChecks { line } => {
            let fled = Replay::new(&fen(&replay.positions[0]), line)?;
            fled.moves.first() == Some(played) && fled.len() % 2 == 0 && !fled.end().is_check()
        }
        Defence::BarsPawn { square } => to == square.0 && san.starts_with(&to.to_string()),
        Defence::Screens { piece, by } => {
            is_lined_up(by, piece) && between(by.square, piece.square).contains(to)
        }
        Defence::LeavesLine { piece, by } => {
            let stays = new.attacks_to(to, !us, Bitboard::EMPTY).contains(by.square)
                && shakmaty::attacks::aligned(by.square, from, to);
            is_lined_up(by, piece) && moves(piece) && !stays
        }
        Defence::KeepsOffLine { piece, by } => {
            ours(piece) && !new.attacks_to(now(piece), !us, Bitboard::EMPTY).contains(by.square)
        }
        Defence::GivesRetreat { piece, square } => {
            stands(new, *piece, us)
                && new.attacks_from(piece.square).contains(square.0)
                && new.role_at(square.0).is_none()
        }
        Defence::AvoidsMate => !can_mate(&replay.positions[1], 2),
        Defence::AvoidsPin { piece } => {
            let mut dearer = (new.by_color(us) & (new.kings() | new.queens())).into_iter();
            ours(piece) && !dearer.any(|behind| screens(new, now(piece), behind))
        }
        Defence::KeepsPawns => {
            let on_file = |square: Square| {
                (new.by_piece(us.pawn()) & Bitboard::from_file(square.file())).count()
            };
            played.role() != Role::Pawn || !played.is_capture() || on_file(to) == 1
        }
        Defence::GainsTime => {
            let is_attacked = |square| loot(new, square) > loot(old, square);
            replay.positions[1].is_check() || new.by_color(!us).into_iter().any(is_attacked)
        }
        Defence::RestartsCount => replay.positions[1].halfmoves() == 0,
        Defence::AvoidsRepetition => {
            (0..=past.game.len()).all(|ply| *past.game.position(ply).chess() != replay.positions[1])
        }
        Defence::KeepsGuard { guard, square } => {
            ours(guard) && queue(new, square.0, us).contains(now(guard))
        }
        Defence::KeepsShut { piece, by, square } => {
            theirs(by)
                && stands(new, *piece, us)
                && between(by.square, square.0).contains(piece.square)
        }
        Defence::Withdraws { piece }
        | Defence::StepsAway { piece }
        | Defence::AvoidsFork { piece } => moves(piece),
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
        Defence::KeepsKingBack => {
            played.role() != Role::King || height(us, to) <= height(us, from).max(2)
        }
        Defence::StaysInSquare { pawn } => {
            is_passed(new, *pawn, !us) && !wins_the_race(new, pawn.square, !us)
        }
        Defence::Answers { line, chance } => {
            let tried = Replay::new(&fen(&replay.positions[1]), line)?;
            let is_it = san.parse::<SanPlus>().is_ok_and(|san| {
                tried.moves.first().is_some_and(|m| lands(&san, *m) || m.is_castle())
            });
            let Some(after) = tried.positions.get(1).filter(|_| is_it && line.len() > 1) else {
                return Ok(false);
            };
            let answer = Replay::new(&fen(after), &line[1..])?;
            chance.as_ref().is_none_or(|chance| is_chance(chance, &answer))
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
        (None, None) => claim.score.is_some_and(|score| score.centipawns() >= 150),
    };
    Ok(is_punished && claim.duty.is_none_or(was_on_duty))
}
