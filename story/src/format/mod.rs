//! What is stored. This file has a story, which is one line of `stories.jsonl`.

pub(crate) mod advice;
pub(crate) mod puzzle;
pub(crate) mod recheck;
pub(crate) mod survey;

mod course;
mod explanation;
mod merit;
mod opening;
mod reason;
mod scene;

pub use course::{Finish, GameClaim, Shape};
pub use explanation::{Curiosity, Explanation, FollowUp};
pub use merit::{Alternative, Merit};
pub use opening::{Departure, Opening};
use plytale_chess::{Label, Piece, Score, Side, motifs::Theme};
use puzzle::Puzzle;
pub use reason::{Lead, Reason, ReasonKind, SameIdea};
use recheck::Recheck;
pub(crate) use scene::LONGEST_SHORT;
pub use scene::{Arrow, ArrowKind, Category, Marks, Road, RoadOutcome, Rung, Scene, Step};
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
    /// The version of this format. Adding a field does not change it.
    pub format: u32,
    /// The id of the game, or of the story set's entry, that the story is about.
    pub id: String,
    /// The side that is addressed as "you"; null if the sides are called White and Black.
    pub user: Option<Side>,
    /// The game's tags and moves; null for an entry of a story set that has no game.
    pub game: Option<GameRecord>,
    /// How well each side played; null without a game, and in a run for a diagnosis or for puzzles.
    pub accuracy: Option<Accuracy>,
    /// Every move of the game, with its score and label. Empty when `accuracy` is null.
    pub moves: Vec<JudgedMove>,
    /// The explained moves: the game's in their order, and then named moves that are not in it.
    pub moments: Vec<Moment>,
    /// How the game went, what decided it and what to take away, in two to four sentences.
    /// Absent when the rule `overview` is off, as are the
    /// next three fields.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub summary: Option<String>,
    /// What the summary is rendered from.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub summary_claims: Vec<GameClaim>,
    /// The game's opening. Absent if the game reached no named position.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub opening: Option<Opening>,
    /// Up to three moves that deserve praise, in the game's order. They are the user's, if the story
    /// has one.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub highlights: Vec<Merit>,
    /// The answer to a question, in place of moves and moments, in a run for explanations.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub explanation: Option<Box<Explanation>>,
    /// Each surveyed side's tactics, in place of moves and moments, in a run for a diagnosis.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub surveys: Vec<Survey>,
    /// The position's puzzle, in place of moves and moments, in a run for puzzles.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub puzzle: Option<Box<Puzzle>>,
    /// The position's best moves, in place of moves and moments, in a run for rankings.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub ranking: Vec<RankedMove>,
    /// True if this is an old story, kept because telling its item again failed.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub stale: bool,
}

impl Story {
    /// The tags of its game and of its puzzle, which are all of a story that can name a person.
    pub fn tags_mut(&mut self) -> impl Iterator<Item = &mut crate::tags::Tags> {
        let of_game = self.game.iter_mut().map(|game| &mut game.tags);
        of_game.chain(self.puzzle.iter_mut().map(|puzzle| &mut puzzle.tags))
    }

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

/// One of a position's best moves.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct RankedMove {
    /// The move, as in `e2e4`.
    pub uci: String,
    /// The score after it, for the side that plays it.
    pub score: Score,
}

/// How close each side's play was to the engine's, over the whole game.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Accuracy {
    /// White's accuracy, from 0 to 100; null if White made no move.
    pub white: Option<f64>,
    /// Black's accuracy, from 0 to 100; null if Black made no move.
    pub black: Option<f64>,
}

/// One move of a game, with the engine's verdict on it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct JudgedMove {
    /// The move's ply: 1 for White's first move. From a FEN, it follows the FEN's move number.
    pub ply: u32,
    /// The move, in SAN.
    pub san: String,
    /// White's score after the move.
    pub score: Score,
    /// How bad the move was; null if it was no error.
    pub label: Option<Label>,
    /// The engine's first choice in the position, in SAN. It may be the move that was played.
    pub best: Option<String>,
    /// The move's accuracy, from 0 to 100. It is 100 for a move that loses no winning chances.
    pub accuracy: f64,
}

/// One explained move: why it was bad, what it cost, and what was better.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Moment {
    /// The move's ply: 1 for White's first move. From a FEN, it follows the FEN's move number.
    pub ply: u32,
    /// The side that made the move.
    pub side: Side,
    /// The position before the move; null when a story set gave only the position after it.
    pub fen: Option<String>,
    /// The position after the move.
    pub fen_after: String,
    /// The move, in SAN.
    #[serde(rename = "move")]
    pub played: String,
    /// What the move took; null if it took nothing, or if that is not known.
    pub captured: Option<Piece>,
    /// The name of the profile of search depths that the moment was told or re-checked with.
    pub profile: String,
    /// How bad the move was, and whether the user's opponent made it.
    pub kind: Kind,
    /// The move's label; null if it lost too little for one, and without `fen`.
    pub label: Option<Label>,
    /// How much the move lowered its side's Win%, which runs from 0 to 100; null without `fen`.
    pub lost: Option<f64>,
    /// True if the move was asked about, and so is told even if it was good.
    pub named: bool,
    /// True for the moments, up to three, that matter most in the story.
    pub key: bool,
    /// The tactics of both scenes.
    #[serde(default)]
    pub themes: Vec<Theme>,
    /// The whole explanation in at most 45 words. Stories from before this field have none.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub summary: Option<String>,
    /// The main thing that made the move bad. Absent for a sound move, and in stories from before
    /// this field.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub reason: Option<Reason>,
    /// The scene that shows what the move cost. It starts at `fen_after`.
    pub consequence: Scene,
    /// What the other side did about the move in the game; null if the move is not from the story's
    /// game, or if the consequence has no steps.
    pub in_game: Option<InGame>,
    /// The scene that shows the better move, starting at `fen`; null for a sound move, without
    /// `fen`, and when the rule `correct` is off.
    pub correct: Option<Scene>,
    /// What deeper searches made of the moment's claims; absent if it has had no re-check.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub recheck: Option<Recheck>,
}

impl Moment {
    /// The consequence, and then the better move's scene if there is one.
    pub fn scenes(&self) -> impl Iterator<Item = &Scene> {
        std::iter::once(&self.consequence).chain(&self.correct)
    }
}

/// How bad a moment's move was. The `opponent-` kinds occur only in a story that has a `user`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Kind {
    /// A mistake or a blunder, or a named move that is not found to be sound.
    Mistake,
    /// An inaccuracy that drops the score enough to be told.
    SlightMiss,
    /// A named move that the engine finds as good as its own.
    Sound,
    /// A `mistake` by the user's opponent.
    OpponentMistake,
    /// A `slight-miss` by the user's opponent.
    OpponentSlightMiss,
    /// A `sound` move by the user's opponent.
    OpponentSound,
}

impl Kind {
    /// The kind's name in JSON, such as `slight-miss`.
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

/// What the other side did about a moment's move in the game.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct InGame {
    /// How the game's next moves compare with the consequence.
    #[serde(flatten)]
    pub reply: Reply,
    /// The same as a sentence: "In the game they found Qa5+."
    pub text: String,
}

/// How the moves that followed in the game compare with the line of the consequence.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(tag = "outcome", rename_all = "kebab-case")]
pub enum Reply {
    /// The first move of the told line was played, or another that takes the same piece.
    Found {
        /// The reply that was played, in SAN.
        played: String,
    },
    /// The game followed the told line, until the punisher went wrong.
    Strayed {
        /// The first move of the told line, which was played, in SAN.
        found: String,
        /// The later move of the told line that was not played, in SAN.
        missed: String,
        /// The error that was played in its place, in SAN.
        played: String,
    },
    /// Another move was played, and it let the chance go.
    Missed {
        /// The reply that was played, in SAN.
        played: String,
    },
    /// Another move was played, and it was no error.
    Other {
        /// The reply that was played, in SAN.
        played: String,
    },
    /// The game ended before any reply.
    GameEnded,
}
