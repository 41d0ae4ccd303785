//! A line with its claims and its sentences.

use plytale_chess::{Score, motifs::Theme};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::claim::{Claim, Headline, SquareName};

/// A line of this many plies is still short.
pub(crate) const LONGEST_SHORT: usize = 6;

/// A line of play, told in sentences. The side that moves first is the punisher, and the other is
/// the defender. A sum is the material that the punisher has gained since `fen`, in pawns.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Scene {
    /// The position that the line starts from.
    pub fen: String,
    /// What the line wins, and how soon.
    pub category: Category,
    /// How much the scene proves.
    pub rung: Rung,
    /// The headline's sum on the `material` rung, and 0 on the others.
    pub net: i32,
    /// True if every road backs the sum, or the mate is forced.
    pub proved: bool,
    /// The engine's score of the told line, for the side that moves first.
    pub score: Score,
    /// The opening sentences, which say what the line shows.
    pub headline: String,
    /// The line's moves, each with its words. Empty if the scene shows no line.
    pub steps: Vec<Step>,
    /// The last words, which say how things stand: "You can't get it back." Null if there are none.
    pub closing: Option<String>,
    /// Sentences on how many players would find the line, and on up to three defences that they are
    /// likely to try. Absent without Maia's weights.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub likely: Vec<String>,
    /// The tactics in a line that mates or wins material.
    #[serde(default)]
    pub themes: Vec<Theme>,
    /// What the sentences are rendered from.
    pub claims: Vec<Claim>,
    /// The defences that were tested for a gain of material; empty if none were.
    pub roads: Vec<Road>,
    /// Up to ten plies of the engine's own first line, in SAN. It may differ from the steps.
    pub engine_line: Vec<String>,
    /// The sum at the last ply of `engine_line` after which it stays the same for two plies.
    pub engine_net: i32,
    /// True if the scene rests on a re-check's deeper searches.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub rechecked: bool,
    /// Why the audit turned down each version of the scene that was tried before this one.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub fallbacks: Vec<String>,
}

impl Scene {
    /// Whether the headline names the first step, and says all that the step's own text does.
    pub fn step_repeats_headline(&self) -> bool {
        let has = |claim: Headline| self.claims.contains(&Claim::Headline(claim));
        let is_met = self
            .claims
            .iter()
            .any(|claim| matches!(claim, Claim::Headline(Headline::Meets { .. })));
        let is_refuted = self.claims.iter().any(|claim| matches!(claim, Claim::Refuted(_)));
        let names_it =
            |claim: &Claim| matches!(claim, Claim::Headline(own) if own.names_first_step());
        self.claims.iter().any(names_it)
            && !is_refuted
            && (!self.has_purpose(1) || has(Headline::FirstStep) && !is_met)
    }

    /// Whether a step, counting from 1, says more than that a piece moves.
    pub fn has_purpose(&self, step: usize) -> bool {
        self.claims.iter().any(|claim| matches!(claim, Claim::Step { ply, purpose } if *ply == step && !purpose.is_plain()))
    }
}

/// What a scene's line wins, and how soon.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Category {
    /// A forced mate in up to three moves.
    MateShort,
    /// Material, within six plies.
    MaterialShort,
    /// Material, after more than six plies or in a line that only illustrates the gain.
    MaterialLong,
    /// A forced mate in four moves or more.
    MateLong,
    /// Neither mate nor material: any other reason, a draw, or only the score.
    Positional,
}

impl Category {
    /// The category's name in JSON, such as `mate-short`.
    pub fn name(self) -> &'static str {
        match self {
            Category::MateShort => "mate-short",
            Category::MaterialShort => "material-short",
            Category::MaterialLong => "material-long",
            Category::MateLong => "mate-long",
            Category::Positional => "positional",
        }
    }
}

/// How much a scene proves, from the most to the least.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema,
)]
#[serde(rename_all = "kebab-case")]
pub enum Rung {
    /// A forced mate, shown move by move to its end.
    Mate,
    /// A gain of material, shown move by move. The scene's `proved` says whether every road backs
    /// it.
    Material,
    /// Any other reason, such as a long mate. The line illustrates it, but proves no gain.
    Fact,
    /// Only the engine's score.
    Score,
}

impl Rung {
    /// The rung's name in JSON, such as `material`.
    pub fn name(self) -> &'static str {
        match self {
            Rung::Mate => "mate",
            Rung::Material => "material",
            Rung::Fact => "fact",
            Rung::Score => "score",
        }
    }
}

/// One move of a scene's line.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Step {
    /// The move, in SAN.
    pub san: String,
    /// The material that the side that moves first in the scene has gained after this move, in
    /// pawns.
    pub net: i32,
    /// The move in words: "Your queen blocks the check (Qd2)."
    pub text: String,
    /// The move, in UCI. Stories from before this field lack it, and the next two.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub uci: Option<String>,
    /// The position after the move.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub fen: Option<String>,
    /// What to draw on that position.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub marks: Option<Marks>,
}

/// The arrows and squares that a step's claims speak of.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Marks {
    /// The move itself, and then what it aims at.
    pub arrows: Vec<Arrow>,
    /// The squares of the pieces and places that the claims name.
    pub squares: Vec<SquareName>,
}

/// An arrow on a board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Arrow {
    /// Where it starts.
    pub from: SquareName,
    /// Where it points.
    pub to: SquareName,
    /// What it stands for.
    pub kind: ArrowKind,
}

/// What an arrow stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum ArrowKind {
    /// The step's own move.
    Move,
    /// A piece attacks another, or a square.
    Attack,
    /// A piece gives check.
    Check,
    /// A pin or a skewer, from the attacker to the piece behind.
    Through,
    /// The move that is threatened next.
    Threat,
}

/// A defence that is nearly as good as the best, and that the scene therefore answers for.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Road {
    /// The ply of the scene at which it is played, counting from 1.
    pub ply: usize,
    /// The defender's move, in SAN.
    pub san: String,
    /// How far it is behind the defender's best move, in centipawns; null where either is a mate.
    pub gap_cp: Option<i32>,
    /// True if the steps take this road, or would after the last of them.
    pub told: bool,
    /// The road's move and what follows, in SAN, as far as the evidence goes.
    pub line: Vec<String>,
    /// What becomes of the defender on this road.
    pub outcome: RoadOutcome,
    /// The sum that holds on this road, up to the told line's; null if it is open or ends in mate.
    pub net: Option<i32>,
}

/// What becomes of the defender on a road.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum RoadOutcome {
    /// The defender is mated.
    Mate,
    /// The punisher keeps at least a pawn.
    Loses,
    /// The searches found no gain that holds.
    Escapes,
    /// No line came to rest.
    Open,
}

impl RoadOutcome {
    /// Whether the defender is mated or loses material.
    pub fn loses(self) -> bool {
        matches!(self, RoadOutcome::Mate | RoadOutcome::Loses)
    }
}
