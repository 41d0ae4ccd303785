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
    /// The version of this format. Adding a field does not change it.
    pub format: u32,
    /// The id that the input gave the position, or one that was made for it.
    pub id: String,
    /// The position, with the solver to move.
    pub fen: String,
    /// The first move of the solution, in SAN.
    pub key: String,
    /// True if each of the solver's moves in the solution is the only good one.
    pub unique: bool,
    /// How counter-intuitive the key is, from 0 to 1.
    pub score: f64,
    /// Why the solution is not unique; null if it is.
    pub flaw: Option<Flaw>,
    /// What the key achieves.
    pub goal: Goal,
    /// What the solver is asked to do: "White to move and mate in 2."
    pub task: String,
    /// The moves in SAN from the key to the solver's last, with the best defence.
    pub solution: Vec<String>,
    /// The best two moves at each of the solver's turns that was searched, from the key on.
    pub choices: Vec<Choice>,
    /// The measures that `score` is made from.
    pub surprise: Surprise,
    /// The verdicts by the published definitions, if they were asked for.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub published: Option<Published>,
    /// The tactics and other themes in the solution.
    pub themes: Vec<Theme>,
    /// The solution in sentences; null unless it is unique.
    pub story: Option<Scene>,
    /// The move that led to the position; null if it is not known.
    pub last_move: Option<LastMove>,
    /// The key that the input gave, which may differ from `key`; null if it gave none.
    pub given_key: Option<String>,
    /// The PGN tags of the game that the position comes from.
    pub tags: Tags,
    /// The name of the profile of search depths that the puzzle was solved with.
    pub profile: String,
}

/// The opponent's move that led to a puzzle's position.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct LastMove {
    /// The position before the move.
    pub fen: String,
    /// The move, in SAN.
    pub san: String,
}

/// What the key achieves, from the most to the least.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema,
)]
#[serde(rename_all = "kebab-case")]
pub enum Goal {
    /// Mate in this many moves, at most 3. A longer mate is a win.
    Mate(u16),
    /// A lead of 300 centipawns or more.
    Win,
    /// A lead of 150 to 299 centipawns.
    Advantage,
    /// A draw, or a game that is still open.
    Hold,
    /// Nothing: the solver stays 150 centipawns or more behind.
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

/// Why a position's solution is not unique.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(tag = "type", rename_all = "kebab-case")]
pub enum Flaw {
    /// The key is the only legal move.
    OnlyLegalMove,
    /// Even the best move leaves the solver 150 centipawns or more behind.
    Lost,
    /// Another move is too close to the best.
    Second {
        /// At which of the solver's moves, counting from 1 for the key.
        at: usize,
        /// The other move, in SAN.
        san: String,
    },
    /// A search further along the solution takes away the key's lead over the next best move.
    Refuted {
        /// At which of the solver's moves the score falls, counting from 1 for the key.
        at: usize,
    },
}

/// The best two moves at one of the solver's turns.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Choice {
    /// The engine's first choice.
    pub best: Scored,
    /// The next best move; null if there is no other.
    pub second: Option<Scored>,
}

/// A move of the solver's, with the engine's score for it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Scored {
    /// The move, in SAN.
    pub san: String,
    /// Its score, from the solver's point of view.
    pub score: Score,
}

/// The measures of how hard a puzzle's key is to see.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Surprise {
    /// The depth from which the engine puts the key first.
    pub settled_depth: u8,
    /// The winning chances, from 0 to 2, that the deep search sees and a weak one does not.
    pub weak_gap: f64,
    /// The most material, in pawns, that the solver is down along the solution, less what the key
    /// wins at once. It can be negative.
    pub given: i32,
    /// The share of players who make the key move, in percent; null without Maia's weights.
    pub people: Option<u8>,
}

/// A position by the definitions of the published work on generating puzzles, where a puzzle is
/// one that is both unique and counter-intuitive.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Published {
    /// True if each of the solver's moves beats the next best by more than 0.5 in winning chances.
    pub unique: bool,
    /// True if 0.8 (`first_depth` − 1) / 50 − 0.1 `captured` / 9 is more than 0.1.
    pub counter_intuitive: bool,
    /// The first depth at which the engine puts the key first.
    pub first_depth: u8,
    /// The value, in pawns, of what the key captures.
    pub captured: i32,
}

impl LastMove {
    /// The move as a line of one ply. `None` if the FEN cannot be read or the move is not legal.
    pub fn line(&self) -> Option<Line> {
        Line::read(self.fen.parse().ok()?, &self.san).ok().filter(|line| line.len() == 1)
    }
}

impl Puzzle {
    /// The solution as a line from the puzzle's position. `None` if a stored puzzle is damaged.
    pub fn line(&self) -> Option<Line> {
        Line::read(self.fen.parse().ok()?, &self.solution.join(" "))
            .ok()
            .filter(|line| !line.is_empty())
    }

    /// The players of the puzzle's game, as "White – Black". `None` unless both are known.
    pub fn players(&self) -> Option<String> {
        let [white, black] = ["White", "Black"].map(|side| tags::known(&self.tags, side));
        Some(format!("{} – {}", white?, black?))
    }
}
