//! The last rung: what the correct move averts, and the score in plain words.

use plytale_chess::{Line, Score};

use super::{Draft, Part, Stage};
use crate::{
    claim::Headline,
    format::{Category, Rung},
    line::{LONGEST_TOLD, least_at_rest},
    oracle::{Asked, Oracle},
};

pub fn draft(stage: &Stage, _: &Oracle) -> Asked<Option<Draft>> {
    let (Part::Correct { .. }, Some(best)) = (&stage.part, stage.candidates.first()) else {
        return Ok(Some(bare(stage)));
    };
    let mut draft = Draft::new(stage, Rung::Score, &best.line, 1);
    draft.headline.extend(averted(stage));
    draft.closing.push(stage.standing());
    Ok(Some(draft))
}

pub fn bare(stage: &Stage) -> Draft {
    let mut draft = Draft::new(stage, Rung::Score, &Line::new(stage.start.clone()), 0);
    draft.headline.push(Headline::Score { score: stage.score, was: stage.was() });
    draft
}

/// The mate or the loss that follows the mistake, and not the correct move.
pub fn averted(stage: &Stage) -> Option<Headline> {
    let Part::Correct { consequence: Some(consequence), .. } = stage.part else { return None };
    let best = stage.candidates.first().filter(|best| !matches!(best.score, Score::Mated(_)))?;
    match consequence.category {
        Category::MateShort | Category::MateLong => {
            return Some(Headline::AvoidsMate { score: best.score });
        }
        Category::MaterialShort | Category::MaterialLong => (),
        Category::Positional => return None,
    }
    let line = best.line.prefix(LONGEST_TOLD + 2);
    let safe = line.len() > LONGEST_TOLD / 2 && least_at_rest(&line, 1) >= Some(stage.lead_in.debt);
    safe.then(|| Headline::Safe { line: line.sans() })
}
