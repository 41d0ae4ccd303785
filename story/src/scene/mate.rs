//! A forced mate: shown in full when it is short, and stated as a fact when it is long.

use plytale_chess::Score;

use super::{Draft, Setup};
use crate::{
    claim::Headline,
    format::{Category, Rung},
    lines::to_checkmate,
    search::{Asked, Oracle},
};

pub const SHORT_MATE: u16 = 3;
/// A long mate is told by its first two blows.
const LONG_MATE_PLIES: usize = 3;

pub fn draft(setup: &Setup, oracle: &Oracle) -> Asked<Option<Draft>> {
    let Some(best) = setup.candidates.first() else { return Ok(None) };
    let Score::Mates(moves) = best.score else { return Ok(None) };
    let Some(line) = to_checkmate(best.line.clone(), oracle)? else { return Ok(None) };
    let moves = moves.max(u16::try_from(line.len().div_ceil(2)).unwrap_or(u16::MAX));
    let mut draft = if moves <= SHORT_MATE {
        Draft { category: Category::MateShort, ..Draft::new(setup, Rung::Mate, &line, line.len()) }
    } else {
        Draft {
            category: Category::MateLong,
            ..Draft::new(setup, Rung::Fact, &line, LONG_MATE_PLIES)
        }
    };
    draft.proved = true;
    draft.headline.push(Headline::Mate { moves, line: line.sans() });
    Ok(Some(draft))
}
