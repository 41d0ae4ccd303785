//! The sixth stage: replaying a scene from its FEN and moves, and checking each claim on the board.
//!
//! It shares no logic with the teller: nothing here calls the crate's own material count, tactics
//! or reading of lines. A slip there would otherwise pass its own check.

mod board;
mod cause;
mod concept;
mod contrast;
mod defence;
mod draw;
mod game;
mod headline;
mod point;
mod step;
mod tactic;

use board::Replay;
pub use concept::holds as has_feature;
pub use game::game_claim;
use plytale_chess::Line;
use shakmaty::{Position as _, Square};

use crate::{
    claim::{Claim, Closing, Fate, Headline, People},
    format::{Road, RoadOutcome, Rung, Scene},
};

/// Why the audit turned a scene down, in words.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Fault(String);

type Checked<T = ()> = Result<T, Fault>;

/// What the audit needs to know of the play before a scene, which the scene's FEN does not hold.
pub struct Past<'a> {
    /// The square on which the move before the scene captured, if it did.
    pub last_capture: Option<Square>,
    /// The known moves up to the scene.
    pub game: &'a Line,
}

fn ensure(holds: bool, fault: impl FnOnce() -> String) -> Checked {
    if holds { Ok(()) } else { Err(Fault(fault())) }
}

/// The first of the wanted scenes that passes, or else `least`, with the faults of those before it.
pub(crate) fn first_true(wanted: Vec<Scene>, least: Scene, past: &Past) -> Scene {
    let mut fallbacks = Vec::new();
    for version in wanted {
        match scene(&version, past) {
            Ok(()) => return Scene { fallbacks, ..version },
            Err(fault) => fallbacks.push(fault.to_string()),
        }
    }
    Scene { fallbacks, ..least }
}

/// Checks every claim of a scene, and names the first that does not hold.
pub fn scene(scene: &Scene, past: &Past) -> Result<(), Fault> {
    let replay = Replay::new(&scene.fen, scene.steps.iter().map(|step| &step.san))?;
    for (step, ply) in scene.steps.iter().zip(1..) {
        ensure(step.net == replay.sum(ply), || format!("the sum after {} is wrong", step.san))?;
        step::is_complete(scene, &replay, ply)?;
    }
    for claim in &scene.claims {
        let holds = match claim {
            Claim::Headline(claim) => headline::holds(claim, scene, &replay, past)?,
            Claim::Step { ply, purpose } => step::holds(purpose, *ply, scene, &replay, past),
            Claim::People(claim) => people_hold(claim, scene)?,
            Claim::Refuted(claim) => defence::refutation(claim, scene)?,
            Claim::Closing(claim) => closing_holds(claim, scene, &replay),
        };
        ensure(holds, || format!("this does not hold: {claim:?}"))?;
    }
    scene.roads.iter().try_for_each(|each| road(each, scene))?;
    let is_solution = matches!(scene.claims.first(), Some(Claim::Headline(Headline::Key { .. })));
    let fits_rung = match scene.rung {
        Rung::Mate => replay.end().is_checkmate() && replay.len() % 2 == 1,
        // A solution is told whole, however long it is.
        _ if is_solution => scene.net <= replay.sum(replay.len()).max(0),
        Rung::Material => replay.len() <= 8 && (1..=replay.sum(replay.len())).contains(&scene.net),
        Rung::Fact | Rung::Score => replay.len() <= 8,
    };
    ensure(fits_rung, || format!("the line does not fit the rung {:?}", scene.rung))
}

fn is_way_out(road: &Road) -> bool {
    matches!(road.outcome, RoadOutcome::Escapes | RoadOutcome::Open)
}

/// Whether a line that leaves the steps at a ply comes to rest with a sum.
fn reaches(scene: &Scene, from: usize, line: &[String], net: Option<i32>) -> Checked<bool> {
    let steps = scene.steps.iter().map(|step| &step.san).take(from.saturating_sub(1));
    let replay = Replay::new(&scene.fen, steps.chain(line))?;
    Ok((from..=replay.len()).any(|ply| Some(replay.sum(ply)) >= net && replay.rests(ply)))
}

/// Whether a line that leaves the steps at a ply ends with the defender mated.
fn ends_in_mate(scene: &Scene, from: usize, line: &[String]) -> Checked<bool> {
    let steps = scene.steps.iter().map(|step| &step.san).take(from.saturating_sub(1));
    let replay = Replay::new(&scene.fen, steps.chain(line))?;
    Ok(replay.end().is_checkmate() && replay.len() % 2 == 1)
}

/// The shares are a network's word, and no board shows them.
fn people_hold(claim: &People, scene: &Scene) -> Checked<bool> {
    let People::Branch(branch) = claim else { return Ok(!scene.steps.is_empty()) };
    let is_final =
        scene.claims.iter().any(|claim| matches!(claim, Claim::Closing(Closing::Final { .. })));
    let fits = match branch.fate {
        Fate::Loses { net } => reaches(scene, branch.ply, &branch.line, Some(net))?,
        Fate::Mated => ends_in_mate(scene, branch.ply, &branch.line)?,
        Fate::Stands { .. } => reaches(scene, branch.ply, &branch.line, None).map(|_| !is_final)?,
    };
    Ok(fits && branch.ply.is_multiple_of(2) && !branch.line.is_empty())
}

fn road(road: &Road, scene: &Scene) -> Checked {
    let is_the_line = road.told && road.ply <= scene.steps.len();
    let reached = reaches(scene, road.ply, &road.line, road.net)?;
    let backed = match road.net {
        Some(net) if scene.proved && net < scene.net => false,
        Some(_) => is_the_line || reached,
        None if road.outcome == RoadOutcome::Mate => ends_in_mate(scene, road.ply, &road.line)?,
        None => road.outcome == RoadOutcome::Open,
    };
    ensure(backed && !(scene.proved && is_way_out(road)), || {
        format!("the road {} at ply {} does not back the story", road.san, road.ply)
    })
}

fn closing_holds(claim: &Closing, scene: &Scene, replay: &Replay) -> bool {
    let level = |score: &plytale_chess::Score| score.centipawns().abs() < 50;
    match claim {
        Closing::Final { score } => {
            let unknown =
                |claim: &Claim| matches!(claim, Claim::Headline(Headline::UnknownCapture { .. }));
            let every_ply_tested = (2..=replay.len() + 1)
                .step_by(2)
                .all(|ply| scene.roads.iter().any(|road| road.ply == ply));
            scene.rung == Rung::Material
                && scene.proved
                && every_ply_tested
                && score.centipawns() > 0
                && *score <= scene.score
                && !scene.claims.iter().any(unknown)
        }
        Closing::WayOut { ply, san } => {
            scene.roads.iter().any(|road| road.ply == *ply && road.san == *san && is_way_out(road))
        }
        Closing::Standing { score } => *score == scene.score,
        Closing::Swing { score, was } => *score == scene.score && was < score,
        Closing::BackToLevel { score, was } => level(score) && was.centipawns() <= -50,
        Closing::Stalemate => replay.end().is_stalemate(),
        Closing::PaidFor { score } => level(score) && replay.lead(replay.len()) > 0,
    }
}
