//! Material that the defender gives away by choice. An engine does that freely once the game is
//! lost, and a story that counted it would blame the mistake for a loss that is not forced.

use plytale_chess::{Line, Position, material, pressure};
use shakmaty::{Bitboard, Move, Position as _};

use super::{Idea, capped, idea::BestPlay, probe};
use crate::search::{Asked, Candidate, Oracle, all};

/// A way to keep a piece that loses a pawn and this much besides is no way out, in centipawns.
const WORSE_CP: i32 = 50;

/// A defender's move that lets the next one win material, where others would not.
pub struct Gift {
    points: i32,
    /// The moves after which nothing as big could be taken at once.
    pub safe_moves: Vec<Move>,
}

impl Gift {
    pub fn at(line: &Line, ply: usize) -> Option<Gift> {
        let (played, next) = line.played(ply).zip(line.played(ply + 1))?;
        let position = line.position(ply - 1);
        let taken = material::after_exchange(line.position(ply).chess(), next);
        let points = taken - material::gain(played);
        if !next.is_capture() || points < 1 {
            return None;
        }
        let mut safe_moves = position.chess().legal_moves().to_vec();
        // A check only puts the loss off.
        safe_moves.retain(|other| {
            let after = position.after(*other);
            !after.is_check() && most_at_stake(&after) - material::gain(*other) < points.min(2)
        });
        (!safe_moves.is_empty()).then_some(Gift { points, safe_moves })
    }
}

/// The most that the side to move wins by a capture.
fn most_at_stake(position: &Position) -> i32 {
    let captures = position.chess().capture_moves().into_iter();
    captures.map(|capture| material::after_exchange(position.chess(), capture)).fold(0, i32::max)
}

/// Whether the defender could have done without losing what an idea wins.
pub fn is_optional(idea: &Idea, play: &BestPlay, oracle: &Oracle) -> Asked<bool> {
    let (line, plies, score) = (&idea.line, idea.shown, play.best.score);
    let is_optional_at = |ply: usize| {
        // What is thrown in beside a bigger gain, or after a proved one, changes nothing.
        let is_in_hand = idea.chance.is_some() && line.sum(ply) >= play.debt + 2;
        let is_the_gain = |gift: &Gift| 2 * gift.points >= line.sum(plies) && !is_in_hand;
        let Some(gift) = Gift::at(line, ply).filter(is_the_gain) else { return Ok(false) };
        let kept = probe::best_of(line.position(ply - 1), &gift.safe_moves, oracle)?;
        let is_no_way_out = |kept: &Candidate| {
            let is_worse = capped(-kept.score) >= capped(score) + WORSE_CP;
            probe::loses(kept, gift.points.min(2)) || is_worse && probe::loses(kept, 1)
        };
        Ok(kept.is_some_and(|kept| !is_no_way_out(&kept)))
    };
    Ok(all((2..plies).step_by(2).map(is_optional_at))?.contains(&true))
}

/// The plies before the first at which the defender lets a piece go.
pub fn plies_before(line: &Line, most: usize) -> usize {
    let is_a_gift = |ply: &usize| Gift::at(line, *ply).is_some_and(|gift| gift.points >= 2);
    (2..most).step_by(2).find(is_a_gift).map_or(most, |ply| ply - 1)
}

/// The safe-looking moves of the one piece that hangs, if the line leaves it where it is.
pub fn shunned_flights(line: &Line, ply: usize) -> Vec<Move> {
    let position = line.position(ply - 1);
    let own = position.board().by_color(position.turn()).into_iter();
    let in_danger = own.filter(|square| pressure::at_stake(position.board(), *square) >= 2);
    let left = Bitboard::from_iter(in_danger).single_square().filter(|square| {
        line.played(ply).is_some_and(|played| !played.is_capture())
            && pressure::at_stake(line.position(ply).board(), *square) >= 2
    });
    let mut moves = position.chess().legal_moves().to_vec();
    moves.retain(|flight| {
        left.is_some()
            && flight.from() == left
            && material::after_exchange(position.chess(), *flight) >= 0
    });
    moves
}
