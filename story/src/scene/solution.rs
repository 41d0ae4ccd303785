//! A puzzle's solution, told whole. Its line is given, so there is no rung to find.

use plytale_chess::{Line, Score};
use shakmaty::Position as _;

use super::{Draft, Setup, Shows, Versions, insight};
use crate::{
    claim::{Closing, Headline, Purpose},
    format::{Category, Rung},
    lines::LeadIn,
    search::{Asked, Oracle},
};

/// Tells the first plies of `line`, which starts where `past` ends. `scores` are the solver's,
/// at the start and at the last search along the line.
pub fn solution(
    past: &Line,
    (line, plies): (&Line, usize),
    opening: Headline,
    scores: (Score, Score),
    oracle: &Oracle,
) -> Asked<Versions> {
    let lead_in = LeadIn::up_to(past, past.len());
    let setup = Setup {
        start: line.start(),
        candidates: Vec::new(),
        score: scores.0,
        lead_in: &lead_in,
        earlier: past,
        opening: vec![opening],
        shows: Shows::Correct { played: line, score: scores.0 },
        best: line,
        told_line: None,
    };
    let (mut full, plain) = (draft(&setup, plies, scores.1), draft(&setup, plies, scores.1));
    insight::add(&mut full, &setup, oracle)?;
    Ok(Versions {
        wanted: vec![full.into_scene(&setup), plain.into_scene(&setup)],
        least: Draft::new(&setup, Rung::Score, line, 1).into_scene(&setup),
    })
}

fn draft(setup: &Setup, plies: usize, end_score: Score) -> Draft {
    let mut draft = Draft::new(setup, Rung::Score, setup.best, plies);
    let line = &draft.line;
    if let (true, Score::Mates(moves)) = (line.mates(), setup.score) {
        let moves = moves.max(u16::try_from(line.len().div_ceil(2)).unwrap_or(u16::MAX));
        draft.headline.push(Headline::Mate { moves, line: line.sans() });
        let category =
            if moves <= super::mate::SHORT_MATE { Category::MateShort } else { Category::MateLong };
        return Draft { rung: Rung::Mate, category, proved: true, ..draft };
    }
    for (purposes, ply) in draft.purposes.iter_mut().zip(1..) {
        let net = line.sum(ply);
        purposes.extend((plies > 1 && net != line.sum(ply - 1)).then_some(Purpose::Sum { net }));
    }
    let chess = line.end().chess();
    draft.closing.extend(match chess.is_stalemate() {
        true => Some(Closing::Stalemate),
        false => (!chess.is_checkmate()).then_some(Closing::Standing { score: end_score }),
    });
    let net = line.sum(line.len());
    match net > setup.lead_in.debt {
        true => Draft {
            rung: Rung::Material,
            category: super::material::category(plies),
            net,
            score: end_score,
            ..draft
        },
        false => Draft { score: end_score, ..draft },
    }
}
