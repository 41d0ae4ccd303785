//! Takes a good move through the same stages. It is told as the better move beside a worse one that
//! a player might choose, and on its own where there is none.

use std::cmp::Reverse;

use plytale_chess::{Line, Permille, Side, label, material, tactics};
use shakmaty::{Move, Position as _};

use super::scenes::{self, BothScenes};
use crate::{
    audit,
    claim::{Claim, Feat, Headline, NOTABLE},
    format::{Alternative, Lead, Merit, Scene},
    lines::LeadIn,
    reason::{Case, MovePair},
    scene::{Setup, Shows},
    search::{Asked, Candidate, Oracle, Ranking, Search, all},
};

/// A rarer move is not one that a reader thinks of.
const LIKELY: Permille = Permille(50);
const MOST_TRIED: usize = 3;

pub struct GoodMove<'a> {
    /// The known moves before it.
    pub earlier: &'a Line,
    pub own: &'a Candidate,
    pub ranking: &'a Ranking,
    /// The claims that its scene starts with.
    pub opening: Vec<Headline>,
}

impl GoodMove<'_> {
    /// With the natural alternative, if that is worse.
    pub fn compared(&self, oracle: &Oracle) -> Asked<Option<Merit>> {
        let mut others = self.ranking.iter().filter(|other| other.first() != self.own.first());
        let second = others.next().filter(|second| self.is_better_than(second));
        let second = second.and_then(Candidate::first);
        // Where every other move is worse, the best of them shows what the move is needed for.
        let needed = second.map(|second| self.beside(second, oracle)).transpose();
        let natural = self.natural_error(oracle)?.filter(|natural| Some(*natural) != second);
        let tempting = natural.map(|natural| self.beside(natural, oracle)).transpose()?.flatten();
        let (scene, next_best) = needed?.flatten().unzip();
        let alternative = tempting.map(|(_, alternative)| alternative).or(next_best);
        let needed = scene.flatten().map(without_small_print).filter(|scene| self.starts(scene));
        let merit = match needed {
            Some(scene) if gains(&scene) => self.merit(scene),
            // Beside another move, a gain that both make is left out. It is still what this one does.
            Some(scene) => {
                self.alone(oracle)?.filter(|own| gains(&own.scene)).or(self.merit(scene))
            }
            None => self.alone(oracle)?,
        };
        Ok(merit.map(|merit| Merit { alternative, ..merit }))
    }

    /// Only what it does.
    pub fn alone(&self, oracle: &Oracle) -> Asked<Option<Merit>> {
        let lead_in = LeadIn::up_to(self.earlier, self.earlier.len());
        let scene = scenes::of_good_move(self.own, &self.setup(&lead_in, Shows::Choice), oracle)?;
        Ok(scene.filter(|scene| self.starts(scene)).and_then(|scene| self.merit(scene)))
    }

    /// A merit of this move as a highlight, unless the audit turns the praise down.
    pub fn praised(&self, mut merit: Merit, feat: Feat) -> Option<Merit> {
        let praise = [Claim::Headline(Headline::Praised { feat })];
        merit.scene.claims.splice(..self.opening.len(), praise);
        let lead_in = LeadIn::up_to(self.earlier, self.earlier.len());
        audit::scene(&merit.scene, &scenes::past(&self.setup(&lead_in, Shows::Choice))).ok()?;
        Some(Merit { kind: Some(feat), ..merit })
    }

    fn starts(&self, scene: &Scene) -> bool {
        scene.steps.first().map(|step| &step.san) == self.own.line.prefix(1).sans().first()
    }

    fn is_better_than(&self, other: &Candidate) -> bool {
        label(self.own.score, other.score).is_some()
    }

    fn merit(&self, scene: Scene) -> Option<Merit> {
        let start = self.earlier.end();
        Some(Merit {
            ply: start.ply(),
            side: Side::from(start.turn()),
            fen: start.fen(),
            played: start.san(self.own.first()?),
            kind: None,
            summary: String::new(),
            scene,
            alternative: None,
        })
    }

    fn setup<'a>(&'a self, lead_in: &'a LeadIn, shows: Shows<'a>) -> Setup<'a> {
        Setup {
            start: self.earlier.end(),
            candidates: vec![self.own],
            score: self.own.score,
            lead_in,
            earlier: self.earlier,
            opening: self.opening.clone(),
            shows,
            best: &self.own.line,
            told_line: None,
        }
    }

    /// The likeliest other move that a shallow search finds to be an error.
    fn natural_error(&self, oracle: &Oracle) -> Asked<Option<Move>> {
        let likely = likely_moves(self.earlier, oracle)?.into_iter().map(|(played, _)| played);
        let others = likely.filter(|other| Some(*other) != self.own.first()).take(MOST_TRIED);
        let tried = all(others.map(|other| oracle.best_of(self.earlier.end(), &[other])))?;
        let error = tried.into_iter().flatten().find(|it| self.is_better_than(it));
        Ok(error.and_then(|error| error.first()))
    }

    /// This move's scene and another's, told as if the other had been played. `None` if a deeper
    /// search finds the other no worse.
    fn beside(&self, other: Move, oracle: &Oracle) -> Asked<Option<(Option<Scene>, Alternative)>> {
        let (mut past, start) = (self.earlier.clone(), self.earlier.end());
        past.push(other);
        let replies = oracle.rank(past.end(), Search::Lines)?;
        let played = past.suffix(self.earlier.len()).then(&replies.best.line);
        let score = -replies.score();
        if label(self.own.score, score).is_none() {
            return Ok(None);
        }
        let [before, after] = [self.earlier, &past].map(|line| LeadIn::up_to(line, line.len()));
        let better = self.setup(&before, Shows::Correct { played: &played, score });
        let cost = Setup {
            start: past.end(),
            candidates: replies.near_best(oracle.rules()).collect(),
            score: replies.score(),
            lead_in: &after,
            earlier: &past,
            opening: vec![Headline::Instead { san: start.san(other) }],
            shows: Shows::Consequence { choice: Some((other, self.ranking)) },
            best: &replies.best.line,
            told_line: None,
        };
        let choice = MovePair {
            played: &played,
            mistake: other,
            better: self.own,
            alternatives: &better.candidates,
            earlier: self.earlier,
            lead_in: &before,
        };
        let case = Case { past: &past, replies: &replies, lead_in: &after, choice: Some(choice) };
        let BothScenes { reason, consequence, correct } =
            scenes::of_mistake(&case, &cost, Some(&better), oracle)?;
        let lead = reason.map_or(Lead::Allowed, |reason| reason.lead);
        Ok(Some((correct, Alternative { played: start.san(other), lead, scene: consequence })))
    }
}

fn gains(scene: &Scene) -> bool {
    scene.claims.iter().any(|claim| matches!(claim, Claim::Headline(own) if own.is_a_gain()))
}

/// That a move keeps something which another gives up is no part of what it does.
fn without_small_print(mut scene: Scene) -> Scene {
    let only_keeps = |claim: &Claim| matches!(claim, Claim::Headline(Headline::Meets { by, .. }) if by.only_keeps());
    let says_more = |claim: &Claim| match claim {
        Claim::Step { ply: 1, purpose } => purpose.interest() > NOTABLE,
        _ => false,
    };
    if gains(&scene) || scene.claims.iter().any(says_more) {
        scene.claims.retain(|claim| !only_keeps(claim));
    }
    scene
}

/// The moves that a player thinks of first, with Maia's shares. Without Maia they are the
/// recaptures, and then the captures and checks that do not simply lose the piece.
pub fn likely_moves(past: &Line, oracle: &Oracle) -> Asked<Vec<(Move, Option<Permille>)>> {
    if let Some(likely) = oracle.predict(past)? {
        let common = likely.moves.into_iter().filter(|(_, share)| *share >= LIKELY);
        return Ok(common.map(|(played, share)| (played, Some(share))).collect());
    }
    let (position, taken_on) = (past.end(), LeadIn::up_to(past, past.len()).square);
    let is_natural = |played: &Move| {
        let after = position.after(*played);
        let is_safe = match played.is_capture() {
            true => material::after_exchange(position.chess(), *played) >= 0,
            false => after.is_check() && tactics::survives(after.chess(), played.to()),
        };
        is_safe && played.promotion().is_none_or(|role| role == shakmaty::Role::Queen)
    };
    let mut moves: Vec<Move> =
        position.chess().legal_moves().into_iter().filter(is_natural).collect();
    moves.sort_by_key(|own| Reverse((Some(own.to()) == taken_on, material::gain(*own))));
    Ok(moves.into_iter().map(|played| (played, None)).collect())
}
