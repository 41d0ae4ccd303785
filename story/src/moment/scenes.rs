//! A moment's two scenes, which prove one reason. If the audit turns one down, the next reason is tried.

use plytale_chess::Side;

use crate::{
    format::{Reason, Scene},
    ladder::{self, Proved, Stage},
    oracle::{Asked, Oracle},
    reason::{self, Case, Ideas},
};

pub struct Scenes {
    pub reason: Option<Reason>,
    pub consequence: Scene,
    pub correct: Option<Scene>,
}

/// Only the score, unless the move ends the game.
pub fn of_sound_move(
    case: &Case,
    stage: &Stage,
    user: Option<Side>,
    oracle: &Oracle,
) -> Asked<Scenes> {
    let consequence = match stage.start.ending() {
        Some(_) => of_mistake(case, stage, None, user, oracle)?.consequence,
        None => ladder::bare(stage, user),
    };
    Ok(Scenes { reason: None, consequence, correct: None })
}

pub fn of_mistake(
    case: &Case,
    cost: &Stage,
    better: Option<&Stage>,
    user: Option<Side>,
    oracle: &Oracle,
) -> Asked<Scenes> {
    let (loss, win) = (Proved::find(cost, oracle), better.map(|stage| Proved::find(stage, oracle)));
    let (loss, win) = (loss?, win.transpose()?.flatten());
    let forced = [&loss, &win].map(|proved| proved.as_ref().map(|proved| proved.forced.clone()));
    let Ideas { allowed, missed } = reason::ideas(case, forced, oracle)?;
    // Each fault uses up one of its side's ideas.
    let (mut cost_faults, mut better_faults) = (Vec::new(), Vec::new());
    let (reason, consequence, correct) = loop {
        let Some(idea) = allowed.get(cost_faults.len()) else {
            break (Reason::none(), ladder::bare(cost, user), None);
        };
        let told = reason::explain(case, idea, missed.get(better_faults.len()), oracle)?;
        let consequence = ladder::scene(cost, &told.cost, loss.as_ref(), user, oracle);
        let correct = better
            .zip(told.better)
            .map(|(stage, account)| ladder::scene(stage, &account, win.as_ref(), user, oracle));
        match (consequence?, correct.transpose()?.transpose()) {
            (Ok(consequence), Ok(correct)) => break (told.reason, consequence, correct),
            (consequence, correct) => {
                cost_faults.extend(consequence.err().map(|fault| fault.to_string()));
                better_faults.extend(correct.err().map(|fault| fault.to_string()));
            }
        }
    };
    let correct = correct.or_else(|| better.map(|stage| ladder::bare(stage, user)));
    let with = |faults: Vec<String>, scene: Scene| Scene {
        fallbacks: [faults, scene.fallbacks].concat(),
        ..scene
    };
    Ok(Scenes {
        reason: Some(reason),
        consequence: with(cost_faults, consequence),
        correct: correct.map(|scene| with(better_faults, scene)),
    })
}
