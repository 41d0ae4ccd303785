//! Putting a told moment's claims to deeper searches.
//!
//! A [`Check`] pins a moment's lines as they were told, with the profile that tests them. It stays
//! in the story, so a later telling asks the same deep questions and keeps the corrections.

mod findings;
mod first_release;
mod plan;

pub use plan::{Cost, DueCheck, Scenes, candidates};
use plytale_chess::{Line, Position, Side};

#[doc(hidden)]
pub use crate::released::recheck::*;
use crate::{
    Item, Settings,
    format::{Moment, Scene, Story},
    judge::Judged,
    moment::{self, PlayedMove, ToldLines},
    overview,
    scene::ToldLine,
    search::{Asked, Oracle, all},
    words,
};
pub use crate::{
    format::recheck::{AsTold, Check, Finding, Gap, Part, Recheck, RoadAsTold, Ruling, Subject},
    item::Outside,
};

/// An earlier story with the item's checks made, and everything else as it was.
pub(crate) fn story(item: &Item, earlier: &Story, oracle: &Oracle) -> Asked<Story> {
    let checked = |old: &Moment| {
        let check = item.check_of(&old.fen_after, &old.played);
        let check =
            check.filter(|check| old.recheck.as_ref().is_none_or(|done| done.check != **check));
        let played_move =
            check.map(|_| PlayedMove::of_moment(item, earlier, old, oracle)).transpose()?;
        match check.zip(played_move.flatten()) {
            Some((check, played_move)) => moment(&played_move, check, item.user, oracle),
            None => Ok(old.clone()),
        }
    };
    let mut moments = all(earlier.moments.iter().map(checked))?;
    moment::relate(&mut moments, item.user);
    // A moment that was not checked keeps its words, but may now repeat another's idea.
    moments.iter_mut().for_each(|moment| words::write_summary(moment, item.user));
    let mut story = Story { moments, ..earlier.clone() };
    if story.summary.is_some() {
        story.summary_claims = overview::claims(&story);
        words::write_overview(&mut story);
    }
    Ok(story)
}

/// The game's re-checked moves that its judging passes over, as another engine's may. The deeper
/// profile judges them in its place.
pub(crate) fn overlooked(
    item: &Item,
    judged: &Judged,
    told: &[PlayedMove],
    oracle: &Oracle,
) -> Asked<Vec<PlayedMove>> {
    let game = &judged.game;
    let ply_of = |check: &Check| {
        (1..=game.len()).find(|&ply| {
            let san = game.played(ply).map(|played| game.position(ply - 1).san(played));
            san.is_some_and(|san| san == check.played)
                && game.position(ply).fen() == check.fen_after
        })
    };
    let is_told = |check: &Check| told.iter().any(|own| check.is_of(&own.after().fen(), &own.san));
    let checks = item.checks.iter().filter(|check| !is_told(check));
    let found = checks.filter_map(|check| {
        let settings = settings_of(check, oracle);
        Some(PlayedMove::overlooked(judged, ply_of(check)?, &oracle.with(&settings)))
    });
    Ok(all(found)?.into_iter().flatten().collect())
}

fn settings_of(check: &Check, oracle: &Oracle) -> Settings {
    let (profile_name, profile) = (check.profile_name.clone(), check.profile);
    Settings { profile_name, profile, ..oracle.settings.plain() }
}

pub(crate) fn moment(
    played_move: &PlayedMove,
    check: &Check,
    user: Option<Side>,
    oracle: &Oracle,
) -> Asked<Moment> {
    let settings = settings_of(check, oracle);
    let deep = oracle.with(&settings);
    let before = played_move.choice.as_ref().map(|choice| choice.before());
    let scenes = [(&check.consequence, Some(played_move.after())), (&check.correct, before)];
    let [consequence, correct] =
        scenes.map(|(told, start)| told_line(told.as_ref()?, start?, &deep));
    let told_lines = ToldLines { consequence: consequence.as_ref(), correct: correct.as_ref() };

    let mut told = moment::tell(played_move, told_lines, user, oracle)?;
    let fell = |told_line: Option<&ToldLine>, scene: Option<&Scene>| {
        told_line.is_some() && scene.is_none_or(|scene| !scene.rechecked)
    };
    // Only a line that has fallen is worth the deep searches of the moment's own two positions.
    if fell(told_lines.consequence, Some(&told.consequence))
        || fell(told_lines.correct, told.correct.as_ref())
    {
        told = moment::tell(&played_move.again(&deep)?, told_lines, user, &deep)?;
        told.consequence.rechecked = true;
        told.correct.iter_mut().for_each(|scene| scene.rechecked = true);
    }
    // A finding quotes the closing that takes an old one's place.
    words::write_moment(&mut told, user);
    let parts = [
        (Part::Consequence, &check.consequence, told_lines.consequence, Some(&told.consequence)),
        (Part::Correct, &check.correct, told_lines.correct, told.correct.as_ref()),
    ];
    let found = parts.into_iter().filter_map(|(part, claimed, told_line, now)| {
        Some(findings::of(part, claimed.as_ref()?, told_line, now, &deep))
    });
    let recheck = Recheck { check: check.clone(), findings: all(found)?.concat() };
    Ok(Moment { profile: check.profile_name.clone(), recheck: Some(recheck), ..told })
}

/// `None` for someone else's line that is not legal.
fn told_line<'a>(told: &AsTold, start: &Position, oracle: &'a Oracle<'a>) -> Option<ToldLine<'a>> {
    let line =
        Line::read(start.clone(), &told.line.join(" ")).ok().filter(|line| !line.is_empty())?;
    let mates = told.mate.is_some() || line.mates();
    // The story ends at its payoff, whatever quiet moves were written after it.
    let payoff = (1..=line.len()).rfind(|&ply| mates || line.sum(ply) != line.sum(ply - 1));
    Some(ToldLine { line: line.prefix(payoff.unwrap_or(1)), mates, oracle })
}
