//! What a search was for.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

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
