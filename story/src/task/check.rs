//! Re-checking a story that has been told.

use std::sync::Arc;

use plytale_chess::Recall;

use super::{Stepped, Task, attempt_item, of_unknown_progress};
use crate::{Item, Settings, format::Story, recheck};

/// Puts some of a story's claims to deeper searches, and leaves the rest of it as it is.
#[derive(Clone, Debug)]
pub struct CheckStory {
    /// What the story was told from, with the checks to make.
    pub item: Item,
    /// The story as it was told.
    pub story: Arc<Story>,
}

impl Task for CheckStory {
    type Output = Story;

    fn step(&self, settings: &Settings, answers: &dyn Recall) -> Stepped<Story> {
        attempt_item(&self.item, settings, answers, |oracle| {
            of_unknown_progress(recheck::story(&self.item, &self.story, oracle))
        })
    }
}
