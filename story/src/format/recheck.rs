//! A re-check as it is stored with its moment.

use std::fmt;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{
    Profile,
    claim::{Claim, Closing, Headline, Purpose},
    format::{Category, Rung, Scene},
};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Recheck {
    pub check: Check,
    pub findings: Vec<Finding>,
}

/// What was claimed about a moment, and how deeply that is tested.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Check {
    pub fen_after: String,
    #[serde(rename = "move")]
    pub played: String,
    pub profile_name: String,
    pub profile: Profile,
    pub consequence: Option<AsTold>,
    pub correct: Option<AsTold>,
}

impl Check {
    pub fn is_of(&self, fen_after: &str, played: &str) -> bool {
        self.fen_after == fen_after && self.played == played
    }

    /// A check that its moment has already is the newer one, and stays.
    pub fn add_unless_among(&self, checks: &mut Vec<Check>) {
        if !checks.iter().any(|own| own.is_of(&self.fen_after, &self.played)) {
            checks.push(self.clone());
        }
    }
}

/// A scene's claims. Someone else's line has only `line` and `net`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct AsTold {
    pub line: Vec<String>,
    pub net: Option<i32>,
    /// The sum was said only to be possible.
    pub unproved: bool,
    /// A mate within this many moves.
    pub mate: Option<u16>,
    /// As it was worded.
    pub closing: Option<String>,
    /// What the closing claimed. A check from a release without this field has only the words.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub closing_claims: Vec<Closing>,
    pub roads: Vec<RoadAsTold>,
    /// The plies that were told as forced.
    pub forced: Vec<usize>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct RoadAsTold {
    pub ply: usize,
    pub san: String,
    pub gap_cp: Option<i32>,
    pub loses: bool,
}

impl AsTold {
    /// `None` where depth has nothing to test: a short mate has been tried against every defence.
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

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Finding {
    pub scene: Part,
    pub claim: Subject,
    pub verdict: Ruling,
    /// What was claimed and what was found, in words.
    pub text: String,
    /// For a road or a forced step.
    pub ply: Option<usize>,
    pub san: Option<String>,
    /// A road's distance behind the best defence, as it was told.
    pub told_gap_cp: Option<i32>,
    /// The same at depth; for a forced step, the next defence's. Null for a mate, and for a move
    /// that is no longer among the engine's lines.
    pub gap_cp: Option<i32>,
    /// The least depth that the claim's searches reached.
    pub depth: Option<u8>,
    /// The gap at each depth on the way at which the move was among the engine's lines.
    pub gaps: Vec<Gap>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Gap {
    pub depth: u8,
    pub gap_cp: i32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Part {
    Consequence,
    Correct,
}

/// A `new-road` is one that only the deeper search finds; it is confirmed when it loses too.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema,
)]
#[serde(rename_all = "kebab-case")]
pub enum Subject {
    Road,
    NewRoad,
    Forced,
    Sum,
    Mate,
    Closing,
}

/// `unsettled` means that a search reached the node cap before its depth.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema,
)]
#[serde(rename_all = "kebab-case")]
pub enum Ruling {
    Confirmed,
    Refuted,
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
