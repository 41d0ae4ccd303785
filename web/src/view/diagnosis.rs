//! A diagnosis, with the positions to practise.

use std::collections::BTreeMap;

use plytale_chess::{Side, motifs::Theme};
use plytale_story::{
    diagnosis::{Baseline, Comeback, Diagnosis, ENOUGH, Played, Sighting, Unlike},
    words::Language,
};
use serde::Serialize;

/// All that a diagnosis's page shows, in every language.
#[derive(Serialize)]
pub struct DiagnosisView {
    /// Without its games.
    diagnosis: Diagnosis,
    games: Vec<Game>,
    /// By language, the advice for each tactic that came up.
    habits: BTreeMap<&'static str, BTreeMap<Theme, &'static str>>,
    /// Why the player is not compared with others.
    unlike: Vec<&'static str>,
    enough: u32,
    comebacks: Vec<Comeback>,
}

#[derive(Serialize)]
struct Game {
    id: String,
    side: Side,
    opponent: Option<String>,
    time: Option<String>,
    moves: u32,
    scenes: Vec<Scene>,
}

#[derive(Serialize)]
struct Scene {
    /// Its name in a schedule, which must stay the same in every release.
    key: String,
    #[serde(flatten)]
    seen: Sighting,
}

impl From<&Diagnosis> for DiagnosisView {
    fn from(diagnosis: &Diagnosis) -> DiagnosisView {
        let baseline = Baseline::built_in();
        let unlike = baseline.peers_for(diagnosis.speed, diagnosis.depth, &diagnosis.games).err();
        let name = |unlike: &Unlike| match unlike {
            Unlike::Speed(_) => "speed",
            Unlike::Depth(_) => "depth",
            Unlike::Site => "site",
            Unlike::Rating(_) => "rating",
            Unlike::Engine(_) => "engine",
        };
        let habits = |language: Language| {
            let themes = diagnosis.all.tactics.iter().map(|tactic| tactic.theme);
            (language.code(), themes.map(|theme| (theme, language.habit(theme))).collect())
        };
        DiagnosisView {
            diagnosis: Diagnosis { games: Vec::new(), ..diagnosis.clone() },
            games: diagnosis.games.iter().map(Game::from).collect(),
            habits: Language::all().map(habits).collect(),
            unlike: unlike.iter().flatten().map(name).collect(),
            enough: ENOUGH,
            comebacks: baseline.comebacks,
        }
    }
}

impl From<&Played> for Game {
    fn from(game: &Played) -> Game {
        let scene = |seen: &Sighting| Scene {
            key: format!("{}/{}/{:?}", game.id, seen.ply, seen.outcome),
            seen: seen.clone(),
        };
        Game {
            id: game.id.clone(),
            side: game.survey.side,
            opponent: game.opponent.clone(),
            time: game.time.clone(),
            moves: game.survey.moves,
            scenes: game.survey.sightings.iter().map(scene).collect(),
        }
    }
}
