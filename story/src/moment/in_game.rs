//! Whether the game went the way of the story.

use plytale_chess::Label;

use crate::format::{Reply, Rung, Scene};

/// `sequel` is what was played after the mistake. A scene with no line has nothing to be found.
pub fn reply(scene: &Scene, sequel: &[(String, Option<Label>)]) -> Option<Reply> {
    let found = scene.steps.first()?.san.clone();
    let Some((played, label)) = sequel.first().cloned() else { return Some(Reply::GameEnded) };
    // To take the same piece with another is to find it.
    let taken_on =
        |san: &str| san.split_once('x').and_then(|(_, rest)| rest.get(..2)).map(str::to_owned);
    let takes_it_too = scene.rung == Rung::Material
        && taken_on(&found).is_some()
        && taken_on(&found) == taken_on(&played);
    if played != found && label.is_none() && takes_it_too {
        return Some(Reply::Found { played });
    }
    if played != found {
        return Some(if label.is_some() {
            Reply::Missed { played }
        } else {
            Reply::Other { played }
        });
    }
    let parting =
        scene.steps.iter().zip(sequel).enumerate().find(|(_, (step, (san, _)))| step.san != *san);
    Some(match parting {
        Some((index, (step, (played, Some(_))))) if index % 2 == 0 => {
            Reply::Strayed { found, missed: step.san.clone(), played: played.clone() }
        }
        _ => Reply::Found { played },
    })
}
