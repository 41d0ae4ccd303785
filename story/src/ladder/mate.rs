//! A forced mate: shown in full when it is short, and stated as a fact when it is long.

use plytale_chess::{Line, Score};

use super::{Draft, Stage};
use crate::{
    claim::Headline,
    format::{Category, Rung},
    oracle::{Asked, Oracle, Search},
};

pub const SHORT_MATE: u16 = 3;
/// How often the engine is asked to go on with a mating line that is cut short.
const EXTENSIONS: usize = 3;

pub fn draft(stage: &Stage, oracle: &Oracle) -> Asked<Option<Draft>> {
    let Some(best) = stage.candidates.first() else { return Ok(None) };
    let Score::Mates(moves) = best.score else { return Ok(None) };
    let Some(line) = to_checkmate(best.line.clone(), oracle)? else { return Ok(None) };
    let moves = moves.max(u16::try_from(line.len().div_ceil(2)).unwrap_or(u16::MAX));
    let mut draft = if moves <= SHORT_MATE {
        Draft { category: Category::MateShort, ..Draft::new(stage, Rung::Mate, &line, line.len()) }
    } else {
        Draft { category: Category::MateLong, ..Draft::new(stage, Rung::Fact, &line, 1) }
    };
    draft.proved = true;
    // Beside a mate, a threat to win a piece is noise.
    draft.purposes.iter_mut().for_each(|purposes| purposes.retain(|purpose| !purpose.is_threat()));
    draft.headline.push(Headline::Mate { moves, line: line.sans() });
    Ok(Some(draft))
}

/// A mate score alone is no evidence: its line must reach the mate.
fn to_checkmate(mut line: Line, oracle: &Oracle) -> Asked<Option<Line>> {
    for _ in 0..EXTENSIONS {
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
