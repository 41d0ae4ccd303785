//! A re-check as it is stored with its moment.

use std::fmt;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{
    Profile,
    claim::{Claim, Closing, Headline, Purpose},
    format::{Category, Rung, Scene},
};

/// A test of a moment's claims by deeper searches, and how it came out.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Recheck {
    /// What was claimed before the test, and how deeply it was tested.
    pub check: Check,
    /// What became of each claim.
    pub findings: Vec<Finding>,
}

/// What was claimed about a moment, and how deeply that is tested.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Check {
    /// The position after the moment's move. With the move, it says which moment is meant.
    pub fen_after: String,
    /// The moment's move, in SAN.
    #[serde(rename = "move")]
    pub played: String,
    /// The name of `profile`.
    pub profile_name: String,
    /// The search depths that the claims are tested with.
    pub profile: Profile,
    /// What the consequence claimed; null if it has nothing to test.
    pub consequence: Option<AsTold>,
    /// What the better move's scene claimed; null if that scene is not tested.
    pub correct: Option<AsTold>,
}

impl Check {
    /// Whether this check is of the moment with this move, in SAN, and this position after it.
    pub fn is_of(&self, fen_after: &str, played: &str) -> bool {
        self.fen_after == fen_after && self.played == played
    }

    /// Adds this check to a list, unless the list has one of the same moment. That one is the
    /// newer, and stays.
    pub fn add_unless_among(&self, checks: &mut Vec<Check>) {
        if !checks.iter().any(|own| own.is_of(&self.fen_after, &self.played)) {
            checks.push(self.clone());
        }
    }
}

/// What a scene claimed before its re-check. A line that a story set brought has only `line` and
/// `net`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct AsTold {
    /// The moves of the scene's steps, in SAN.
    pub line: Vec<String>,
    /// The material that the side that moves first was said to gain, in pawns; null if no sum was
    /// claimed.
    pub net: Option<i32>,
    /// True if the sum was said only to be possible.
    pub unproved: bool,
    /// The number of moves within which mate was claimed; null if none was.
    pub mate: Option<u16>,
    /// The closing, as it was worded; null if there is none to test.
    pub closing: Option<String>,
    /// What the closing claimed. A check from a release without this field has only the words.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub closing_claims: Vec<Closing>,
    /// The defences that the scene answered for.
    pub roads: Vec<RoadAsTold>,
    /// The defender's plies that were told as forced, counting from 1 at the scene's start.
    pub forced: Vec<usize>,
}

/// A defence that a scene answered for, as it stood before the re-check.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct RoadAsTold {
    /// The ply of the scene at which it is played, counting from 1.
    pub ply: usize,
    /// The defender's move, in SAN.
    pub san: String,
    /// How far it was behind the best defence, in centipawns; null where either is a mate.
    pub gap_cp: Option<i32>,
    /// True if it was shown to lose material or to end in mate.
    pub loses: bool,
}

impl AsTold {
    /// The claims of a scene that wins material or has a long mate. `None` for any other, where
    /// depth has nothing to test: a short mate has been tried against every defence.
    pub fn of(scene: &Scene) -> Option<AsTold> {
        let line = scene.steps.iter().map(|step| step.san.clone()).collect();
        if scene.category == Category::MateLong {
            return Some(AsTold { line, mate: mate_in(scene), ..AsTold::default() });
        }
        let forced = scene.claims.iter().filter_map(|claim| match claim {
            Claim::Step { ply, purpose: Purpose::Forced } => Some(*ply),
            _ => None,
        });
        let roads = scene.roads.iter().map(|road| RoadAsTold {
            ply: road.ply,
            san: road.san.clone(),
            gap_cp: road.gap_cp,
            loses: road.outcome.loses(),
        });
        (scene.rung == Rung::Material).then(|| AsTold {
            line,
            net: Some(scene.net),
            unproved: !scene.proved,
            mate: None,
            closing: scene.closing.clone(),
            closing_claims: Closing::all_in(&scene.claims),
            roads: roads.collect(),
            forced: forced.collect(),
        })
    }
}

pub(crate) fn mate_in(scene: &Scene) -> Option<u16> {
    scene.claims.iter().find_map(|claim| match claim {
        Claim::Headline(Headline::Mate { moves, .. }) => Some(*moves),
        _ => None,
    })
}

/// What a re-check made of one claim.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Finding {
    /// The scene that the claim belongs to.
    pub scene: Part,
    /// What the claim is about.
    pub claim: Subject,
    /// Whether the claim holds on the deeper searches.
    pub verdict: Ruling,
    /// What was claimed and what was found, in words.
    pub text: String,
    /// For a road or a forced step, its ply in the scene, counting from 1; otherwise null.
    pub ply: Option<usize>,
    /// For a road or a forced step, its move in SAN; otherwise null.
    pub san: Option<String>,
    /// How far a told road was said to be behind the best defence, in centipawns; otherwise null.
    pub told_gap_cp: Option<i32>,
    /// How far a road is behind the best defence on the deeper search, in centipawns. For a forced
    /// step, it is the best other defence's gap. Null for other claims, for a mate, and for a move
    /// that is not among the engine's lines.
    pub gap_cp: Option<i32>,
    /// The least depth that the claim's searches reached; null if it had none.
    pub depth: Option<u8>,
    /// The same gap at each depth on the way at which the move was among the engine's lines.
    pub gaps: Vec<Gap>,
}

/// How far a defence was behind the best one at one depth of a search.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Gap {
    /// The depth, in plies.
    pub depth: u8,
    /// How far the defence was behind, in centipawns.
    pub gap_cp: i32,
}

/// One of a moment's two scenes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Part {
    /// The scene that shows what the move cost.
    Consequence,
    /// The scene that shows the better move.
    Correct,
}

/// What a re-checked claim is about.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema,
)]
#[serde(rename_all = "kebab-case")]
pub enum Subject {
    /// That a defence is nearly as good as the best, and that it does or does not lose.
    Road,
    /// A road that only the deeper search finds. It is confirmed when it loses too.
    NewRoad,
    /// That a step is the defender's only good move.
    Forced,
    /// That the line is legal, and wins as much material as was said.
    Sum,
    /// That there is a mate within as many moves as was said.
    Mate,
    /// What the closing says about how things stand.
    Closing,
}

/// Whether a claim holds on deeper searches.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema,
)]
#[serde(rename_all = "kebab-case")]
pub enum Ruling {
    /// The deeper searches bear it out.
    Confirmed,
    /// It does not hold.
    Refuted,
    /// A search reached the node cap before its depth, so the claim is left open.
    Unsettled,
}

impl fmt::Display for Subject {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{self:?}").replace("NewRoad", "new road").to_lowercase())
    }
}

impl fmt::Display for Ruling {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{self:?}").to_lowercase())
    }
}
