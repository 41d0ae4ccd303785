//! Following the best defence for as long as the solver has only one good move.

use plytale_chess::{Line, Position, Score};
use shakmaty::Position as _;

use super::{Choice, Flaw, Goal, Scored};
use crate::{
    lines::{extend, first_rest},
    search::{Asked, Oracle, Search},
};

/// By how much an only move beats the second, in winning chances from -1 to 1: two pawns from a
/// level game. Lichess asks for 0.7, of engines whose scores ran about twice as high.
const GAP: f64 = 0.35;
/// The same in the published definition, which asks for nothing else.
const PUBLISHED_GAP: f64 = 0.5;
/// What a sieve asks for, as the search after it will score a little differently.
const SIEVE_GAP: f64 = 0.3;
/// No solution has more moves of the solver's.
const LONGEST: usize = 8;
/// How much is shown of a line that is no solution.
const FLAWED_PLIES: usize = 5;
/// How many plies are told after the solution, to end an exchange or reach a stalemate.
const TOLD_AFTER: usize = 5;

/// Whose definition of the only good move is used.
#[derive(Clone, Copy, PartialEq)]
pub enum Test {
    Own,
    Published,
}

pub struct Solution {
    test: Test,
    /// The solution, and what the engine has after it.
    pub line: Line,
    pub plies: usize,
    /// Never empty.
    pub choices: Vec<Choice>,
    pub flaw: Option<Flaw>,
    /// The solver's, by the last search along the line.
    pub end_score: Score,
}

impl Choice {
    /// With the best move's line.
    fn at(position: &Position, oracle: &Oracle) -> Asked<Option<(Choice, Line)>> {
        let mut lines = oracle.lines(position, Search::Lines)?.into_iter().filter_map(|own| {
            Some((Scored { san: position.san(own.first()?), score: own.score }, own.line))
        });
        let (best, second) = (lines.next(), lines.next().map(|(second, _)| second));
        Ok(best.map(|(best, line)| (Choice { best, second }, line)))
    }

    fn gap(&self) -> Option<f64> {
        Some(self.best.score.chances() - self.second.as_ref()?.score.chances())
    }

    fn rival(&self, at: usize, test: Test) -> Option<Flaw> {
        let is_rival = |second: &&Scored| match test {
            // The task must be one that the second move fails at.
            Test::Own => {
                self.gap() < Some(GAP)
                    || Goal::short_of_mate(second.score) == Goal::short_of_mate(self.best.score)
            }
            Test::Published => self.gap() <= Some(PUBLISHED_GAP),
        };
        let second = self.second.as_ref().filter(is_rival)?;
        Some(Flaw::Second { at, san: second.san.clone() })
    }
}

impl Solution {
    /// As far as one search shows it.
    pub fn key(start: &Position, test: Test, oracle: &Oracle) -> Asked<Option<Solution>> {
        Ok(Choice::at(start, oracle)?.map(|(choice, line)| {
            let flaw = match (&choice.second, Goal::from(choice.best.score)) {
                (None, _) => Some(Flaw::OnlyLegalMove),
                (_, Goal::Resist) if test == Test::Own => Some(Flaw::Lost),
                _ => choice.rival(1, test),
            };
            let plies = ending_on_a_move(line.len().min(FLAWED_PLIES));
            Solution {
                test,
                line,
                plies,
                end_score: choice.best.score,
                choices: vec![choice],
                flaw,
            }
        }))
    }

    pub fn is_promising(&self) -> bool {
        self.flaw != Some(Flaw::Lost) && self.choices[0].gap() >= Some(SIEVE_GAP)
    }

    /// Tested, and with enough of a line after it to be told.
    pub fn followed(self, oracle: &Oracle) -> Asked<Solution> {
        let mut found = self.tested(oracle)?;
        if found.flaw.is_none() && found.line.end().ending().is_none() {
            found.line = extend(found.line, found.plies.saturating_sub(2), oracle)?;
        }
        Ok(found)
    }

    /// With each later move of the solver's searched in its turn.
    pub fn tested(mut self, oracle: &Oracle) -> Asked<Solution> {
        if self.flaw.is_some() {
            return Ok(self);
        }
        let (key, mut plies) = (self.choices[0].clone(), 1);
        let second = key.second.map_or(Score::Mated(0), |second| second.score);
        let is_refuted = |score: Score| {
            score.chances() < second.chances() + GAP / 2.0
                || Goal::short_of_mate(score) >= Goal::short_of_mate(second)
        };
        self.plies = 1;
        for at in 2..=LONGEST {
            if self.line.len() == plies {
                self.line =
                    self.line.then(&oracle.rank(self.line.end(), Search::Onward)?.best.line);
            }
            let so_far = self.line.prefix(plies + 1);
            let repeats =
                (0..plies).any(|ply| so_far.position(ply).chess() == so_far.end().chess());
            if repeats || so_far.end().ending().is_some() {
                break;
            }
            let Some((choice, onward)) = Choice::at(so_far.end(), oracle)? else { break };
            (self.line, self.end_score) = (so_far.then(&onward), choice.best.score);
            // Any mate ends a puzzle, so a second one is no flaw.
            let (mates, is_forced) = (self.line.prefix(plies + 2).mates(), choice.second.is_none());
            let rival = choice.rival(at, self.test).filter(|_| !mates);
            self.flaw = match self.test == Test::Own && is_refuted(choice.best.score) {
                true => Some(Flaw::Refuted { at }),
                false if rival.is_some() && self.can_end(plies) => break,
                false => rival,
            };
            self.choices.push(choice);
            plies += 2;
            // A solution does not end on a move that anyone would make.
            if mates || !is_forced {
                self.plies = plies;
            }
            if self.flaw.is_some() {
                return Ok(self);
            }
        }
        Ok(self)
    }

    /// Whether the point is made, so that it does not matter how the solver goes on. It is not
    /// before a short mate, nor before what was given is taken back.
    fn can_end(&self, plies: usize) -> bool {
        let takes_back =
            self.line.sum(plies + 1) < 0 && self.line.sum(plies + 2) > self.line.sum(plies + 1);
        match Goal::from(self.choices[0].best.score) {
            Goal::Mate(_) => false,
            Goal::Win | Goal::Advantage => !takes_back,
            Goal::Hold | Goal::Resist => true,
        }
    }

    /// No more than both the first search and the last one bear out.
    pub fn goal(&self) -> Goal {
        match Goal::from(self.choices[0].best.score) {
            Goal::Mate(moves) if self.line.mates() && self.line.len() < 2 * usize::from(moves) => {
                Goal::Mate(moves)
            }
            first => first.max(Goal::short_of_mate(self.end_score)),
        }
    }

    /// How many plies to tell. A sum in the middle of an exchange would mislead.
    pub fn told(&self) -> usize {
        let (line, most) = (&self.line, self.plies + TOLD_AFTER);
        if line.len() <= most && line.end().chess().is_stalemate() {
            return line.len();
        }
        let gives_back = |rest: &usize| *rest <= most && line.sum(*rest) < line.sum(self.plies);
        first_rest(line, self.plies).filter(gives_back).unwrap_or(self.plies)
    }
}

fn ending_on_a_move(plies: usize) -> usize {
    plies.saturating_sub(1) | 1
}
