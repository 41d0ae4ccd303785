//! How counter-intuitive a key move is.

use plytale_chess::{Answer, Line, Score, material};
use shakmaty::uci::UciMove;

use super::{Surprise, solution::Solution};
use crate::search::{Asked, Oracle, Search};

/// The depth of the weak search, which the strong one passes through.
const WEAK: u8 = 4;
/// The depth and the material at which a part of the score is full.
const DEEPEST: f64 = 20.0;
const MOST_GIVEN: f64 = 9.0;
/// The weights of the depth, the gap and the material.
const WEIGHTS: [f64; 3] = [0.6, 0.25, 0.15];
/// What is left of the score of a key that wins much at once.
const LEAST_LEFT: f64 = 0.3;
/// The weight of people, beside those three together, where a network predicts them.
const PEOPLE: f64 = 0.2;

impl Surprise {
    /// From the key's searches. What is given is known only with the whole solution.
    pub(super) fn of(past: &Line, found: &Solution, oracle: &Oracle) -> Asked<Surprise> {
        let (start, key) = (past.end(), found.line.played(1));
        let likely = oracle.predict(past)?;
        let firsts = oracle
            .answer(start, Search::Lines)
            .map(|answer| first_choices(&answer))
            .unwrap_or_default();
        let others =
            firsts.iter().filter(|(_, own, _)| Some(*own) != key.map(UciMove::from_chess960));
        let weak = firsts.iter().rfind(|(depth, ..)| *depth <= WEAK).or(firsts.first());
        let gap =
            weak.map_or(0.0, |(.., weak)| found.choices[0].best.score.chances() - weak.chances());
        Ok(Surprise {
            settled_depth: others.map(|(depth, ..)| *depth).max().unwrap_or(0).saturating_add(1),
            weak_gap: to_thousandths(gap.max(0.0)),
            given: 0,
            people: likely.map(|likely| {
                let own = likely.moves.iter().find(|(played, _)| Some(*played) == key);
                own.map_or(0, |(_, share)| share.percent())
            }),
        })
    }

    pub(super) fn with_material_of(self, found: &Solution) -> Surprise {
        let line = &found.line;
        // What is taken straight back is a trade.
        let down = |ply: usize| -line.sum(ply).max(line.sum(line.len().min(ply + 1)));
        let most = (2..=line.len().min(found.plies + 1)).step_by(2).map(down).max();
        let at_once =
            line.played(1).map_or(0, |key| material::after_exchange(line.start().chess(), key));
        Surprise { given: most.unwrap_or(0).max(0) - at_once.max(0), ..self }
    }

    pub(super) fn score(&self) -> f64 {
        let parts = [
            f64::from(self.settled_depth).log(DEEPEST),
            self.weak_gap,
            f64::from(self.given) / MOST_GIVEN,
        ];
        let engine: f64 =
            parts.iter().zip(WEIGHTS).map(|(part, weight)| weight * part.clamp(0.0, 1.0)).sum();
        // An engine may be slow to take a free queen, but no player is.
        let engine = engine * (1.0 + f64::from(self.given) / MOST_GIVEN).clamp(LEAST_LEFT, 1.0);
        to_thousandths(self.people.map_or(engine, |percent| {
            (1.0 - PEOPLE) * engine + PEOPLE * (1.0 - f64::from(percent) / 100.0)
        }))
    }
}

/// The best move and its score at each depth.
pub(super) fn first_choices(answer: &Answer) -> Vec<(u8, UciMove, Score)> {
    let earlier = answer.on_the_way.iter().filter_map(|iteration| {
        iteration.ranking.first().map(|(best, score)| (iteration.depth, *best, *score))
    });
    let last = answer
        .variations
        .first()
        .and_then(|best| Some((answer.depth, *best.moves.first()?, best.score)));
    earlier.chain(last).collect()
}

/// Few digits read back from JSON exactly, so a resumed evolution ranks as an unbroken one does.
fn to_thousandths(value: f64) -> f64 {
    (value * 1000.0).round() / 1000.0
}
