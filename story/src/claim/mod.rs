//! The typed statements that sentences are rendered from and that the audit checks.

mod cause;
mod closing;
mod defence;
mod evidence;
mod gain;
mod headline;
mod people;
mod point;
mod square;
mod standing;
mod step;

pub use cause::{Cause, PriorMove, TradeFlaw};
pub use closing::Closing;
pub use defence::Defence;
pub(crate) use evidence::{Evidence, RoadNow, SumNow};
pub use gain::{Chance, Spoils, ThreatLine};
pub use headline::{
    Contrast, Course, Fact, Feat, Grade, Headline, Scope, TableResult, Tempo, Verdict,
};
pub use people::{Branch, Fate, People};
pub use point::Point;
pub(crate) use point::{FORCING, NOTABLE};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
pub use square::{Contest, SquareName};
pub(crate) use standing::{Degree, Gist, Standing};
pub use step::{Purpose, Refuted};

#[doc(hidden)]
pub use crate::released::claim::*;

/// One statement of a scene, from which its sentences are written. "The mover" is the side that
/// moves first in the scene. Moves are written in SAN, and sums are counted in pawns.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(tag = "part", rename_all = "kebab-case")]
pub enum Claim {
    /// A statement about the whole scene, such as "e3 was a mistake".
    Headline(Headline),
    /// One thing that a step does. A step may have several such claims.
    Step {
        /// The step's place in the scene, counting from 1.
        ply: usize,
        /// What the step does.
        #[serde(flatten)]
        purpose: Purpose,
    },
    /// How things stand at the end of the scene.
    Closing(Closing),
    /// What players of a given rating are likely to play.
    People(People),
    /// Why a natural move of the defender's fails.
    Refuted(Refuted),
}
