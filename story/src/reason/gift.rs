//! Material that the defender gives away by choice. An engine does that freely once the game is
//! lost, and a story that counted it would blame the mistake for a loss that is not forced.

use plytale_chess::{Line, Position, material, pressure};
use shakmaty::{Bitboard, Move, Position as _, Square};

use super::probe;
use crate::{
    oracle::{Asked, Oracle, all},
    threat::Threat,
};

/// Whether the defender could have done without losing what a line wins within some plies.
pub fn is_optional(line: &Line, plies: usize, oracle: &Oracle) -> Asked<bool> {
    let is_optional_at = |ply: usize| {
        let position = line.position(ply - 1);
        if is_offered(line, ply, 1) || is_exposed(line, ply) {
            // Giving something up to stop a threat is a real price.
            return Ok(Threat::against(position, oracle)?.is_none() && oracle.rules().explain);
        }
        let fled = probe::best_of(position, &flights(line, ply), oracle)?;
        Ok(fled.is_some_and(|fled| !probe::is_lost(&fled)))
    };
    Ok(all((2..plies).step_by(2).map(is_optional_at))?.contains(&true))
}

/// The plies before the first at which the defender lets a piece go.
pub fn plies_before(line: &Line) -> usize {
    let is_a_gift = |ply: &usize| {
        is_offered(line, *ply, 2) || is_exposed(line, *ply) || !flights(line, *ply).is_empty()
    };
    (2..line.len()).step_by(2).find(is_a_gift).map_or(line.len(), |ply| ply - 1)
}

/// The defender puts a man that was safe where it is lost for `least` points or more.
fn is_offered(line: &Line, ply: usize, least: i32) -> bool {
    let position = line.position(ply - 1);
    let Some((played, next)) = line.played(ply).zip(line.played(ply + 1)) else { return false };
    next.is_capture()
        && next.to() == played.to()
        && material::after_exchange(position.chess(), played) <= -least
        && played.from().is_some_and(|from| !pressure::hangs(position.board(), from))
        && !position.is_check()
        && !line.recaptures(ply)
}

/// The defender's quiet move, by a piece that was safe, leaves another to be taken that was safe too.
fn is_exposed(line: &Line, ply: usize) -> bool {
    let (before, Some(played), Some(next)) =
        (line.position(ply - 1), line.played(ply), line.played(ply + 1))
    else {
        return false;
    };
    let was_safe = |square| !pressure::hangs(before.board(), square);
    next.is_capture()
        && next.to() != played.to()
        && pressure::at_stake(line.position(ply).board(), next.to()) >= 2
        && [played.from(), Some(next.to())].into_iter().flatten().all(was_safe)
        && !played.is_capture()
        && !before.is_check()
}

/// The safe-looking moves of the one piece that hangs, if the defender lets it be taken.
fn flights(line: &Line, ply: usize) -> Vec<Move> {
    let position = line.position(ply - 1);
    let (Some(piece), Some(played), Some(next)) =
        (in_danger(position), line.played(ply), line.played(ply + 1))
    else {
        return Vec::new();
    };
    let is_lost = match played.from() == Some(piece) {
        true => {
            next.to() == played.to() && material::after_exchange(position.chess(), played) <= -2
        }
        false => next.to() == piece && !played.is_capture(),
    };
    if is_lost && next.is_capture() { safe_moves(position, piece) } else { Vec::new() }
}

/// The same where the line leaves that piece where it is, whether or not it then falls.
pub fn shunned_flights(line: &Line, ply: usize) -> Vec<Move> {
    let position = line.position(ply - 1);
    let is_left = |piece: &Square| {
        ply <= line.len()
            && pressure::at_stake(line.position(ply).board(), *piece) >= 2
            && line.played(ply).is_some_and(|m| !m.is_capture())
    };
    in_danger(position)
        .filter(is_left)
        .map_or_else(|| flights(line, ply), |piece| safe_moves(position, piece))
}

/// The one piece of the side to move that can be won.
fn in_danger(position: &Position) -> Option<Square> {
    let own = position.board().by_color(position.turn()).into_iter();
    Bitboard::from_iter(own.filter(|square| pressure::at_stake(position.board(), *square) >= 2))
        .single_square()
}

fn safe_moves(position: &Position, from: Square) -> Vec<Move> {
    let mut moves = position.chess().legal_moves().to_vec();
    moves.retain(|m| m.from() == Some(from) && material::after_exchange(position.chess(), *m) >= 0);
    moves
}
