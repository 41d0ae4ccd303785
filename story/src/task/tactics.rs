//! Finding a game's tactics, for a diagnosis.

use plytale_chess::{Recall, Side};

use super::{Stepped, Task, attempt, of_unknown_progress};
use crate::{
    Game, Settings,
    diagnosis::{Survey, survey},
};

/// Finds the tactics that a side spotted, missed and allowed in one game.
#[derive(Clone, Debug)]
pub struct FindTactics {
    /// Names the task in messages, and must differ from the others of its run.
    pub id: String,
    /// The game.
    pub game: Game,
    /// The side to look at, or `None` for both.
    pub side: Option<Side>,
}

impl Task for FindTactics {
    type Output = Vec<Survey>;

    fn step(&self, settings: &Settings, answers: &dyn Recall) -> Stepped<Vec<Survey>> {
        attempt(Some(&self.game.tags), settings, answers, |oracle| {
            of_unknown_progress(survey::of(&self.game, self.side, oracle))
        })
    }
}
