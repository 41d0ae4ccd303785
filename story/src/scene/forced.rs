//! The line that can be proved: the end of the game, a mate, or a gain on every road.

use plytale_chess::{
    Ending, Line,
    motifs::{self, Motif},
};

use super::{Draft, Setup, Shows, mate, material, told_line};
use crate::{
    claim::{Chance, Headline},
    format::Rung,
    reason::{Forced, IdeaKind},
    search::{Asked, Oracle},
};

pub struct Proved {
    pub(super) draft: Draft,
    /// The same line, as a candidate reason.
    pub forced: Forced,
}

impl Proved {
    pub fn find(setup: &Setup, oracle: &Oracle) -> Asked<Option<Proved>> {
        for rung in [game_over, told_line::draft, mate::draft, material::draft] {
            if let Some(draft) = rung(setup, oracle)? {
                return Ok(Some(Proved { forced: candidate(&draft, setup), draft }));
            }
        }
        Ok(None)
    }
}

/// The mistake ended the game.
fn game_over(setup: &Setup, _: &Oracle) -> Asked<Option<Draft>> {
    let ending = setup.start.ending().filter(|_| matches!(setup.shows, Shows::Consequence { .. }));
    Ok(ending.map(|ending| Draft {
        headline: vec![match ending {
            Ending::Checkmate => Headline::Checkmate,
            Ending::Draw(by) => Headline::Draw { by },
        }],
        ..Draft::new(setup, Rung::Fact, &Line::new(setup.start.clone()), 0)
    }))
}

fn candidate(draft: &Draft, setup: &Setup) -> Forced {
    let chance = draft.headline.iter().find_map(|claim| match claim {
        Headline::Mate { moves, line } => Some((line.clone(), Chance::Mate { moves: *moves })),
        Headline::Sum { spoils, .. } if draft.proved => {
            Some((draft.line.sans(), Chance::Material { spoils: spoils.clone() }))
        }
        _ => None,
    });
    let theme = match draft.rung {
        _ if draft.mates() => IdeaKind::Mate,
        Rung::Material => IdeaKind::Material,
        _ => IdeaKind::Draw,
    };
    let mut tactics = motifs::find(&draft.line, setup.lead_in.last_capture()).into_iter();
    let is_named = |motif: &Motif| {
        !matches!(
            motif,
            Motif::InBetween { .. } | Motif::Sacrifice | Motif::Promotion | Motif::UnderPromotion
        )
    };
    let told = setup.candidates.iter().find(|own| own.first() == draft.line.played(1));
    let gap = told.map_or(0, |told| setup.score.centipawns() - told.score.centipawns());
    Forced {
        line: draft.evidence.clone(),
        shown: draft.line.len(),
        chance,
        net: draft.net,
        gap,
        theme,
        is_pinned: draft.rechecked,
        tactic: tactics.find(|(_, motif)| theme == IdeaKind::Material && is_named(motif)),
    }
}
