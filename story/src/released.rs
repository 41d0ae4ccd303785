//! The names and functions of earlier releases, at their old paths.

use plytale_chess::Recall;

pub use crate::task::Needs;
use crate::{
    Item, Settings,
    format::Story,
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
