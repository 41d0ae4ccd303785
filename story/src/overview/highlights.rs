//! The few moves of a game that deserve praise: hard to find, and much better than any other.

use std::cmp::Reverse;

use plytale_chess::{
    Label, Line, Permille, Position, Score, Side, label, material, motifs::Theme, openings, tactics,
};
use shakmaty::{Move, Position as _, Rank, Role};

use crate::{
    claim::{Claim, Feat, Headline, People, Purpose},
    format::{Merit, Moment, Rung, Scene},
    judge::Judged,
    moment::GoodMove,
    search::{Asked, Oracle, Ranking, Search, all},
};

const MOST: usize = 3;
/// So many moves get a deeper look.
const MOST_CONFIRMED: usize = 4;
/// With this score after the second-best move, the game is won anyway.
const WON_CP: i32 = 450;
/// With this score after the best move, the game is lost anyway.
const LOST_CP: i32 = -200;
/// In Win%. A lesser lead over the second-best move is near that of a mistake, which is 10.
const CLEAR_MARGIN: u32 = 13;
/// A move that more players find is obvious.
const OBVIOUS: Permille = Permille(700);

/// In the game's order, with no words yet.
pub fn highlights(
    judged: &Judged,
    moments: &[Moment],
    user: Option<Side>,
    oracle: &Oracle,
) -> Asked<Vec<Merit>> {
    let (game, settings) = (&judged.game, oracle.settings.light());
    let oracle = &oracle.with(&settings);
    let is_possible = |ply: &usize| {
        let before = game.position(ply - 1);
        user.is_none_or(|user| user == before.turn().into())
            && judged.before(*ply).best.first() == game.played(*ply)
            && judged.label(*ply).is_none()
            && judged.before(*ply).score().centipawns() > LOST_CP
            && moments.iter().all(|moment| moment.ply != before.ply())
            && !is_obvious(game, *ply, &judged.before(*ply).best.line)
    };
    let plies = (openings::known_plies(game) + 1..=game.len()).filter(is_possible);
    let sampled = all(plies.map(|ply| {
        let ranking = oracle.play_on(game.position(ply - 1), Search::Sample)?;
        Ok(margin(&ranking, game, ply).map(|margin| (ply, margin)))
    }))?;
    let mut found: Vec<(usize, u32)> = Vec::new();
    for (ply, margin) in sampled.into_iter().flatten() {
        // A combination is praised once, at its start.
        if found.last().is_none_or(|(last, _)| !continues(judged, *last, ply)) {
            found.push((ply, margin));
        }
    }
    found.sort_by_key(|(_, margin)| Reverse(*margin));
    found.truncate(MOST_CONFIRMED);
    let told = all(found.into_iter().map(|(ply, _)| highlight(judged, ply, oracle)))?;
    let mut highlights: Vec<Merit> = told.into_iter().flatten().take(MOST).collect();
    highlights.sort_by_key(|merit| merit.ply);
    Ok(highlights)
}

/// Whether any player sees the move: it takes back, takes what hangs, gets out of harm's way,
/// goes on checking, runs to promote or mates at once. `line` is the engine's, from before the move.
fn is_obvious(game: &Line, ply: usize, line: &Line) -> bool {
    let (before, after) = (game.position(ply - 1), game.position(ply));
    let Some(played) = game.played(ply) else { return true };
    let exchange = material::after_exchange(before.chess(), played);
    let was_attacked =
        played.from().is_some_and(|from| tactics::threats_to(before.board(), from).any());
    let is_a_counterblow = exchange < 0 || after.is_check() && line.sum(line.len().min(3)) > 0;
    before.is_check()
        || before.chess().legal_moves().len() < 3
        || after.chess().is_checkmate()
        || game.recaptures(ply)
        || (played.is_capture() || played.is_promotion()) && exchange > 0
        || played.role() == Role::Pawn
            && before.turn().relative_rank(played.to().rank()) == Rank::Seventh
        || ply > 2 && after.is_check() && game.position(ply - 2).is_check()
        || was_attacked && !is_a_counterblow
}

/// How much Win% the game's move is ahead of the second best, if that would be a mistake in a game
/// that is still open.
fn margin(ranking: &Ranking, game: &Line, ply: usize) -> Option<u32> {
    let (best, second) = (ranking.score(), ranking.iter().nth(1)?.score);
    (ranking.best.first() == game.played(ply)
        && label(best, second) >= Some(Label::Mistake)
        && best.centipawns() > LOST_CP
        && second.centipawns() < WON_CP)
        .then(|| (best.win_percent() - second.win_percent()) as u32)
}

/// Whether a move is a step of the line that an earlier one of the same side began.
fn continues(judged: &Judged, earlier: usize, ply: usize) -> bool {
    let (line, apart) = (&judged.before(earlier).best.line, ply - earlier);
    apart == 2 || apart == 4 && line.played(5) == judged.game.played(ply)
}

fn highlight(judged: &Judged, ply: usize, oracle: &Oracle) -> Asked<Option<Merit>> {
    let (game, earlier) = (&judged.game, judged.game.prefix(ply - 1));
    let likely = oracle.predict(&earlier)?.map(|likely| {
        let own = likely.moves.iter().find(|(own, _)| Some(*own) == game.played(ply));
        (own.map(|(_, share)| *share).unwrap_or_default(), likely.rating)
    });
    if likely.is_some_and(|(share, _)| share > OBVIOUS) {
        return Ok(None);
    }
    let settings = oracle.settings.without_shortlist();
    let both_lines = oracle.with(&settings);
    let mut ranking = both_lines.play_on(earlier.end(), Search::Lines)?;
    if margin(&ranking, game, ply).is_some_and(|margin| margin < CLEAR_MARGIN) {
        ranking = both_lines.thorough().play_on(earlier.end(), Search::Lines)?;
    }
    if margin(&ranking, game, ply).is_none() {
        return Ok(None);
    }
    let opening = vec![Headline::Best];
    let good = GoodMove { earlier: &earlier, own: &ranking.best, ranking: &ranking, opening };
    let Some(mut merit) = good.compared(oracle)? else { return Ok(None) };
    let claims = &mut merit.scene.claims;
    claims.retain(|claim| !matches!(claim, Claim::People(People::Finds { .. })));
    let finds = likely.map(|(share, rating)| People::Finds { percent: share.percent(), rating });
    claims.extend(finds.map(Claim::People));
    Ok(feat(&merit.scene, judged, ply).and_then(|feat| good.praised(merit, feat)))
}

/// Whether the mover faces a threat that is plain to see: a mate, a capture or a promotion.
fn is_threatened(position: &Position) -> bool {
    let is_plain = |passed: &Position, threat: Move| {
        passed.after(threat).chess().is_checkmate()
            || material::gain(threat) > 0 && material::after_exchange(passed.chess(), threat) > 0
    };
    position.passed().is_some_and(|passed| {
        passed.chess().legal_moves().into_iter().any(|threat| is_plain(&passed, threat))
    })
}

/// `None` if the scene has no sure reason to give. A trade, or an answer to a plain threat, is
/// called for whatever follows, and is praised only for what it wins by force.
fn feat(scene: &Scene, judged: &Judged, ply: usize) -> Option<Feat> {
    let is_a_gift = ply > 1 && judged.label(ply - 1) >= Some(Label::Mistake);
    let (takes, parries) =
        (judged.game.played(ply)?.is_capture(), is_threatened(judged.game.position(ply - 1)));
    let is_a_tactic = |theme: &Theme| !matches!(theme, Theme::HangingPiece | Theme::Promotion);
    let is_proved = scene.rung <= Rung::Material && scene.proved;
    let is_unsure = |claim: &Claim| {
        matches!(claim, Claim::Headline(Headline::Sum { .. } | Headline::LongGain { .. }))
    };
    if !is_proved && (scene.claims.iter().any(is_unsure) || !scene.claims.iter().any(is_concrete)) {
        None
    } else if scene.claims.contains(&Claim::Step { ply: 1, purpose: Purpose::Sacrifice }) {
        Some(Feat::Sacrifice)
    } else if takes && parries || (takes || parries) && !is_proved {
        None
    } else if scene.themes.iter().any(is_a_tactic) {
        Some(Feat::Tactic)
    } else if is_proved && scene.net == 1 {
        // Where every other move is a mistake, one pawn is seldom the whole reason.
        None
    } else if is_a_gift && scene.score >= Score::Cp(100) {
        Some(Feat::Punishment)
    } else {
        Some(Feat::OnlyMove)
    }
}

/// Whether a claim says what a move wins, threatens or stops.
fn is_concrete(claim: &Claim) -> bool {
    match claim {
        Claim::Headline(Headline::Meets { by, .. }) => !by.only_keeps(),
        Claim::Headline(own) => matches!(
            own,
            Headline::Mate { .. }
                | Headline::Perpetual { .. }
                | Headline::DrawnLine { .. }
                | Headline::Fortress { .. }
        ),
        Claim::Step { ply: 1, purpose } => {
            matches!(purpose, Purpose::Threatens(_) | Purpose::Stops(_) | Purpose::Fork { .. })
        }
        _ => false,
    }
}
