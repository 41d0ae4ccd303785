//! A position's moves, in the engine's order.

use plytale_chess::{Line, Position, Score};
use shakmaty::Move;

use crate::Rules;

/// One of the engine's lines, scored for the side that starts it.
#[derive(Clone, Debug)]
pub struct Candidate {
    pub score: Score,
    pub line: Line,
    /// Only a shallower search than the best move's has looked at it.
    pub sketched: bool,
}

impl Candidate {
    pub fn new(score: Score, line: Line) -> Candidate {
        Candidate { score, line, sketched: false }
    }

    pub fn first(&self) -> Option<Move> {
        self.line.played(1)
    }
}

/// A position's lines, best first. A finished game has one, with no moves.
#[derive(Clone, Debug)]
pub struct Ranking {
    pub best: Candidate,
    others: Vec<Candidate>,
}

impl Ranking {
    /// The result of a game that ends here, if it does.
    pub fn of_ending(position: &Position) -> Option<Ranking> {
        position.ending().map(|ending| Ranking::only(Score::of_ending(ending), position))
    }

    pub(super) fn of(mut candidates: Vec<Candidate>, position: &Position) -> Ranking {
        candidates.sort_by_key(|candidate| std::cmp::Reverse(candidate.score));
        if candidates.is_empty() {
            return Ranking::only(
                position.ending().map_or(Score::DRAW, Score::of_ending),
                position,
            );
        }
        Ranking { best: candidates.remove(0), others: candidates }
    }

    fn only(score: Score, position: &Position) -> Ranking {
        Ranking { best: Candidate::new(score, Line::new(position.clone())), others: Vec::new() }
    }

    pub fn score(&self) -> Score {
        self.best.score
    }

    pub fn iter(&self) -> impl Iterator<Item = &Candidate> {
        std::iter::once(&self.best).chain(&self.others)
    }

    /// Cuts every line to so many plies.
    pub fn shorten(&mut self, plies: usize) {
        for own in std::iter::once(&mut self.best).chain(&mut self.others) {
            own.line = own.line.prefix(plies);
        }
    }

    /// Takes a truer line for the best move, which may then be best no longer.
    pub fn replace_best(&mut self, truer: Candidate) {
        let place = self.others.partition_point(|other| other.score > truer.score);
        self.others.insert(place, truer);
        self.best = self.others.remove(0);
    }

    /// Takes a deeper line in place of the one that starts with the same move.
    pub fn with(self, deeper: Candidate) -> Ranking {
        let (start, first) = (deeper.line.start().clone(), deeper.first());
        let others = self.iter().filter(|own| own.first() != first).cloned();
        Ranking::of(others.chain([deeper]).collect(), &start)
    }

    /// A move's line, if it was searched as deeply as the best.
    pub fn find(&self, first: Move) -> Option<&Candidate> {
        self.iter().find(|candidate| !candidate.sketched && candidate.first() == Some(first))
    }

    pub fn within(&self, margin_cp: u16) -> impl Iterator<Item = &Candidate> {
        let least = self.score().centipawns() - i32::from(margin_cp);
        self.iter().filter(move |c| c.score.centipawns() >= least && !c.line.is_empty())
    }

    /// The moves that may stand in for the best: close to it, and no inaccuracy themselves.
    pub fn near_best<'a>(&'a self, rules: &Rules) -> impl Iterator<Item = &'a Candidate> + use<'a> {
        let (best, rules) = (self.score(), *rules);
        self.iter().filter(move |own| !own.line.is_empty() && is_near(own.score, best, &rules))
    }
}

pub fn is_near(score: Score, best: Score, rules: &Rules) -> bool {
    best.centipawns() - score.centipawns() <= rules.candidate_margin_cp.into()
        && plytale_chess::label(best, score).is_none()
}

/// Scores closer than this are the same to a player, and often to the next search.
const CLEAR_GAP_CP: i32 = 50;

pub fn is_clearly_above(score: Score, other: Score) -> bool {
    score.centipawns() - other.centipawns() >= CLEAR_GAP_CP
}
