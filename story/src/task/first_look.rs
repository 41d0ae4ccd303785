//! Finding and telling a game's worst moment, for a reader who is waiting for the whole story.

use plytale_chess::Recall;

use super::{Stepped, Task, attempt, of_unknown_progress};
use crate::{
    Item, Settings,
    format::{JudgedMove, Story},
    judge::{self, Aim},
    moment,
    search::{Asked, Oracle, Pending},
    words,
};

/// If a deeper search clears so many of the worst moves, the reader waits for the story.
const MOST_TRIED: usize = 2;

/// Scans a game, and tells only its worst moment: the user's own, if they made a mistake.
///
/// The story's moves have the scan's scores and no labels, as a label needs deeper searches.
#[derive(Clone, Debug)]
pub struct FirstLook(pub Item);

impl Task for FirstLook {
    type Output = Story;

    fn step(&self, settings: &Settings, answers: &dyn Recall) -> Stepped<Story> {
        attempt(self.0.tags(), settings, answers, |oracle| of_unknown_progress(self.story(oracle)))
    }
}

impl FirstLook {
    fn story(&self, oracle: &Oracle) -> Asked<Story> {
        let (mut story, user) = (self.0.empty_story(), self.0.user);
        let Some(game) = &self.0.game else { return Ok(story) };
        let scanned = judge::game(&game.moves, &[], Aim::Scores, oracle).map_err(|_| Pending)?;
        let mut suspects = scanned.mistakes();
        suspects.sort_by_key(|ply| user.is_some_and(|user| scanned.mover(*ply) != user));
        suspects.truncate(MOST_TRIED);

        story.moments.extend(moment::first_confirmed(&game.moves, suspects, user, oracle)?);
        let unlabelled = |own| JudgedMove { label: None, best: None, ..own };
        story.moves = scanned.moves().into_iter().map(unlabelled).collect();
        words::write_story(&mut story);
        Ok(story)
    }
}
