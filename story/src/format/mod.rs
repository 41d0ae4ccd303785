//! What is stored. This file has a story, which is one line of `stories.jsonl`.

pub(crate) mod advice;
pub(crate) mod puzzle;
pub(crate) mod recheck;
pub(crate) mod survey;

mod reason;
mod scene;

use plytale_chess::{Label, Piece, Score, Side, motifs::Theme};
use puzzle::Puzzle;
pub use reason::{Lead, Reason, ReasonKind, SameIdea};
use recheck::Recheck;
pub(crate) use scene::LONGEST_SHORT;
pub use scene::{Category, Road, RoadOutcome, Rung, Scene, Step};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use survey::Survey;

use crate::Game;
pub use crate::game::GameRecord;

/// The version of this format. Adding a field does not change it.
pub const FORMAT: u32 = 1;

/// Why a story with this `format` field cannot be read, if it cannot.
pub fn refusal(format: u32) -> Option<String> {
    (format > FORMAT).then(|| format!("the story has format {format}, from a newer Plytale"))
}

/// One game, or one entry of a story set, with its mistakes told.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Story {
    pub format: u32,
    pub id: String,
    /// The side that is addressed as "you".
    pub user: Option<Side>,
    pub game: Option<GameRecord>,
    pub accuracy: Option<Accuracy>,
    /// Every move of the game.
    pub moves: Vec<JudgedMove>,
    pub moments: Vec<Moment>,
    /// In place of moves and moments, when the run is for a diagnosis.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub surveys: Vec<Survey>,
    /// In place of moves and moments, when the run is for puzzles.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub puzzle: Option<Box<Puzzle>>,
    /// Telling it again failed, and this is its last story.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub stale: bool,
}

impl Story {
    /// How many of a side's moves have a label.
    pub fn labelled(&self, side: Side, label: Label) -> usize {
        let own = self.moves.iter().filter(|played| (played.ply % 2 == 1) == (side == Side::White));
        own.filter(|played| played.label == Some(label)).count()
    }

    /// Which of the game's moves a moment is about, counting from 0.
    pub fn index_of(&self, moment: &Moment) -> Option<usize> {
        let index = self
            .moves
            .iter()
            .position(|own| (own.ply, &own.san) == (moment.ply, &moment.played))?;
        // A named moment may only happen to have the same move at the same ply.
        let is_there = || {
            Game::try_from(self.game.as_ref()?).ok().map(|game| {
                index < game.moves.len() && game.moves.position(index + 1).fen() == moment.fen_after
            })
        };
        (!moment.named || is_there()?).then_some(index)
    }
}

/// From 0 to 100; null for a side that made no move.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Accuracy {
    pub white: Option<f64>,
    pub black: Option<f64>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct JudgedMove {
    /// 1 for White's first move, following the FEN's move number.
    pub ply: u32,
    pub san: String,
    /// White's score after the move.
    pub score: Score,
    pub label: Option<Label>,
    /// The engine's first choice in its place.
    pub best: Option<String>,
    pub accuracy: f64,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Moment {
    /// 1 for White's first move, following the FEN's move number.
    pub ply: u32,
    /// The side that made the move.
    pub side: Side,
    /// Before the move; null when a story set gave only the position after it.
    pub fen: Option<String>,
    pub fen_after: String,
    #[serde(rename = "move")]
    pub played: String,
    /// What the move took, where that is known.
    pub captured: Option<Piece>,
    pub profile: String,
    pub kind: Kind,
    pub label: Option<Label>,
    /// The points of Win% that the move lost; null without `fen`.
    pub lost: Option<f64>,
    /// A story set named this moment, so it is told whatever its score drop.
    pub named: bool,
    /// One of the story's three key moments.
    pub key: bool,
    /// The tactics of both scenes.
    #[serde(default)]
    pub themes: Vec<Theme>,
    /// The whole explanation in at most 45 words. Stories from before this field have none.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub summary: Option<String>,
    /// Absent for a sound move, and in stories from before this field.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub reason: Option<Reason>,
    pub consequence: Scene,
    /// What the other side did about it in the game.
    pub in_game: Option<InGame>,
    pub correct: Option<Scene>,
    /// Present once its claims have been put to deeper searches, whose profile `profile` then names.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub recheck: Option<Recheck>,
}

impl Moment {
    pub fn scenes(&self) -> impl Iterator<Item = &Scene> {
        std::iter::once(&self.consequence).chain(&self.correct)
    }
}

/// `sound` is a named move that the engine finds as good as its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Kind {
    Mistake,
    SlightMiss,
    Sound,
    OpponentMistake,
    OpponentSlightMiss,
    OpponentSound,
}

impl Kind {
    /// As it is written in a file.
    pub fn name(self) -> &'static str {
        match self {
            Kind::Mistake => "mistake",
            Kind::SlightMiss => "slight-miss",
            Kind::Sound => "sound",
            Kind::OpponentMistake => "opponent-mistake",
            Kind::OpponentSlightMiss => "opponent-slight-miss",
            Kind::OpponentSound => "opponent-sound",
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct InGame {
    #[serde(flatten)]
    pub reply: Reply,
    pub text: String,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(tag = "outcome", rename_all = "kebab-case")]
pub enum Reply {
    /// The first move of the told line was played, or another that takes the same piece.
    Found {
        played: String,
    },
    /// The game followed the told line, until the punisher went wrong.
    Strayed {
        found: String,
        missed: String,
        played: String,
    },
    /// Another move was played, and it let the chance go.
    Missed {
        played: String,
    },
    /// Another move was played, and it was no error.
    Other {
        played: String,
    },
    GameEnded,
}
