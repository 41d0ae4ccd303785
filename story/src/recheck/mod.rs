//! Putting a told moment's claims to deeper searches.
//!
//! A [`Check`] pins a moment's lines as they were told, with the profile that tests them. It stays
//! in the story, so a later telling asks the same deep questions and keeps the corrections.

mod findings;
mod first_release;
mod plan;
mod record;

pub use plan::{Candidate, Cost, Outside, Scenes, candidates};
use plytale_chess::{Line, Position, Side};
pub use record::{AsTold, Check, Finding, Gap, Part, Recheck, RoadAsTold, Ruling, Subject};

use crate::{
    Item, Settings,
    format::{Moment, Scene, Story},
    ladder::Pin,
    moment::{self, Occasion, Pins},
    oracle::{Asked, Oracle, all},
};

/// An earlier story with the item's checks made, and everything else as it was.
pub(crate) fn story(item: &Item, earlier: &Story, oracle: &Oracle) -> Asked<Story> {
    let checked = |old: &Moment| {
        let check = item.check_of(&old.fen_after, &old.played);
        let check =
            check.filter(|check| old.recheck.as_ref().is_none_or(|done| done.check != **check));
        let occasion =
            check.map(|_| Occasion::of_moment(item, earlier, old, oracle)).transpose()?;
        match check.zip(occasion.flatten()) {
            Some((check, occasion)) => moment(&occasion, check, item.user, oracle),
            None => Ok(old.clone()),
        }
    };
    let mut moments = all(earlier.moments.iter().map(checked))?;
    moment::finish(&mut moments, item.user);
    Ok(Story { moments, ..earlier.clone() })
}

pub(crate) fn moment(
    occasion: &Occasion,
    check: &Check,
    user: Option<Side>,
    oracle: &Oracle,
) -> Asked<Moment> {
    let settings = Settings {
        profile_name: check.profile_name.clone(),
        profile: check.profile,
        ..oracle.settings.plain()
    };
    let deep = oracle.with(&settings);
    let before = occasion.choice.as_ref().map(|choice| choice.before());
    let scenes = [(&check.consequence, Some(occasion.after())), (&check.correct, before)];
    let [consequence, correct] = scenes.map(|(told, start)| pin(told.as_ref()?, start?, &deep));
    let pins = Pins { consequence: consequence.as_ref(), correct: correct.as_ref() };

    let mut told = moment::tell(occasion, pins, user, oracle)?;
    let fell = |pin: Option<&Pin>, scene: Option<&Scene>| {
        pin.is_some() && scene.is_none_or(|scene| !scene.rechecked)
    };
    // Only a line that has fallen is worth the deep searches of the moment's own two positions.
    if fell(pins.consequence, Some(&told.consequence)) || fell(pins.correct, told.correct.as_ref())
    {
        told = moment::tell(&occasion.again(&deep)?, pins, user, &deep)?;
        told.consequence.rechecked = true;
        told.correct.iter_mut().for_each(|scene| scene.rechecked = true);
    }
    let parts = [
        (Part::Consequence, &check.consequence, pins.consequence, Some(&told.consequence)),
        (Part::Correct, &check.correct, pins.correct, told.correct.as_ref()),
    ];
    let found = parts.into_iter().filter_map(|(part, claimed, pin, now)| {
        Some(findings::of(part, claimed.as_ref()?, pin, now, &deep))
    });
    let recheck = Recheck { check: check.clone(), findings: all(found)?.concat() };
    Ok(Moment { profile: check.profile_name.clone(), recheck: Some(recheck), ..told })
}

/// `None` for someone else's line that is not legal.
fn pin<'a>(told: &AsTold, start: &Position, oracle: &'a Oracle<'a>) -> Option<Pin<'a>> {
    let line =
        Line::read(start.clone(), &told.line.join(" ")).ok().filter(|line| !line.is_empty())?;
    let mates = told.mate.is_some() || line.mates();
    // The story ends at its payoff, whatever quiet moves were written after it.
    let payoff = (1..=line.len()).rfind(|&ply| mates || line.sum(ply) != line.sum(ply - 1));
    Some(Pin { line: line.prefix(payoff.unwrap_or(1)), mates, oracle })
}
