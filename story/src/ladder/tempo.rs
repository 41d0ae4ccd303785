//! A move that gains time by a serious threat, which only one of the two moves allows or makes.

use plytale_chess::Line;

use super::{Draft, Part, Rival, Stage};
use crate::{
    claim::{Chance, Headline, Purpose, Tempo},
    judge::Band,
    oracle::{Asked, Candidate, Oracle, Search},
    purpose,
    threat::Threat,
};

pub fn allowed(stage: &Stage, oracle: &Oracle) -> Asked<Option<Draft>> {
    let Some((rival, best)) = rival(stage).zip(stage.candidates.first()) else { return Ok(None) };
    if rival.better.line.played(2) == best.first() || best.first().is_none_or(|m| m.is_capture()) {
        return Ok(None);
    }
    // A reply that is as good after the better move is not the mistake's doing.
    if oracle.rules().explain {
        let replies = oracle.rank(rival.better.line.position(1), Search::Sample)?;
        if replies.within(oracle.rules().road_margin_cp).any(|reply| reply.first() == best.first())
        {
            return Ok(None);
        }
    }
    let fork = purpose::threat(&best.line, 1).filter(|made| matches!(made, Purpose::Fork { .. }));
    let made = serious_threat(best, oracle)?.map(|threat| {
        let by =
            threat.line.played(1).filter(|first| first.is_capture()).and_then(|first| first.from());
        let by = match threat.claim().chance {
            Chance::Mate { .. } => Tempo::Mate,
            _ if by == best.first().map(|first| first.to()) => Tempo::Attack,
            _ => Tempo::Threat,
        };
        (by, Purpose::Threatens(threat.claim()))
    });
    Ok(fork.map(|fork| (Tempo::Fork, fork)).or(made).map(|(by, purpose)| {
        let mut draft = Draft::of_fact(stage, &best.line, Headline::Tempo { by });
        draft.purposes[0].push(purpose);
        draft
    }))
}

pub fn missed(stage: &Stage, oracle: &Oracle) -> Asked<Option<Draft>> {
    let Some(Rival { better, played, .. }) = rival(stage) else { return Ok(None) };
    // A piece that had to move is not moved for the sake of its threat.
    if purpose::purposes(&better.line, 1, None)
        .iter()
        .any(|p| matches!(p, Purpose::Escape | Purpose::OutOfCheck))
    {
        return Ok(None);
    }
    // Nor does a threat matter much in a game that it would not have saved.
    if Band::from(better.score) == Band::Losing {
        return Ok(None);
    }
    let threat =
        serious_threat(better, oracle)?.filter(|threat| threat.line.played(1) != played.played(1));
    Ok(threat.map(|threat| {
        let (fen, san) = (better.line.start().fen(), better.line.prefix(1).sans().concat());
        let claim = Headline::MissedThreat { fen, san, threat: threat.claim() };
        Draft::of_fact(stage, &Line::new(stage.start.clone()), claim)
    }))
}

fn rival<'a>(stage: &Stage<'a>) -> Option<Rival<'a>> {
    stage.rival.filter(|_| matches!(stage.part, Part::Consequence { .. }))
}

/// After a capture, the threat is only the next step of an exchange.
fn serious_threat(first: &Candidate, oracle: &Oracle) -> Asked<Option<Threat>> {
    match first.first().filter(|played| !played.is_capture()) {
        Some(_) => {
            Ok(Threat::made(&first.line, 1, first.score, oracle)?.filter(Threat::is_serious))
        }
        None => Ok(None),
    }
}
