//! What a player keeps missing and allowing, over many games.

mod comeback;
mod course;
mod peers;
mod progress;
mod summary;
pub(crate) mod survey;
mod won_and_lost;

pub use comeback::{Comeback, Comebacks};
pub use peers::{BASELINE_DEPTH, Baseline, Peers, band_of};
use plytale_chess::{EngineId, Side};
pub use progress::{Card, Cause, Plan, Progress};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
pub use summary::{ENOUGH, Summary};
pub use won_and_lost::{OpeningResults, ReasonResults, Results, WonAndLost};

pub use crate::format::{
    advice::{Focus, Unlike},
    survey::{Count, Course, Mistakes, Outcome, Sighting, Survey, Tactic, TimeLeft},
};
use crate::{
    format::Story,
    tags::{self, GameResult, Speed, Tags},
    words,
};

/// The version of `diagnosis.json` and `baseline.json`. Adding a field does not change it.
pub const FORMAT: u32 = 1;
/// The most games that a diagnosis holds. The oldest are dropped.
pub const GAMES_KEPT: usize = 500;

/// How many of a player's latest games are searched for a diagnosis.
pub const LATEST_GAMES: usize = 50;

/// The speed that most of these games were played at.
pub fn most_played(speeds: impl Iterator<Item = Speed>) -> Option<Speed> {
    let mut counts = std::collections::BTreeMap::<Speed, usize>::new();
    speeds.for_each(|speed| *counts.entry(speed).or_default() += 1);
    counts.into_iter().max_by_key(|(_, count)| *count).map(|(speed, _)| speed)
}

/// The tactics that one player spots, misses and allows in games of one speed: `diagnosis.json`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Diagnosis {
    /// The version of this format. Adding a field does not change it.
    pub format: u32,
    /// The name of the player whose games these are.
    pub player: String,
    /// The speed at which all the games were played.
    pub speed: Speed,
    /// The depth to which each position was searched, in plies.
    pub depth: u8,
    /// Up to three things that are most worth working on, in words.
    pub advice: Vec<String>,
    /// The counts over all the games.
    pub all: Summary,
    /// The counts over the games in which the player had White.
    pub white: Summary,
    /// The counts over the games in which the player had Black.
    pub black: Summary,
    /// Where the games were won and lost. Absent in a diagnosis from before this field.
    #[serde(default, skip_serializing_if = "WonAndLost::is_empty")]
    pub won_and_lost: WonAndLost,
    /// The same counts for other players of a like rating; null if they cannot be compared.
    pub peers: Option<Peers>,
    /// A sentence that says why `peers` is null; null if it is not.
    pub no_peers: Option<String>,
    /// The games that are counted, the latest first. There are at most 500.
    pub games: Vec<Played>,
}

/// One game, as one side played it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Played {
    /// The id of the game.
    pub id: String,
    /// The engine that searched the game.
    pub engine: EngineId,
    /// When the game ended, or else began, as in `2025-03-31T18:00:00`; null if it has no date.
    pub time: Option<String>,
    /// The other player's name; null if the game has no tag for it.
    pub opponent: Option<String>,
    /// This side's rating in the game; null if the tags do not give it.
    pub rating: Option<u16>,
    /// Whether the game's `Site` tag is an address on Lichess.
    pub on_lichess: bool,
    /// How the game ended for this side.
    pub fate: GameResult,
    /// The tactics that this side had and allowed in the game.
    #[serde(flatten)]
    pub survey: Survey,
}

impl Played {
    /// One for each side that a story has surveyed. Empty if the story has no game.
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
    /// Counts the latest [`GAMES_KEPT`] of the games, and compares them with the baseline. Of games
    /// that share an id, only the first counts.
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
            won_and_lost: WonAndLost::of(&games),
            no_peers: peers.as_ref().err().map(|unlike| words::diagnosis::no_peers(unlike)),
            peers: peers.ok(),
            player,
            speed,
            depth,
            games,
        }
    }
}
