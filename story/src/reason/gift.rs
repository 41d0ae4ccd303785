//! Material that the defender gives away by choice. An engine does that freely once the game is
//! lost, and a story that counted it would blame the mistake for a loss that is not forced.

use plytale_chess::{Line, material, pressure};
use shakmaty::{Move, Position as _};

use super::probe;
use crate::{
    oracle::{Asked, Oracle, all},
    threat::Threat,
};

/// Whether the defender could have done without losing what a line wins within some plies.
pub fn is_optional(line: &Line, plies: usize, oracle: &Oracle) -> Asked<bool> {
    let is_optional_at = |ply: usize| {
        let position = line.position(ply - 1);
        if is_offered(line, ply, 1) {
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
    let is_a_gift = |ply: &usize| is_offered(line, *ply, 2) || !flights(line, *ply).is_empty();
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

/// The safe-looking moves of the one piece that hangs, if the defender lets it be taken.
pub fn flights(line: &Line, ply: usize) -> Vec<Move> {
    let position = line.position(ply - 1);
    let mut at_stake = pressure::hanging(position.board(), position.turn());
    at_stake.retain(|piece| pressure::at_stake(position.board(), piece.square) >= 2);
    let ([piece], Some(played), Some(next)) =
        (&at_stake[..], line.played(ply), line.played(ply + 1))
    else {
        return Vec::new();
    };
    let is_lost = match played.from() == Some(piece.square) {
        true => {
            next.to() == played.to() && material::after_exchange(position.chess(), played) <= -2
        }
        false => next.to() == piece.square && !played.is_capture(),
    };
    let mut moves = position.chess().legal_moves().to_vec();
    moves.retain(|flight| {
        is_lost
            && next.is_capture()
            && flight.from() == Some(piece.square)
            && material::after_exchange(position.chess(), *flight) >= 0
    });
    moves
}
