//! The third stage: reading the engine's lines, and probing them.
//!
//! This file chooses a line that wins material, which `proof` tests against each good defence.
//! `purpose` and `point` say what one move does, `threat` what a side would do if the other passed,
//! and `contrast` what sets the play after two moves apart.

pub mod contrast;
pub mod point;
pub mod purpose;
pub mod threat;

mod exchange;
mod proof;
mod reading;
mod spoils;
mod walk;

use std::cmp::Reverse;

pub use exchange::LeadIn;
use plytale_chess::{Line, Score};
pub use proof::Proof;
pub use reading::{
    HORIZON, LONGEST_TOLD, Reading, evidence, first_rest, gain, is_won_outright, last_at_rest,
    least_at_rest,
};
pub use spoils::spoils;
pub use walk::Walk;

use crate::{
    format::LONGEST_SHORT,
    search::{Asked, Candidate, Oracle, Ranking, Search, all, is_near},
};

/// How often the engine is asked to go on with one line.
const EXTENSIONS: usize = 2;
/// The same for a mating line that is cut short.
const MATE_EXTENSIONS: usize = 3;

/// A line up to its payoff, with every road tested.
pub struct Told {
    pub walk: Walk,
    pub proof: Proof,
    /// The score of the first move.
    pub score: Score,
}

/// The best line to tell among these first moves: the first that is proved, else the first that
/// wins anything. `debt` is what the mover must win back before it has gained.
///
/// Where branch tests are deep, shallow ones choose the line, and only that line gets the deep ones.
pub fn choose(candidates: &[&Candidate], debt: i32, oracle: &Oracle) -> Asked<Option<Told>> {
    let Some(shallow) = oracle.settings.for_scouting() else {
        return try_each(candidates, debt, oracle);
    };
    let Some(found) = try_each(candidates, debt, &oracle.with(&shallow))? else { return Ok(None) };
    let best = candidates[0].score;
    let stands = |told: &Told| {
        is_near(told.score, best, oracle.rules())
            && (told.proof.is_proved() || !found.proof.is_proved())
    };
    match follow(&found.walk.line, best, debt, oracle)?.filter(stands) {
        None => try_each(candidates, debt, oracle),
        told => Ok(told),
    }
}

fn try_each(candidates: &[&Candidate], debt: i32, oracle: &Oracle) -> Asked<Option<Told>> {
    let lines = all(candidates.iter().map(|candidate| extend(candidate.line.clone(), 0, oracle)))?;
    let mut order = by_promise(&lines, debt);
    order.truncate(oracle.rules().lines_tried.get().into());
    let tell = |index: usize| {
        let score = candidates[index].score;
        let Some(walk) = walk::walk(&lines[index], score, debt, oracle)? else { return Ok(None) };
        let score = oracle.in_depth(candidates[index])?.score;
        if !is_near(score, candidates[0].score, oracle.rules())
            || walk::throws_away(score, walk.end_score())
        {
            return Ok(None);
        }
        Ok(proof::prove(walk, debt, oracle)?.map(|(walk, proof)| Told { walk, proof, score }))
    };
    let (mut found, mut tried) = (None::<Told>, Vec::new());
    for (index, _) in order {
        tried.push(index);
        match tell(index)? {
            Some(told) if told.proof.is_proved() => {
                found = Some(told);
                break;
            }
            unproved => found = found.or(unproved),
        }
    }

    // A capture or a check is easier to follow than a quiet move, and its own line may not show
    // how well it pays. It is told if it wins as much as soon, or more and is still short.
    let proved = found.as_ref().filter(|told| told.proof.is_proved());
    if proved.is_some_and(|told| is_forcing(&told.walk.line)) {
        return Ok(found);
    }
    let least = proved.map_or(debt + 1, |told| told.proof.least());
    // Where there is material to be had, any gain is a hint.
    let hope = if proved.is_some() { 0 } else { debt };
    let is_hopeful = |index: &usize| {
        !tried.contains(index)
            && is_forcing(&lines[*index])
            && gain(&lines[*index], 1..=HORIZON) > Some(hope)
    };
    let is_clearer = |other: &Told| {
        let (plies, gain) = (other.walk.line.len(), other.proof.least());
        let is_as_quick = proved.is_none_or(|told| plies <= told.walk.line.len());
        other.proof.is_proved()
            && (gain >= least && is_as_quick || gain > least && plies <= LONGEST_SHORT)
    };
    let forcing = (0..lines.len()).find(is_hopeful).map(tell).transpose()?.flatten();
    Ok(forcing.filter(is_clearer).or(found))
}

fn is_forcing(line: &Line) -> bool {
    line.played(1).is_some_and(|first| first.is_capture() || line.position(1).is_check())
}

/// Proves a line that is given. Where one of its defences is no road, or one of its later moves
/// is poor, it is walked again from its first move. `score` is the mover's before that move.
pub fn follow(line: &Line, score: Score, debt: i32, oracle: &Oracle) -> Asked<Option<Told>> {
    if line.len() > LONGEST_TOLD {
        return Ok(None);
    }
    let branches = all((1..=line.len())
        .step_by(2)
        .map(|ply| oracle.rank(line.position(ply), Search::Branches)));
    let given = Walk::ending(line.clone(), branches.clone().unwrap_or_default(), oracle);
    let (given, first) = (given?, -branches?.first().map_or(Score::DRAW, Ranking::score));
    if line.sum(line.len()) <= debt || walk::throws_away(score, first) {
        return Ok(None);
    }
    let on_a_road = |(defences, ply): (&Ranking, usize)| {
        let mut roads = defences.within(oracle.rules().road_margin_cp);
        line.played(ply).is_none_or(|told| roads.any(|road| road.first() == Some(told)))
    };
    let stands = given.branches.iter().zip((2..).step_by(2)).all(on_a_road)
        && !walk::throws_away(first, given.end_score());
    let walk = if stands { Some(given) } else { walk::walk(line, first, debt, oracle)? };
    let proved = walk.map(|walk| proof::prove(walk, debt, oracle)).transpose()?.flatten();
    Ok(proved.map(|(walk, proof)| Told { walk, proof, score: first }))
}

/// The lines that pay off, as indices, the earliest payoff first. A quick pawn does not explain
/// a mistake that loses a rook, so a line that gains under half of what another does is dropped.
/// But if the best move wins a piece by force and at once, that goes first.
fn by_promise(lines: &[Line], debt: i32) -> Vec<(usize, Reading)> {
    let read = |(index, line)| Some((index, Reading::hopeful(line, debt)?));
    let mut readings: Vec<(usize, Reading)> = lines.iter().enumerate().filter_map(read).collect();
    let most = readings.iter().map(|(_, reading)| reading.held - debt).max().unwrap_or(0);
    let is_plain = |(index, reading): &(usize, Reading)| {
        *index == 0 && reading.held - debt >= 2 && reading.payoff <= 3 && is_forcing(&lines[0])
    };
    readings.retain(|own| 2 * (own.1.held - debt) >= most || is_plain(own));
    readings.sort_by_key(|own| (!is_plain(own), own.1.payoff, Reverse(own.1.held)));
    readings
}

/// Asks on from the end of a line until it is long enough to be read from ply `from`.
pub fn extend(mut line: Line, from: usize, oracle: &Oracle) -> Asked<Line> {
    for _ in 0..EXTENSIONS {
        if reading::is_long_enough(&line, from) {
            break;
        }
        line = line.then(&oracle.rank(line.end(), Search::Onward)?.best.line);
    }
    Ok(line)
}

/// A mate score alone is no evidence: its line must reach the mate, which the line's mover gives.
pub fn to_checkmate(mut line: Line, oracle: &Oracle) -> Asked<Option<Line>> {
    for _ in 0..MATE_EXTENSIONS {
        if line.end().ending().is_some() {
            break;
        }
        let onward = oracle.rank(line.end(), Search::Confirm)?.best;
        if !matches!(onward.score.negated_if(line.len() % 2 == 1), Score::Mates(_)) {
            return Ok(None);
        }
        line = line.then(&onward.line);
    }
    Ok(line.mates().then_some(line))
}
