//! The names and functions of earlier releases, at their old paths.

use plytale_chess::{Method, Question, Recall};

pub use crate::task::Needs;
use crate::{
    Item, Settings,
    format::Story,
    search::{SAMPLE_DEPTH, Stage},
    task::{Stepped, step_packed},
};

#[derive(Debug)]
pub enum Telling {
    Told(Box<Story>),
    Needs(Needs),
}

pub fn tell(item: &Item, settings: &Settings, answers: &dyn Recall) -> Telling {
    match step_packed(item, settings, answers) {
        Stepped::Done(story) => Telling::Told(Box::new(story)),
        Stepped::Needs(needs) => Telling::Needs(needs),
    }
}

impl Settings {
    /// Guesses what a question was for from its limits, which several stages can share.
    /// [`Needs`] has the true stage.
    #[doc(hidden)]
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

pub mod claim {
    pub use crate::claim::ThreatLine as Menace;
}

pub mod recheck {
    pub use crate::recheck::DueCheck as Candidate;
}

pub mod stats {
    pub use crate::stats::Total as Count;
}

pub mod tags {
    pub use crate::tags::GameResult as Fate;
}
