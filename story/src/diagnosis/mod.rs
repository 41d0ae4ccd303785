//! What a player keeps missing and allowing, over many games.

mod comeback;
mod peers;
mod summary;
pub(crate) mod survey;

pub use comeback::{Comeback, Comebacks};
pub use peers::{BASELINE_DEPTH, Baseline, Peers, band_of};
use plytale_chess::{EngineId, Side};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
pub use summary::{ENOUGH, Summary};

pub use crate::format::{
    advice::{Focus, Unlike},
    survey::{Count, Outcome, Sighting, Survey, Tactic},
};
use crate::{
    format::Story,
    tags::{self, GameResult, Speed, Tags},
    words,
};

/// The version of `diagnosis.json` and `baseline.json`. Adding a field does not change it.
pub const FORMAT: u32 = 1;
pub const GAMES_KEPT: usize = 500;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Diagnosis {
    pub format: u32,
    pub player: String,
    pub speed: Speed,
    pub depth: u8,
    /// The few things most worth working on.
    pub advice: Vec<String>,
    pub all: Summary,
    pub white: Summary,
    pub black: Summary,
    pub peers: Option<Peers>,
    /// Why there are none.
    pub no_peers: Option<String>,
    /// The latest first.
    pub games: Vec<Played>,
}

/// One game, as one side played it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Played {
    pub id: String,
    pub engine: EngineId,
    /// As in 2025-03-31T18:00:00.
    pub time: Option<String>,
    pub opponent: Option<String>,
    pub rating: Option<u16>,
    pub on_lichess: bool,
    pub fate: GameResult,
    #[serde(flatten)]
    pub survey: Survey,
}

impl Played {
    /// Each side that a story has surveyed.
    pub fn all_in(story: &Story, engine: &EngineId) -> Vec<Played> {
        let Some(game) = &story.game else { return Vec::new() };
        let played = |survey: &Survey| Played::new(&story.id, &game.tags, engine, survey.clone());
        story.surveys.iter().map(played).collect()
    }

    /// One side's survey of the game with this id and these tags.
    pub fn new(id: &str, tags: &Tags, engine: &EngineId, survey: Survey) -> Played {
        Played {
            id: id.to_owned(),
            engine: engine.clone(),
            time: tags::played_at(tags).map(|time| time.format("%FT%T").to_string()),
            opponent: tags::player(tags, !survey.side).map(str::to_owned),
            rating: tags::rating(tags, survey.side),
            on_lichess: tags::is_on_lichess(tags),
            fate: tags::fate(tags, survey.side),
            survey,
        }
    }
}

impl Diagnosis {
    /// Of games with one id, the first is kept, and of all of them the latest.
    pub fn new(
        player: String,
        speed: Speed,
        depth: u8,
        mut games: Vec<Played>,
        baseline: &Baseline,
    ) -> Diagnosis {
        let mut seen = std::collections::HashSet::new();
        games.retain(|game| seen.insert(game.id.clone()));
        games.sort_by(|one, other| other.time.cmp(&one.time));
        games.truncate(GAMES_KEPT);
        let of = |side: Side| Summary::of(games.iter().filter(|game| game.survey.side == side));
        let (all, peers) = (Summary::of(games.iter()), baseline.peers_for(speed, depth, &games));
        Diagnosis {
            format: FORMAT,
            advice: all.focus().into_iter().map(words::diagnosis::advice).collect(),
            all,
            white: of(Side::White),
            black: of(Side::Black),
            no_peers: peers.as_ref().err().map(|unlike| words::diagnosis::no_peers(unlike)),
            peers: peers.ok(),
            player,
            speed,
            depth,
            games,
        }
    }
}
