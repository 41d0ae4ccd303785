//! What a search was for.

use plytale_chess::{Method, Question};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{Settings, search::SAMPLE_DEPTH};

/// What a question was asked for.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema,
)]
#[serde(rename_all = "kebab-case")]
pub enum Stage {
    /// A shallow search: of every position of a game, of a threat, or as a probe for a reason.
    Scan,
    /// A deep search of the best line alone.
    Confirm,
    /// A deep search of one move that only a shallower search had ranked.
    Shortlist,
    /// A search of several lines, for candidate moves and roads.
    Lines,
    /// More plies for a line that stops short, and the review of a move that is only judged.
    Onward,
    /// The samples behind a positional reason.
    Sample,
    /// Maia's prediction of what people play.
    Prediction,
    /// A look at the tablebases.
    Tables,
}

impl Settings {
    /// Guesses what a question was for from its limits, which several stages can share.
    /// [`Needs`](crate::task::Needs) has the true stage.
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
