//! Several lines for little more than the cost of one.
//!
//! Six deep lines cost six times one, and most are never told. So only the best move is searched
//! deeply. The others come from a shallower sketch, and get a deep search if they may be told.

use std::{cmp::Reverse, num::NonZeroU8};

use plytale_chess::{Limits, Position, Score};

use super::{Asked, Candidate, Oracle, Search, all};
use crate::line::Reading;

/// A sketch that is fewer plies shallower than this saves too little.
pub const LEAST_SAVED: u8 = 4;
/// How much further behind than the margin a sketch may put a move that is within it.
const SLACK_CP: i32 = 50;

pub fn lines(
    position: &Position,
    search: Search,
    sketch: Limits,
    oracle: &Oracle,
) -> Asked<Vec<Candidate>> {
    let deep = Limits { multipv: NonZeroU8::MIN, ..oracle.limits(search) };
    let (best, sketched) =
        (oracle.searched(position, deep, &[]), oracle.searched(position, sketch, &[]));
    let (Some(best), mut others) = (best?.pop(), sketched?) else { return Ok(Vec::new()) };
    let top = others.first().map_or(best.score, |top| top.score);
    others.retain(|other| other.first() != best.first());
    others.truncate(usize::from(sketch.multipv.get()) - 1);

    // A move inside a line needs none, as the position after it has a deep search of its own.
    let listed =
        if search == Search::Lines { tellable(&best, top, &others, oracle) } else { Vec::new() };
    let settle = |(index, other): (usize, Candidate)| match other
        .first()
        .filter(|_| listed.contains(&index))
    {
        Some(first) => Ok(match oracle.searched(position, deep, &[first])?.pop() {
            Some(own) if !is_vaguer(&own, &other) => own,
            own => Candidate { score: own.map_or(other.score, |own| own.score), ..other },
        }),
        None => {
            Ok(Candidate { score: beside(best.score, top, other.score), sketched: true, ..other })
        }
    };
    let mut lines = all(others.into_iter().enumerate().map(settle))?;
    lines.insert(0, best);
    lines.sort_by_key(|line| Reverse(line.score));
    Ok(lines)
}

/// The moves that mate where the best does not, or that win material sooner than it, or much more.
fn tellable(best: &Candidate, top: Score, others: &[Candidate], oracle: &Oracle) -> Vec<usize> {
    if matches!(best.score, Score::Mates(_) | Score::Mated(_)) {
        return Vec::new();
    }
    let least = top.centipawns() - i32::from(oracle.rules().candidate_margin_cp) - SLACK_CP;
    let own = Reading::hopeful(&best.line, 0);
    let beats_it = |other: &Reading| {
        own.is_none_or(|own| {
            other.held > 2 * own.held || (other.payoff < own.payoff && 2 * other.held >= own.held)
        })
    };
    let payoff = |other: &Candidate| match other.score {
        Score::Mates(_) => Some(0),
        score if score.centipawns() < least => None,
        _ => Reading::hopeful(&other.line, 0).filter(beats_it).map(|reading| reading.payoff),
    };
    let mut found: Vec<(usize, usize)> =
        others.iter().zip(0..).filter_map(|(other, index)| Some((payoff(other)?, index))).collect();
    found.sort();
    found
        .into_iter()
        .take(oracle.rules().lines_tried.get().into())
        .map(|(_, index)| index)
        .collect()
}

/// A deep search often puts a gain off. A line is only a guess, which the proof tests.
fn is_vaguer(deep: &Candidate, sketched: &Candidate) -> bool {
    matches!((deep.score, sketched.score), (Score::Cp(_), Score::Cp(_)))
        && Reading::hopeful(&deep.line, 0).is_none()
}

/// A sketched score, on the scale of the deep one. Where the deep search finds less than the sketch's
/// `top`, all moves fall with it. Where it finds more, that may be for its own move alone.
fn beside(best: Score, top: Score, own: Score) -> Score {
    let fallen = match (best, top, own) {
        (Score::Cp(best), Score::Cp(top), Score::Cp(own)) => {
            Score::Cp(own.saturating_add(best.saturating_sub(top)))
        }
        _ => own,
    };
    fallen.min(own).min(best)
}
