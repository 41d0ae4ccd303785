//! Several lines for little more than the cost of one.
//!
//! Six deep lines cost six times one, and most are never told. So only the best move is searched
//! deeply. The others come from a shallower sketch, and get a deep search when something rests on them.

use std::{cmp::Reverse, num::NonZeroU8};

use plytale_chess::{Limits, Position, Score};

use super::{Asked, Candidate, Oracle, Search};
use crate::Stage;

/// A sketch that is fewer plies shallower than this saves too little.
const LEAST_SAVED: u8 = 4;
/// A defence that misses being a road by so little would go untested, so its search is thorough.
const NEAR_A_ROAD_CP: i32 = 25;

impl Oracle<'_> {
    /// The engine's own lines, best first, with no underpromotion put right.
    pub fn lines(&self, position: &Position, search: Search) -> Asked<Vec<Candidate>> {
        let lines = self.listed(position, search)?;
        let is_barely_no_road = |own: &Candidate| {
            let gap = lines[0].score.centipawns() - own.score.centipawns();
            (1..=NEAR_A_ROAD_CP).contains(&(gap - i32::from(self.rules().road_margin_cp)))
        };
        if search == Search::Branches && self.stops_early() && lines.iter().any(is_barely_no_road) {
            return self.thorough().listed(position, search);
        }
        Ok(lines)
    }

    fn listed(&self, position: &Position, search: Search) -> Asked<Vec<Candidate>> {
        let limits = self.limits(search);
        let saves = |sketch: &NonZeroU8| {
            matches!(search, Search::Lines | Search::Branches)
                && sketch.saturating_add(LEAST_SAVED) <= limits.depth
        };
        let Some(depth) = self.settings.sketch_depth().filter(saves) else {
            return self.searched(position, limits, &[], search.stage());
        };
        // At a moment, the one deep line is the search that confirms the mistake.
        let stage = if search == Search::Lines { Stage::Confirm } else { Stage::Lines };
        let best =
            self.searched(position, Limits { multipv: NonZeroU8::MIN, ..limits }, &[], stage);
        let depth =
            if search == Search::Lines { self.settings.candidates_depth(depth) } else { depth };
        // A close label rests on the best line alone, so its candidates need not be thorough.
        let is_thorough = self.is_thorough && search != Search::Lines;
        let sketcher = Oracle { is_thorough, ..self.clone() };
        let sketch = sketcher.searched(position, Limits { depth, ..limits }, &[], Stage::Lines);
        let (best, sketch) = (best?.pop(), sketch?);
        Ok(best.map(|best| merged(best, sketch, search)).unwrap_or_default())
    }

    /// One of the candidates at a moment, by a search of the full depth.
    pub fn in_depth(&self, candidate: &Candidate) -> Asked<Candidate> {
        let Some(first) = candidate.first().filter(|_| candidate.sketched) else {
            return Ok(candidate.clone());
        };
        let limits = Limits { multipv: NonZeroU8::MIN, ..self.limits(Search::Lines) };
        Ok(self
            .searched(candidate.line.start(), limits, &[first], Stage::Shortlist)?
            .pop()
            .unwrap_or_else(|| candidate.clone()))
    }
}

/// Puts the sketch's scores on the scale of the deep one, erring on the side that claims less:
/// a candidate is not raised, and a defence stays as close to the best as the sketch had it.
fn merged(best: Candidate, sketch: Vec<Candidate>, search: Search) -> Vec<Candidate> {
    let same = sketch.iter().find(|own| own.first() == best.first());
    let anchor = if search == Search::Lines { sketch.first() } else { same.or(sketch.last()) };
    let (anchor, count) = (anchor.map_or(best.score, |anchor| anchor.score), sketch.len());
    let score = |own: Score| match (best.score, anchor, own) {
        // Stockfish can prune a mate that it sees when it must rank several moves.
        (_, _, Score::Mates(_)) => own,
        (Score::Cp(deep), Score::Cp(anchor), Score::Cp(cp)) => {
            let moved = cp.saturating_add(deep.saturating_sub(anchor)).min(deep);
            Score::Cp(if search == Search::Lines { moved.min(cp) } else { moved })
        }
        _ => own.min(best.score),
    };
    let others = sketch.into_iter().filter(|own| own.first() != best.first());
    let others = others.map(|own| Candidate { score: score(own.score), sketched: true, ..own });
    let mut lines: Vec<Candidate> =
        std::iter::once(best.clone()).chain(others).take(count.max(1)).collect();
    lines.sort_by_key(|line| Reverse(line.score));
    lines
}

#[cfg(test)]
mod tests {
    use plytale_chess::Line;

    use super::*;

    fn merging(search: Search, best: (&str, Score), sketch: &[(&str, Score)]) -> String {
        let candidate = |(san, score): (&str, Score)| {
            Candidate::new(score, Line::read(Position::default(), san).unwrap())
        };
        let lines =
            merged(candidate(best), sketch.iter().copied().map(candidate).collect(), search);
        lines.iter().map(|own| format!("{} {} ", own.line.sans().concat(), own.score)).collect()
    }

    #[test]
    fn a_sketched_score_errs_on_the_side_that_claims_less() {
        use Score::{Cp, Mates};
        let close = [("e4", Cp(-400)), ("d4", Cp(-410))];
        assert_eq!(merging(Search::Lines, ("e4", Cp(-250)), &close), "e4 -2.50 d4 -4.10 ");
        assert_eq!(merging(Search::Branches, ("e4", Cp(-250)), &close), "e4 -2.50 d4 -2.60 ");
        let refuted = [("a3", Cp(300)), ("e4", Cp(0)), ("d4", Cp(-10))];
        assert_eq!(merging(Search::Branches, ("e4", Cp(0)), &refuted), "e4 0.00 a3 0.00 d4 -0.10 ");
        let mates = [("d4", Mates(2)), ("e4", Mates(3))];
        assert_eq!(merging(Search::Lines, ("e4", Mates(3)), &mates), "d4 #2 e4 #3 ");
    }
}
