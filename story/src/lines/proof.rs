//! Testing every road of a line. Each is followed along one line, with no roads of its own.

use std::cmp::Reverse;

use plytale_chess::{Line, Score, material, pressure};

use super::{
    Walk, extend,
    reading::{HORIZON, before_giving_back, evidence, gain},
    to_checkmate,
};
use crate::{
    format::{Road, RoadOutcome},
    search::{Asked, Candidate, Oracle, Search, all},
};

/// How many of the punisher's moves on one road may be searched for a way to cash in.
const SEARCHES_PER_ROAD: usize = 3;
/// The plies of a road in which what falls is still part of the same blow.
const SOON: usize = 7;

pub struct Proof {
    pub roads: Vec<Tested>,
    /// What the told line holds after its payoff.
    pub kept: i32,
    /// The sum at the payoff.
    sum: i32,
    debt: i32,
}

pub struct Tested {
    /// The ply at which the defender takes this road.
    pub ply: usize,
    /// From the start of the scene.
    pub line: Line,
    pub told: bool,
    gap_cp: Option<i32>,
    mated: bool,
    /// The sum at which the punisher has gained a piece's worth.
    piece: i32,
    /// The most that the punisher holds on it; `None` if it never comes to rest.
    gain: Option<i32>,
    /// The line on which to look further, and the first ply after which nobody has looked.
    lead: (Line, usize),
}

impl Tested {
    pub fn keeps(&self, sum: i32) -> bool {
        self.mated || self.gain.is_some_and(|gain| gain >= sum)
    }

    /// Keeps the line that gains most as the evidence, and the one that promises most as the lead.
    fn follow(&mut self, lines: Vec<Line>, from: usize, sum: i32) {
        // A defender who is a piece down soon throws in more, which a deeper search may not.
        let gain = |line: &Line| {
            let soon = gain(line, self.ply..self.ply + SOON).filter(|soon| *soon >= self.piece);
            soon.or_else(|| gain(line, self.ply..self.ply + HORIZON))
        };
        let promise =
            |line: &&Line| Reverse((before_giving_back(line, from, sum).is_some(), gain(line)));
        if let Some(line) = lines.iter().min_by_key(promise) {
            self.lead = (line.clone(), before_giving_back(line, from, sum).unwrap_or(from));
        }
        let best = lines
            .into_iter()
            .map(|line| (gain(&line), line))
            .min_by_key(|(gain, _)| Reverse(*gain));
        if let Some(best) = best.filter(|(gain, _)| *gain > self.gain || self.gain.is_none()) {
            (self.gain, self.line) = best;
        }
    }
}

impl Proof {
    pub fn is_proved(&self) -> bool {
        self.ways_out().next().is_none()
    }

    /// The roads that are not shown to lose anything.
    pub fn ways_out(&self) -> impl Iterator<Item = &Tested> {
        self.roads.iter().filter(|road| !road.keeps(self.debt + 1))
    }

    /// The least gain over the told line and every road.
    pub fn least(&self) -> i32 {
        let gains = self.roads.iter().filter(|road| !road.mated).filter_map(|road| road.gain);
        gains.fold(self.kept, i32::min)
    }

    pub fn records(&self) -> Vec<Road> {
        let record = |road: &Tested| {
            // More than the story's sum is not needed, and would rest on the line's tail.
            let net = road.gain.filter(|_| !road.mated).map(|gain| gain.min(self.sum));
            let plies = net.and_then(|net| evidence(&road.line, road.ply, net));
            let line = road.line.prefix(plies.unwrap_or(usize::MAX)).suffix(road.ply - 1).sans();
            let outcome = match road.gain {
                _ if road.mated => RoadOutcome::Mate,
                Some(gain) if gain > self.debt => RoadOutcome::Loses,
                Some(_) => RoadOutcome::Escapes,
                None => RoadOutcome::Open,
            };
            let (ply, gap_cp, told) = (road.ply, road.gap_cp, road.told);
            Some(Road { ply, san: line.first()?.clone(), gap_cp, told, line, outcome, net })
        };
        self.roads.iter().filter_map(record).collect()
    }
}

/// Tests a walk's roads. There is no story if the told line itself does not hold.
pub fn prove(walk: Walk, debt: i32, oracle: &Oracle) -> Asked<Option<(Walk, Proof)>> {
    let Some(proof) = test(&walk, debt, oracle)? else { return Ok(None) };
    if let Some(payoff) = before_a_desperate_sacrifice(&walk.line, debt) {
        let shorter = walk.cut(payoff, oracle)?;
        if let Some(sooner) = test(&shorter, debt, oracle)?.filter(Proof::is_proved) {
            return Ok(Some((shorter, sooner)));
        }
    }
    // Where the later plies add nothing that every road backs, the story can stop sooner.
    let line = &walk.line;
    let backed = if proof.is_proved() { proof.least() } else { debt + 1 };
    let could_stop = |&ply: &usize| {
        let fair = proof.is_proved() || 2 * (line.sum(ply) - debt) >= proof.kept - debt;
        line.sum(ply) > line.sum(ply - 1)
            && (ply..=line.len()).all(|later| line.sum(later) >= line.sum(ply))
            && line.sum(ply) >= backed
            && fair
    };
    if let Some(payoff) = (1..line.len()).step_by(2).find(could_stop) {
        let shorter = walk.cut(payoff, oracle)?;
        let sooner = test(&shorter, debt, oracle)?;
        if let Some(sooner) = sooner.filter(|sooner| sooner.is_proved() && sooner.least() >= backed)
        {
            return Ok(Some((shorter, sooner)));
        }
    }
    Ok(Some((walk, proof)))
}

/// The ply after which the defender, already a piece down, gives more away by choice.
fn before_a_desperate_sacrifice(line: &Line, debt: i32) -> Option<usize> {
    (1..line.len()).step_by(2).find(|&ply| {
        let position = line.position(ply);
        let is_given = line.played(ply + 1).is_some_and(|reply| {
            let was_safe =
                reply.from().is_some_and(|from| !pressure::hangs(position.board(), from));
            was_safe && material::after_exchange(position.chess(), reply) < 0
        });
        line.sum(ply) > line.sum(ply - 1)
            && line.sum(ply) - debt >= 2
            && is_given
            && !position.is_check()
            && !line.recaptures(ply + 1)
    })
}

fn test(walk: &Walk, debt: i32, oracle: &Oracle) -> Asked<Option<Proof>> {
    let (payoff, sum) = (walk.line.len(), walk.line.sum(walk.line.len()));
    let (roads, onward) = (roads(walk, debt, oracle), onward(walk, oracle));
    let (mut roads, onward) = (roads?, onward?);

    let mut budget = usize::from(oracle.rules().road_searches);
    for _ in 0..SEARCHES_PER_ROAD {
        let inside = |road: &&mut Tested| road.lead.1 < road.lead.0.len().min(road.ply + HORIZON);
        let mut short: Vec<&mut Tested> =
            roads.iter_mut().filter(|road| !road.keeps(sum)).filter(inside).collect();
        short.sort_by_key(|road| (!road.told, road.keeps(debt + 1)));
        short.truncate(budget);
        budget -= short.len();
        all(short.into_iter().map(|road| cash_in(road, sum, oracle)))?;
    }

    let reply = roads.iter().find(|road| road.told && road.ply > payoff);
    let kept = match (reply, onward) {
        (Some(reply), _) if reply.mated => Some(sum),
        (Some(reply), _) => reply.gain,
        (None, onward) => onward,
    };
    let kept = kept.map(|kept| kept.min(sum)).filter(|&kept| kept > debt && 2 * kept >= sum);
    // A told road inside the line is the line itself.
    for road in roads.iter_mut().filter(|road| road.told && road.ply <= payoff) {
        road.gain = kept;
    }
    Ok(kept.map(|kept| Proof { roads, kept, sum, debt }))
}

/// What the punisher holds when it is its own move after the payoff.
fn onward(walk: &Walk, oracle: &Oracle) -> Asked<Option<i32>> {
    let payoff = walk.line.len();
    if payoff % 2 == 1 {
        return Ok(None);
    }
    let follow = |choice: &Candidate| extend(walk.line.then(&choice.line), payoff, oracle);
    let lines = all(walk.end.near_best(oracle.rules()).map(follow))?;
    Ok(lines.iter().filter_map(|line| gain(line, payoff..payoff + HORIZON)).max())
}

fn roads(walk: &Walk, debt: i32, oracle: &Oracle) -> Asked<Vec<Tested>> {
    let (mut roads, sum) = (Vec::new(), walk.line.sum(walk.line.len()));
    for (defences, ply) in walk.branches.iter().zip((2..).step_by(2)) {
        let told_move = walk.line.played(ply).or(defences.best.first());
        roads.extend(defences.within(oracle.rules().road_margin_cp).map(|defence| {
            let gap_cp = match (defences.score(), defence.score) {
                (Score::Cp(best), Score::Cp(own)) => Some(i32::from(best) - i32::from(own)),
                _ => None,
            };
            let told = defence.first() == told_move;
            let line = walk.line.prefix(ply - 1).then(&defence.line);
            let is_the_line = told && ply <= walk.line.len();
            let mate = match defence.score {
                Score::Mated(_) if !is_the_line => to_checkmate(line.clone(), oracle)?,
                _ => None,
            };
            let (mated, line) = (mate.is_some(), mate.unwrap_or(line));
            let mut road = Tested {
                ply,
                lead: (line.clone(), ply),
                line,
                told,
                gap_cp,
                mated,
                piece: debt + 3,
                gain: None,
            };
            if is_the_line {
                road.line = walk.line.clone();
                road.gain = Some(sum);
            } else if !mated {
                road.follow(vec![extend(road.line.clone(), ply - 1, oracle)?], ply, sum);
            }
            Ok(road)
        }));
    }
    all(roads)
}

/// Lets the punisher leave the road's lead for any near-best move that gains more.
fn cash_in(road: &mut Tested, sum: i32, oracle: &Oracle) -> Asked<()> {
    let so_far = road.lead.0.prefix(road.lead.1);
    let choices = oracle.rank(so_far.end(), Search::Branches)?;
    let onward = |choice: &Candidate| extend(so_far.then(&choice.line), so_far.len(), oracle);
    road.follow(all(choices.near_best(oracle.rules()).map(onward))?, so_far.len() + 2, sum);
    Ok(())
}
