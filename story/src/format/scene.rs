//! A line with its claims and its sentences.

use plytale_chess::{Score, motifs::Theme};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::claim::{Claim, Headline};

/// A line of this many plies is still short.
pub(crate) const LONGEST_SHORT: usize = 6;

/// A line and its sentences. Sums start at 0 at `fen` and belong to the side that moves first.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Scene {
    pub fen: String,
    pub category: Category,
    pub rung: Rung,
    /// The headline's sum on the `material` rung, and 0 on the others.
    pub net: i32,
    /// Every road backs the sum, or the mate is forced.
    pub proved: bool,
    /// The engine's score of the told line, for the side that moves first.
    pub score: Score,
    pub headline: String,
    pub steps: Vec<Step>,
    pub closing: Option<String>,
    /// With Maia's weights: how many players find the line, and up to three likely branches.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub likely: Vec<String>,
    /// The tactics in a line that mates or wins material.
    #[serde(default)]
    pub themes: Vec<Theme>,
    /// What the sentences are rendered from.
    pub claims: Vec<Claim>,
    pub roads: Vec<Road>,
    /// Up to ten plies of the engine's own first line, and the sum where they last come to rest.
    pub engine_line: Vec<String>,
    pub engine_net: i32,
    /// It rests on a re-check's searches.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub rechecked: bool,
    /// Why the audit turned down a higher rung, if it did.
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
        has(Headline::Better)
            && !is_refuted
            && (!self.has_purpose(1) || has(Headline::FirstStep) && !is_met)
    }

    /// Whether a step, counting from 1, says more than that a piece moves.
    pub fn has_purpose(&self, step: usize) -> bool {
        self.claims.iter().any(|claim| matches!(claim, Claim::Step { ply, purpose } if *ply == step && !purpose.is_plain()))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Category {
    MateShort,
    MaterialShort,
    MaterialLong,
    MateLong,
    Positional,
}

impl Category {
    /// As it is written in a file.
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

#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema,
)]
#[serde(rename_all = "kebab-case")]
pub enum Rung {
    Mate,
    Material,
    Fact,
    Score,
}

impl Rung {
    /// As it is written in a file.
    pub fn name(self) -> &'static str {
        match self {
            Rung::Mate => "mate",
            Rung::Material => "material",
            Rung::Fact => "fact",
            Rung::Score => "score",
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Step {
    pub san: String,
    /// The sum after this step.
    pub net: i32,
    pub text: String,
}

/// A defender's move that the story answers for.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Road {
    /// The ply of the scene at which it is played, counting from 1.
    pub ply: usize,
    pub san: String,
    /// How far it is behind the defender's best move; null where either is a mate.
    pub gap_cp: Option<i32>,
    /// The steps take this road, or would after the last of them.
    pub told: bool,
    /// The road's move and what follows, as far as the evidence goes.
    pub line: Vec<String>,
    pub outcome: RoadOutcome,
    /// The sum that holds on this road, up to the told line's; null when it is open or ends in mate.
    pub net: Option<i32>,
}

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
    pub fn loses(self) -> bool {
        matches!(self, RoadOutcome::Mate | RoadOutcome::Loses)
    }
}
