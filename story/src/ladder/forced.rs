//! The line that can be proved: the end of the game, a mate, or a gain on every road.

use plytale_chess::{
    Ending, Line,
    motifs::{self, Motif},
};

use super::{Draft, Part, Stage, mate, material, pinned};
use crate::{
    claim::{Chance, Headline},
    format::Rung,
    oracle::{Asked, Oracle},
    reason::{Forced, Theme},
};

pub struct Proved {
    pub(super) draft: Draft,
    /// The same line, as a candidate reason.
    pub forced: Forced,
}

impl Proved {
    pub fn find(stage: &Stage, oracle: &Oracle) -> Asked<Option<Proved>> {
        for rung in [game_over, pinned::draft, mate::draft, material::draft] {
            if let Some(draft) = rung(stage, oracle)? {
                return Ok(Some(Proved { forced: candidate(&draft, stage), draft }));
            }
        }
        Ok(None)
    }
}

/// The mistake ended the game.
fn game_over(stage: &Stage, _: &Oracle) -> Asked<Option<Draft>> {
    let ending = stage.start.ending().filter(|_| matches!(stage.part, Part::Consequence { .. }));
    Ok(ending.map(|ending| Draft {
        headline: vec![match ending {
            Ending::Checkmate => Headline::Checkmate,
            Ending::Draw(by) => Headline::Draw { by },
        }],
        ..Draft::new(stage, Rung::Fact, &Line::new(stage.start.clone()), 0)
    }))
}

fn candidate(draft: &Draft, stage: &Stage) -> Forced {
    let chance = draft.headline.iter().find_map(|claim| match claim {
        Headline::Mate { moves, line } => Some((line.clone(), Chance::Mate { moves: *moves })),
        Headline::Sum { spoils, .. } if draft.proved => {
            Some((draft.line.sans(), Chance::Material { spoils: spoils.clone() }))
        }
        _ => None,
    });
    let theme = match draft.rung {
        _ if draft.mates() => Theme::Mate,
        Rung::Material => Theme::Material,
        _ => Theme::Draw,
    };
    let mut tactics = motifs::find(&draft.line, stage.lead_in.last_capture()).into_iter();
    let is_named = |motif: &Motif| {
        !matches!(
            motif,
            Motif::InBetween { .. } | Motif::Sacrifice | Motif::Promotion | Motif::UnderPromotion
        )
    };
    let told = stage.candidates.iter().find(|own| own.first() == draft.line.played(1));
    let gap = told.map_or(0, |told| stage.score.centipawns() - told.score.centipawns());
    Forced {
        line: draft.evidence.clone(),
        shown: draft.line.len(),
        chance,
        net: draft.net,
        gap,
        theme,
        is_pinned: draft.rechecked,
        tactic: tactics.find(|(_, motif)| theme == Theme::Material && is_named(motif)),
    }
}
