//! What a side would do if it could move twice, found by a search in which the other side passes.

use plytale_chess::{Line, Position, Score, material};
use shakmaty::Position as _;

use crate::{
    claim::{Chance, Purpose, ThreatLine},
    lines::{Reading, is_won_outright, spoils},
    search::{Asked, Oracle, Search},
};

/// A threat that takes longer is a plan.
const LONGEST: usize = 5;
/// How much a threat must add to the score of the side that makes it.
const REAL_CP: i32 = 150;

pub struct Threat {
    /// Up to its payoff.
    pub line: Line,
    score: Score,
    chance: Chance,
}

impl Threat {
    /// The threat against the side to move.
    pub fn against(position: &Position, oracle: &Oracle) -> Asked<Option<Threat>> {
        let Some(passed) = position.passed().filter(|_| oracle.rules().explain) else {
            return Ok(None);
        };
        let best = oracle.rank(&passed, Search::Threat)?.best;
        let (line, score) = (best.line, best.score);
        Ok(match score {
            Score::Mates(moves) => {
                (line.mates() && line.len() <= LONGEST && line.len() < 2 * usize::from(moves))
                    .then_some(Threat { line, score, chance: Chance::Mate { moves } })
            }
            _ => Reading::of(&line, 0).filter(|read| read.payoff <= LONGEST).map(|read| {
                let is_it = |plies: &usize| is_won_outright(&line, *plies) && line.sum(*plies) >= 2;
                let line = line.prefix((1..read.payoff.min(3)).find(is_it).unwrap_or(read.payoff));
                Threat { chance: Chance::Material { spoils: spoils(&line) }, line, score }
            }),
        })
    }

    /// The new threat that a ply makes. `score` is its side's, after it.
    pub fn made(line: &Line, ply: usize, score: Score, oracle: &Oracle) -> Asked<Option<Threat>> {
        let before = line.position(ply - 1).chess();
        let is_new = |threat: &Threat| {
            let first = threat.line.played(1).filter(|first| before.is_legal(*first));
            first.is_none_or(|first| {
                !first.is_capture() || material::after_exchange(before, first) <= 0
            })
        };
        let is_backed = |threat: &Threat| {
            threat.score.centipawns() + REAL_CP / 3 >= score.centipawns().min(1000)
        };
        Ok(Threat::against(line.position(ply), oracle)?
            .filter(|threat| is_new(threat) && is_backed(threat)))
    }

    pub fn mates(&self) -> bool {
        matches!(self.chance, Chance::Mate { .. })
    }

    /// It is of mate, or of more than a pawn.
    pub fn is_serious(&self) -> bool {
        self.mates() || self.line.sum(self.line.len()) > 1
    }

    /// Whether carrying it out is clearly better than the score that its side has anyway.
    pub fn outweighs(&self, anyway: Score) -> bool {
        self.score.centipawns() - anyway.centipawns() >= REAL_CP
    }

    pub fn claim(&self) -> ThreatLine {
        ThreatLine { line: self.line.sans(), chance: self.chance.clone() }
    }
}

/// What a quiet ply threatens, or else what it prevents. `score` is its side's, after it.
pub fn purpose(line: &Line, ply: usize, score: Score, oracle: &Oracle) -> Asked<Option<Purpose>> {
    let (made, met) =
        (Threat::made(line, ply, score, oracle), Threat::against(line.position(ply - 1), oracle));
    // A pawn that falls some moves later is not what a move is about.
    let is_plain = |threat: &Threat| {
        let is_a_race = threat.line.len() > 1 && threat.line.moves().any(|m| m.is_promotion());
        !is_a_race && (threat.is_serious() || threat.line.played(1).is_some_and(|m| m.is_capture()))
    };
    let (made, met) = (made?.filter(is_plain), met?.filter(is_plain));
    let is_stopped = |threat: &Threat| {
        threat.outweighs(-score)
            && [1, 3].iter().all(|later| line.played(ply + later) != threat.line.played(1))
    };
    // A reader can see what a capture or a check would have done, and not what a quiet move would.
    let is_visible = |threat: &Threat| {
        threat.mates()
            || threat.line.played(1).is_some_and(|m| m.is_capture())
            || threat.line.position(1).is_check()
    };
    let met = met.filter(|threat| {
        is_visible(threat) && is_stopped(threat) && !matches!(score, Score::Mated(_))
    });
    // Getting out of danger comes first, unless the move goes for mate.
    Ok(match (made, met) {
        (Some(made), met) if met.is_none() || matches!(made.score, Score::Mates(_)) => {
            Some(Purpose::Threatens(made.claim()))
        }
        (_, met) => met.map(|met| Purpose::Stops(met.claim())),
    })
}
