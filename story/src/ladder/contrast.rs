//! Facts from further on: the end of a long line, or what most good lines have in common.

use plytale_chess::{Line, Score, concepts::Weight};

use super::{Draft, Part, Stage};
use crate::{
    claim::{Claim, Course, Headline},
    contrast::{Prong, compare},
    format::Category,
    line::{LeadIn, evidence, gain, spoils},
    oracle::{Asked, Oracle, Search},
};

/// How far into the engine's line a gain is still believed.
const FAR: usize = 16;
const LEAST_LONG_GAIN: i32 = 2;
const PERPETUAL_CHECKS: usize = 4;

pub fn weighty(stage: &Stage, oracle: &Oracle) -> Asked<Option<Draft>> {
    draft(stage, Weight::Serious, oracle)
}

pub fn slight(stage: &Stage, oracle: &Oracle) -> Asked<Option<Draft>> {
    draft(stage, Weight::Slight, oracle)
}

fn draft(stage: &Stage, least: Weight, oracle: &Oracle) -> Asked<Option<Draft>> {
    let rival = stage.rival.filter(|_| oracle.rules().explain);
    let Some((rival, best)) = rival.zip(stage.candidates.first()) else { return Ok(None) };
    let is_correct = match stage.part {
        Part::Consequence { .. } => false,
        Part::Correct { consequence: Some(scene), .. }
            if scene.category == Category::Positional =>
        {
            true
        }
        Part::Correct { .. } => return Ok(None),
    };
    let comparison = rival.comparison.get_or_init(|| {
        let played = Prong {
            first: rival.played.prefix(1),
            score: -rival.replies.score(),
            replies: Some(rival.replies.iter().collect()),
        };
        let better =
            Prong { first: rival.better.line.prefix(1), score: rival.better.score, replies: None };
        compare(&played, &better, rival.debt, oracle)
    });
    let comparison = comparison.as_ref().map_err(|pending| *pending)?;
    let mut found =
        comparison.found.iter().copied().filter(|(_, feature)| feature.concept.weight() >= least);
    let Some(first) = found.next() else { return Ok(None) };
    // The correct move gets a reason of its own where the mistake's is about the other move.
    let wants_own = is_correct && first.0 == Course::Played && least > Weight::Slight;
    let chosen = found.find(|(course, _)| wants_own && *course == Course::Better).unwrap_or(first);
    // "It avoids that" must speak of what the consequence has told.
    if let Part::Correct { consequence: Some(scene), .. } = stage.part {
        let is_it = |claim: &Claim| matches!(claim, Claim::Headline(Headline::Contrast(told)) if told.feature == chosen.1);
        if chosen.0 == Course::Played && !scene.claims.iter().any(is_it) {
            return Ok(None);
        }
    }
    // The reply is no part of a reason that lies in the move which was missed.
    let shown =
        best.line.prefix(if is_correct || chosen.0 == Course::Played { usize::MAX } else { 0 });
    let claim = comparison.claim(chosen).map(|contrast| Headline::Contrast(contrast.into()));
    Ok(claim.map(|claim| Draft::of_fact(stage, &shown, claim)))
}

/// A gain that is too far off to be shown, if the score backs it and the other move differs.
pub fn long_gain(stage: &Stage, _: &Oracle) -> Asked<Option<Draft>> {
    // After an exchange the pieces would need a second sum, and the samples' balance says it better.
    let LeadIn { debt, square, .. } = *stage.lead_in;
    let best = stage
        .candidates
        .first()
        .filter(|best| debt == 0 || (debt == 1 && best.first().map(|first| first.to()) != square));
    Ok(best.zip(stage.rival).and_then(|(best, rival)| {
        let sum = gain(&best.line, 1..=FAR)?;
        let line = best.line.prefix(evidence(&best.line, 1, sum)? - 2);
        let differs = match stage.part {
            Part::Consequence { .. } => {
                let other = &rival.better.line;
                let lost = gain(&other.suffix(1), 0..=FAR).map(|lost| lost - other.sum(1));
                lost.is_some_and(|lost| lost + LEAST_LONG_GAIN <= sum - rival.played.sum(1))
            }
            Part::Correct { .. } => {
                gain(rival.played, 1..=FAR).is_none_or(|too| too + LEAST_LONG_GAIN <= sum)
            }
        };
        let is_backed = best.score.centipawns() >= 100 * sum.min(3);
        (sum - debt >= LEAST_LONG_GAIN && differs && is_backed && line.sum(line.len()) == sum).then(
            || {
                let claim = Headline::LongGain { spoils: spoils(&line), line: line.sans() };
                Draft {
                    category: Category::MaterialLong,
                    ..Draft::of_fact(stage, &best.line, claim)
                }
            },
        )
    }))
}

/// A side that stood worse holds the game by checking without end.
pub fn perpetual(stage: &Stage, oracle: &Oracle) -> Asked<Option<Draft>> {
    let Some(best) = stage.candidates.first().filter(|best| best.score == Score::DRAW) else {
        return Ok(None);
    };
    let checks = |line: &Line| {
        !line.is_empty() && (1..=line.len()).step_by(2).all(|ply| line.position(ply).is_check())
    };
    let is_shown = |line: &Line| {
        let comes_back =
            (0..line.len()).any(|ply| line.position(ply).chess() == line.end().chess());
        comes_back || line.len().div_ceil(2) >= PERPETUAL_CHECKS
    };
    let mut line = best.line.prefix(FAR);
    // An engine's line stops as soon as it sees the draw, which may be before a reader can.
    if checks(&line) && !is_shown(&line) {
        let onward = oracle.rank(line.end(), Search::Onward)?.best;
        if onward.score == Score::DRAW {
            line = line.then(&onward.line).prefix(FAR);
        }
    }
    let claim = Headline::Perpetual { line: line.sans() };
    Ok((checks(&line) && is_shown(&line)).then(|| Draft::of_fact(stage, &line, claim)))
}
