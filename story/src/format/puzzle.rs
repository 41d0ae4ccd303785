//! A puzzle as it is stored: one line of `puzzles.jsonl`.

use plytale_chess::{Band, Line, Score, motifs::Theme};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::Scene;
use crate::tags::{self, Tags};

/// The version of this format. Adding a field does not change it.
pub const FORMAT: u32 = 1;

/// A position and what the engine makes of it as a puzzle: one line of `puzzles.jsonl`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Puzzle {
    pub format: u32,
    pub id: String,
    /// With the solver to move.
    pub fen: String,
    /// The first move of the solution.
    pub key: String,
    /// Each of the solver's moves in the solution is the only good one.
    pub unique: bool,
    /// How counter-intuitive the key is, from 0 to 1.
    pub score: f64,
    /// Why it is not unique.
    pub flaw: Option<Flaw>,
    pub goal: Goal,
    pub task: String,
    /// From the key to the solver's last move, with the best defence.
    pub solution: Vec<String>,
    /// The solver's moves that were searched, from the key on.
    pub choices: Vec<Choice>,
    pub surprise: Surprise,
    pub themes: Vec<Theme>,
    /// The solution in sentences; null unless it is unique.
    pub story: Option<Scene>,
    /// The move that led here, where that is known.
    pub last_move: Option<LastMove>,
    /// The key that the input gave.
    pub given_key: Option<String>,
    /// The tags of its game.
    pub tags: Tags,
    pub profile: String,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct LastMove {
    /// Before the move.
    pub fen: String,
    pub san: String,
}

/// What the key achieves, from the most to the least.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema,
)]
#[serde(rename_all = "kebab-case")]
pub enum Goal {
    /// In this many moves. A longer mate is a win.
    Mate(u16),
    Win,
    Advantage,
    /// A draw, or a game that is still open.
    Hold,
    /// Nothing: the game is lost.
    Resist,
}

impl From<Score> for Goal {
    fn from(score: Score) -> Goal {
        if let Score::Mates(moves @ ..=3) = score {
            Goal::Mate(moves)
        } else {
            Goal::short_of_mate(score)
        }
    }
}

impl Goal {
    pub(crate) fn short_of_mate(score: Score) -> Goal {
        match Band::from(score) {
            Band::Winning => Goal::Win,
            Band::ClearlyBetter => Goal::Advantage,
            Band::ClearlyWorse | Band::Losing => Goal::Resist,
            _ => Goal::Hold,
        }
    }
}

/// `at` counts the solver's moves from 1.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(tag = "type", rename_all = "kebab-case")]
pub enum Flaw {
    OnlyLegalMove,
    Lost,
    /// Another move is too close to the best.
    Second {
        at: usize,
        san: String,
    },
    /// A search further on takes the key's lead away.
    Refuted {
        at: usize,
    },
}

/// The best move at one of the solver's turns, and the next best. Scores are the solver's.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Choice {
    pub best: Scored,
    pub second: Option<Scored>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Scored {
    pub san: String,
    pub score: Score,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Surprise {
    /// The depth from which the engine puts the key first.
    pub settled_depth: u8,
    /// The winning chances, from 0 to 2, that the deep search sees and a weak one does not.
    pub weak_gap: f64,
    /// The most material that the solver is down along the solution, less what the key wins at once.
    pub given: i32,
    /// The share of players who make the key move, in percent; null without Maia's weights.
    pub people: Option<u8>,
}

impl LastMove {
    pub fn line(&self) -> Option<Line> {
        Line::read(self.fen.parse().ok()?, &self.san).ok().filter(|line| line.len() == 1)
    }
}

impl Puzzle {
    /// `None` if a stored one has been damaged.
    pub fn line(&self) -> Option<Line> {
        Line::read(self.fen.parse().ok()?, &self.solution.join(" "))
            .ok()
            .filter(|line| !line.is_empty())
    }

    /// The players of its game.
    pub fn players(&self) -> Option<String> {
        let [white, black] = ["White", "Black"].map(|side| tags::known(&self.tags, side));
        Some(format!("{} – {}", white?, black?))
    }
}
