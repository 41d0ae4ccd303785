//! A game's tactics as they are stored, and their counts over many games.

use std::collections::BTreeMap;

use plytale_chess::{Phase, Side, motifs::Theme};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::reason::ReasonKind;

/// The tactics that one side had and allowed in one game.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Survey {
    /// The side whose play is surveyed.
    pub side: Side,
    /// How many moves that side made.
    pub moves: u32,
    /// The move number at which the side first fell 150 centipawns or more behind; null if never.
    pub first_behind: Option<u32>,
    /// Each tactic that the side had or allowed, in the order of the game.
    pub sightings: Vec<Sighting>,
    /// Where the side went wrong. Absent in a survey from before this field.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub course: Option<Course>,
}

/// Where one side went wrong in one game, and whether it had a won position.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Course {
    /// The opening's family, such as "Sicilian Defense"; null if it has no name.
    pub opening: Option<String>,
    /// The side's moves in each phase that it made any in.
    pub phases: BTreeMap<Phase, Mistakes>,
    /// Its moves by how much time they left it. Empty if the game has no clock times.
    pub clock: BTreeMap<TimeLeft, Mistakes>,
    /// Whether it was four pawns ahead or more after two of its own moves in a row.
    pub was_winning: bool,
    /// Whether its opponent was.
    pub was_losing: bool,
    /// The kind of reason for its costliest mistake; null if it made none.
    pub worst: Option<ReasonKind>,
}

/// Some moves, and how many of them were mistakes or blunders.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Mistakes {
    /// How many moves there were.
    pub moves: u32,
    /// How many were labelled a mistake or a blunder.
    pub mistakes: u32,
}

/// How much of their starting time a player has.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema,
)]
#[serde(rename_all = "lowercase")]
pub enum TimeLeft {
    /// Half or more.
    Plenty,
    /// From a fifth to under half.
    Some,
    /// Under a fifth.
    Little,
}

/// A position in which the engine's best move was a tactic, for the side or for its opponent.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Sighting {
    /// Whether the side played the tactic, passed it over or allowed it.
    pub outcome: Outcome,
    /// What kinds of tactic it is. There is at least one.
    pub themes: Vec<Theme>,
    /// The side's own move, in SAN.
    pub played: String,
    /// The ply of that move: 1 for White's first move.
    pub ply: u32,
    /// The position that `line` starts from: after that move for a tactic that is allowed, and
    /// otherwise before it.
    pub fen: String,
    /// The engine's line in SAN, up to the mate or the gain of material.
    pub line: Vec<String>,
    /// For a tactic that was missed: the engine's line after the move that was played, in SAN.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub refutation: Vec<String>,
    /// The squares that the move before `fen` went from and to. Absent at the game's start.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub last_move: Vec<String>,
}

/// What a side did about a tactic.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Outcome {
    /// The best move was a tactic, and the side played it or gave mate.
    Spotted,
    /// The side had a tactic and played another move, which cost 100 centipawns or more.
    Missed,
    /// The side had a tactic and played another move, which cost less than 100 centipawns. This
    /// counts neither for it nor against it.
    Excluded,
    /// The side's move cost 100 centipawns or more, and the best reply is a tactic.
    Allowed,
}

/// How a player did with one kind of tactic, over a number of games.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Tactic {
    /// The kind of tactic.
    pub theme: Theme,
    /// How often the player had it and played it.
    pub spotted: Count,
    /// How often the player passed it over, at a cost of 100 centipawns or more.
    pub missed: Count,
    /// How often the player passed it over at a smaller cost.
    pub excluded: Count,
    /// How often the player allowed it, by a move that cost 100 centipawns or more.
    pub allowed: Count,
    /// The percentage spotted, of those spotted or missed; null until there are 97 of those.
    pub discovery_rate: Option<f64>,
    /// How many were missed in every 100 of the player's moves; null until 97 have been missed.
    pub missed_per_100_moves: Option<f64>,
    /// How many were allowed in every 100 of the player's moves; null until 97 have been allowed.
    pub allowed_per_100_moves: Option<f64>,
}

/// How often something happened, and in how many games.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Count {
    /// How many times it happened.
    pub scenes: u32,
    /// How many games it happened in.
    pub games: u32,
}
