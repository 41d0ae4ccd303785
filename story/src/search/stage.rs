//! What a search was for.

use plytale_chess::{Method, Question};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{Settings, search::SAMPLE_DEPTH};

#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema,
)]
#[serde(rename_all = "kebab-case")]
pub enum Stage {
    /// Every position of a game, threats, and the probes for a reason.
    Scan,
    /// One deep line.
    Confirm,
    /// A named move, deeply.
    Shortlist,
    /// Several lines: candidates and roads.
    Lines,
    /// More plies for a line that stops short, and the review of a move that is only judged.
    Onward,
    /// The samples behind a positional reason.
    Sample,
    /// Maia's.
    Prediction,
    /// A look at the tablebases.
    Tables,
}

impl Settings {
    /// A guess from the limits alone, which several stages can share. [`Needs`](crate::task::Needs) has the true one.
    pub fn stage_of(&self, question: &Question) -> Stage {
        let limits = match question.method() {
            Method::Search(limits) => limits,
            Method::Predict(_) => return Stage::Prediction,
            Method::Tables => return Stage::Tables,
        };
        let is_shallow = limits.depth <= self.profile.scan_depth;
        match limits.multipv.get() {
            _ if !is_shallow && !question.searchmoves().is_empty() => Stage::Shortlist,
            1 if is_shallow => Stage::Scan,
            1 if limits.depth >= self.profile.confirm_depth => Stage::Confirm,
            1 => Stage::Onward,
            _ if is_shallow && limits.depth <= SAMPLE_DEPTH => Stage::Sample,
            _ => Stage::Lines,
        }
    }
}
