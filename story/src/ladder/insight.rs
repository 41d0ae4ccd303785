//! What any draft gains once its line is settled: tactics, the point of quiet moves, and a cause.

use plytale_chess::{
    Piece, Placed,
    concepts::{Concept, Feature, Features, Valence},
    material,
    motifs::{self, Motif, Theme},
    tactics,
};
use shakmaty::{Move, Position as _, Role};

use super::{Draft, Part, Stage};
use crate::{
    claim::{Cause, Chance, Headline, Menace, Purpose},
    format::{Category, Rung},
    oracle::{Asked, Oracle, all},
    purpose,
    threat::{self, Threat},
};

pub fn add(draft: &mut Draft, stage: &Stage, oracle: &Oracle) -> Asked<()> {
    add_tactics(draft, stage);
    let is_bare = |draft: &Draft, ply: usize| draft.purposes[ply - 1].iter().all(Purpose::is_plain);
    let quiet = (1..=draft.line.len()).step_by(2).filter(|ply| is_bare(draft, *ply));
    let points = all(quiet.map(|ply| Ok((ply, point(draft, ply, oracle)?))));
    let cause = cause(draft, stage, oracle)?;
    points?.into_iter().for_each(|(ply, point)| draft.purposes[ply - 1].extend(point));
    draft.headline.splice(1..1, cause.map(Headline::Cause));
    Ok(())
}

fn add_tactics(draft: &mut Draft, stage: &Stage) {
    let (last, wins) = (stage.lead_in.last_capture(), draft.rung <= Rung::Material);
    draft.themes = match draft.category {
        _ if wins => motifs::themes(&draft.line, last),
        Category::MateLong => motifs::themes(&draft.evidence, last),
        _ => Vec::new(),
    };
    if matches!(draft.category, Category::MateShort | Category::MateLong) {
        draft.themes.insert(0, Theme::Mate);
    }
    let mut said = Vec::new();
    for (ply, motif) in motifs::find(&draft.line, last) {
        let purposes = &mut draft.purposes[ply - 1];
        let is_check =
            |motif: &Motif| matches!(motif, Motif::DiscoveredCheck { .. } | Motif::DoubleCheck);
        if is_check(&motif) {
            purposes.push(Purpose::Tactic(motif));
            continue;
        }
        // The step says these in its own way already.
        let is_known =
            matches!(motif.theme(), Theme::Sacrifice | Theme::Promotion | Theme::UnderPromotion);
        let has_one =
            purposes.iter().any(|p| matches!(p, Purpose::Tactic(other) if !is_check(other)));
        if !wins || is_known || has_one || said.contains(&motif.theme()) {
            continue;
        }
        said.push(motif.theme());
        let is_an_attack = matches!(
            motif.theme(),
            Theme::Fork | Theme::Skewer | Theme::DiscoveredAttack | Theme::TrappedPiece
        );
        purposes.retain(|purpose| !(purpose.is_threat() && is_an_attack));
        purposes.push(match motif {
            Motif::Fork { targets } => Purpose::Fork { targets: targets.into() },
            _ => Purpose::Tactic(motif),
        });
    }
}

fn point(draft: &Draft, ply: usize, oracle: &Oracle) -> Asked<Option<Purpose>> {
    let line = if draft.evidence.len() > ply { &draft.evidence } else { &draft.line };
    let mates = matches!(draft.category, Category::MateShort | Category::MateLong);
    // Beside a mate, a threat to win a piece is noise.
    let is_noise = |purpose: &Purpose| {
        mates
            && matches!(purpose, Purpose::Threatens(Menace { chance: Chance::Material { .. }, .. }))
    };
    let searched = threat::purpose(line, ply, draft.score, oracle)?.filter(|p| !is_noise(p));
    let (before, after, mover) = (line.position(ply - 1), line.position(ply), line.mover());
    let gained = || {
        let (old, new) = (Features::of(before.chess(), mover), Features::of(after.chess(), mover));
        let is_gain = |concept: Concept| {
            concept.valence() == Valence::Asset
                && !matches!(
                    concept,
                    Concept::Material { .. } | Concept::Freedom | Concept::Development
                )
        };
        let is_in_the_headline = |feature: &Feature| {
            draft.headline.iter().any(|claim| match claim {
                Headline::Contrast(contrast) => contrast.feature == *feature,
                claim => matches!(claim, Headline::Fact(_)),
            })
        };
        let gains = new.iter().filter(|f| {
            f.side == mover.into()
                && !is_in_the_headline(f)
                && is_gain(f.concept)
                && new.shows(*f)
                && !old.has(*f)
        });
        gains.min_by_key(|feature| std::cmp::Reverse(feature.concept.weight())).map(Purpose::Gains)
    };
    let develops = line.played(ply).is_some_and(|played| {
        matches!(played.role(), Role::Knight | Role::Bishop)
            && played.from().is_some_and(|from| from.rank() == mover.backrank())
            && before.ply() <= 30
    });
    Ok(searched
        .or_else(|| purpose::threat(line, ply).filter(|_| !mates))
        .or_else(gained)
        .or(develops.then_some(Purpose::Develops)))
}

/// Why the mistake let the scene's line happen.
fn cause(draft: &Draft, stage: &Stage, oracle: &Oracle) -> Asked<Option<Cause>> {
    let is_forcing = draft.category != Category::Positional;
    let (Part::Consequence { choice: Some((mistake, choices)), .. }, Some(reply), true) =
        (&stage.part, draft.line.played(1), is_forcing)
    else {
        return Ok(None);
    };
    let (before, board) = (choices.best.line.start(), stage.start.board());
    let threat = Threat::against(before, oracle)?;
    if let Some(threat) =
        threat.filter(|t| t.line.played(1) == Some(reply) && t.outweighs(-choices.score()))
    {
        return Ok(Some(Cause::IgnoresThreat(threat.claim())));
    }
    let (from, target) = (mistake.from().filter(|_| !mistake.is_castle()), reply.to());
    let guard = from.and_then(|from| Placed::on(before.board(), from)).filter(|guard| {
        // With the guard in its place, the reply would have lost material.
        let failed = before.passed().is_some_and(|passed| {
            passed.chess().is_legal(reply) && material::after_exchange(passed.chess(), reply) <= 0
        });
        failed
            && before.board().attacks_from(guard.square).contains(target)
            && !board.attacks_from(mistake.to()).contains(target)
            && mistake.to() != target
            && material::after_exchange(stage.start.chess(), reply) >= i32::from(reply.is_capture())
            && draft.rung <= Rung::Material
    });
    if let Some(guard) = guard {
        return Ok(Some(Cause::Unguards { guard, square: target }));
    }
    // The piece that falls at the end of a combination, if the mistake left it without a defender.
    let last = draft.line.played(draft.line.len()).filter(|_| draft.rung == Rung::Material);
    let square = last.filter(|last| last.is_capture() && draft.line.len() >= 3).map(Move::to);
    let loose = square.and_then(|square| Placed::on(board, square)).filter(|piece| {
        let stays = draft.line.moves().all(|played| played.from() != Some(piece.square));
        let is_new =
            mistake.to() == piece.square || tactics::is_defended(before.board(), piece.square);
        let is_taken_once = draft.line.moves().filter(|m| m.to() == piece.square).count() == 1;
        piece.piece != Piece::Pawn
            && stays
            && is_new
            && is_taken_once
            && !tactics::is_defended(board, piece.square)
    });
    Ok(loose.map(Cause::LeavesLoose))
}
