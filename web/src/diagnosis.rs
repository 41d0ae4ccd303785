//! The page of a diagnosis, with its practice.

use std::collections::BTreeMap;

use plytale_story::words::Language;
use plytale_story::{
    diagnosis::{Baseline, Diagnosis, ENOUGH},
    words,
};
use serde_json::json;

use crate::{
    frames,
    page::{self, Assets},
};

/// The file name of a diagnosis's page.
pub const DIAGNOSIS_PAGE: &str = "diagnosis.html";

/// The HTML of a diagnosis and its practice. It is one file, so that it can be sent to a coach.
pub fn diagnosis_page(diagnosis: &Diagnosis) -> String {
    let scenes = diagnosis.games.iter().flat_map(|game| {
        game.survey.sightings.iter().filter_map(move |seen| {
            let line = frames::read(&seen.fen, &seen.line)?;
            Some(json!({
                "key": format!("{}/{}/{:?}", game.id, seen.ply, seen.outcome),
                "outcome": seen.outcome,
                "themes": seen.themes,
                "side": game.survey.side,
                "opponent": game.opponent,
                "day": game.time.as_ref().and_then(|time| time.get(..10)),
                "move": frames::numbered(seen.ply, &seen.played),
                "task": words::diagnosis::task(seen),
                "frames": frames::of(&line),
                "choices": frames::choices(&line),
            }))
        })
    });
    let peers = diagnosis.peers.iter().map(|peers| &peers.summary);
    let themes = peers
        .chain([&diagnosis.all])
        .flat_map(|summary| &summary.tactics)
        .map(|tactic| tactic.theme);
    let data = json!({
        "diagnosis": Diagnosis { games: Vec::new(), ..diagnosis.clone() },
        "scenes": scenes.collect::<Vec<_>>(),
        "names": themes.map(|theme| (theme, words::diagnosis::theme(theme))).collect::<BTreeMap<_, _>>(),
        "enough": ENOUGH,
        "comebacks": Baseline::built_in().comebacks,
    });
    page::html("diagnosis", &diagnosis.player, &data, Assets::Inline, Language::ENGLISH)
}
