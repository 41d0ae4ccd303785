//! Playing a line out ply by ply: the natural road for the defender, and the quickest gain for
//! the punisher.

use plytale_chess::{Label, Line, Score, label};

use super::{LONGEST_TOLD, Reading, by_promise, extend};
use crate::search::{Asked, Candidate, Oracle, Ranking, Search, all};

#[derive(Clone)]
pub struct Walk {
    /// Up to the payoff.
    pub line: Line,
    /// The search of the position after each odd ply, up to the payoff.
    pub branches: Vec<Ranking>,
    /// The search of the position after the payoff.
    pub end: Ranking,
}

impl Walk {
    /// The mover's score at the end of the line.
    pub fn end_score(&self) -> Score {
        self.end.score().negated_if(self.line.len() % 2 == 1)
    }

    pub fn cut(&self, payoff: usize, oracle: &Oracle) -> Asked<Walk> {
        Walk::ending(self.line.prefix(payoff), self.branches.clone(), oracle)
    }

    pub fn ending(line: Line, mut branches: Vec<Ranking>, oracle: &Oracle) -> Asked<Walk> {
        branches.truncate(line.len().div_ceil(2));
        Ok(Walk { end: oracle.rank(line.end(), Search::Branches)?, line, branches })
    }
}

/// Follows a candidate's first move to a payoff, if the branch tests still find one.
pub fn walk(candidate: &Line, score: Score, debt: i32, oracle: &Oracle) -> Asked<Option<Walk>> {
    let (mut line, mut branches) = (candidate.clone(), Vec::new());
    for ply in (1..LONGEST_TOLD).step_by(2) {
        let so_far = line.prefix(ply);
        let defences = oracle.rank(so_far.end(), Search::Branches)?;
        let Some(road) = natural_road(&so_far, &defences, oracle) else { break };
        line = extend(so_far.then(&road.line), ply, oracle)?;
        branches.push(defences);

        let payoff = |line: &Line| Reading::hopeful(line, debt).map(|reading| reading.payoff);
        if payoff(&line).is_none_or(|payoff| payoff > ply + 2) && ply + 2 < LONGEST_TOLD {
            let Some(quicker) = cash_in(&line.prefix(ply + 1), debt, oracle)? else { break };
            line = quicker;
        }
        if let Some(payoff) = payoff(&line).filter(|&payoff| payoff <= ply + 1) {
            let walk = Walk::ending(line.prefix(payoff), branches, oracle)?;
            return Ok((!throws_away(score, walk.end_score())).then_some(walk));
        }
        if line.len() < ply + 2 {
            break;
        }
    }
    Ok(None)
}

/// Near-best moves can add up to a line that throws the advantage away.
pub fn throws_away(had: Score, left: Score) -> bool {
    matches!(had, Score::Cp(_)) && label(had, left) >= Some(Label::Mistake)
}

/// The recapture when it is a road, else the engine's first choice.
fn natural_road<'a>(line: &Line, defences: &'a Ranking, oracle: &Oracle) -> Option<&'a Candidate> {
    let roads = || defences.within(oracle.rules().road_margin_cp);
    let recaptures = |road: &&Candidate| line.then(&road.line.prefix(1)).recaptures(line.len() + 1);
    roads().find(recaptures).or_else(|| roads().next())
}

/// Goes on with the near-best move that pays off soonest.
fn cash_in(so_far: &Line, debt: i32, oracle: &Oracle) -> Asked<Option<Line>> {
    let choices = oracle.rank(so_far.end(), Search::Branches)?;
    let onward = |choice: &Candidate| extend(so_far.then(&choice.line), so_far.len(), oracle);
    let lines = all(choices.near_best(oracle.rules()).map(onward))?;
    Ok(by_promise(&lines, debt).first().map(|(index, _)| lines[*index].clone()))
}
