//! A moment's two scenes, which prove one reason. If the audit turns one down, the next reason is tried.

use crate::{
    audit::{self, Fault, Past},
    format::{Reason, Scene},
    reason::{self, Account, Case, Ideas},
    scene::{self, Proved, Setup},
    search::{Asked, Candidate, Oracle},
};

pub struct BothScenes {
    pub reason: Option<Reason>,
    pub consequence: Scene,
    pub correct: Option<Scene>,
}

/// Only the score, unless the move ends the game.
pub fn of_sound_move(case: &Case, setup: &Setup, oracle: &Oracle) -> Asked<BothScenes> {
    let consequence = match setup.start.ending() {
        Some(_) => of_mistake(case, setup, None, oracle)?.consequence,
        None => bare(setup),
    };
    Ok(BothScenes { reason: None, consequence, correct: None })
}

pub fn of_mistake(
    case: &Case,
    cost: &Setup,
    better: Option<&Setup>,
    oracle: &Oracle,
) -> Asked<BothScenes> {
    let (loss, win) = (Proved::find(cost, oracle), better.map(|setup| Proved::find(setup, oracle)));
    let (loss, win) = (loss?, win.transpose()?.flatten());
    let forced = [&loss, &win].map(|proved| proved.as_ref().map(|proved| proved.forced.clone()));
    let Ideas { allowed, missed } = reason::ideas(case, forced, oracle)?;
    // Each fault uses up one of its side's ideas.
    let (mut cost_faults, mut better_faults) = (Vec::new(), Vec::new());
    let (reason, consequence, correct) = loop {
        let Some(idea) = allowed.get(cost_faults.len()) else {
            break (Reason::none(), bare(cost), None);
        };
        let told = reason::explain(case, idea, missed.get(better_faults.len()), oracle)?;
        let consequence = audited(cost, &told.cost, loss.as_ref(), oracle);
        let correct = better
            .zip(told.better)
            .map(|(setup, account)| audited_or_plain(setup, account, win.as_ref(), oracle));
        match (consequence?, correct.transpose()?.transpose()) {
            (Ok(consequence), Ok(correct)) => break (told.reason, consequence, correct),
            (consequence, correct) => {
                cost_faults.extend(consequence.err().map(|fault| fault.to_string()));
                better_faults.extend(correct.err().map(|fault| fault.to_string()));
            }
        }
    };
    let correct = correct.or_else(|| better.map(|setup| bare(setup)));
    let with = |faults: Vec<String>, scene: Scene| Scene {
        fallbacks: [faults, scene.fallbacks].concat(),
        ..scene
    };
    Ok(BothScenes {
        reason: Some(reason),
        consequence: with(cost_faults, consequence),
        correct: correct.map(|scene| with(better_faults, scene)),
    })
}

/// What a setup's first candidate does, with no other move to compare it with.
pub fn of_good_move(own: &Candidate, setup: &Setup, oracle: &Oracle) -> Asked<Option<Scene>> {
    let proved = Proved::find(setup, oracle)?;
    let forced = proved.as_ref().map(|proved| proved.forced.clone());
    let mut fallbacks = Vec::new();
    for idea in reason::of_good_move(own, forced, setup.earlier, oracle)? {
        let account = reason::account(idea, own.score, setup.earlier, oracle)?;
        match audited(setup, &account, proved.as_ref(), oracle)? {
            Ok(scene) => return Ok(Some(Scene { fallbacks, ..scene })),
            Err(fault) => fallbacks.push(fault.to_string()),
        }
    }
    Ok(None)
}

/// The scene, or why the audit turns it down.
fn audited(
    setup: &Setup,
    account: &Account,
    proved: Option<&Proved>,
    oracle: &Oracle,
) -> Asked<Result<Scene, Fault>> {
    let scene = scene::of_account(setup, account, proved, oracle)?;
    Ok(audit::scene(&scene, &past(setup)).map(|()| scene))
}

/// The better move is still worth naming when the audit turns down what it is said to prevent.
fn audited_or_plain(
    setup: &Setup,
    account: Account,
    proved: Option<&Proved>,
    oracle: &Oracle,
) -> Asked<Result<Scene, Fault>> {
    match audited(setup, &account, proved, oracle)? {
        Err(fault) if !account.before.is_empty() => {
            let plain = Account { before: Vec::new(), ..account };
            let fallbacks = vec![fault.to_string()];
            Ok(audited(setup, &plain, proved, oracle)?.map(|scene| Scene { fallbacks, ..scene }))
        }
        outcome => Ok(outcome),
    }
}

fn bare(setup: &Setup) -> Scene {
    let versions = scene::bare(setup);
    audit::first_true(versions.wanted, versions.least, &past(setup))
}

pub fn past<'a>(setup: &Setup<'a>) -> Past<'a> {
    Past { last_capture: setup.lead_in.square, game: setup.earlier }
}
