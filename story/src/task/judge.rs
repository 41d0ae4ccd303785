//! Judging a game without telling it.

use plytale_chess::Recall;

use super::{Stepped, Task, attempt, of_unknown_progress};
use crate::{
    Game, Settings,
    format::{Accuracy, JudgedMove},
    judge::{self, Aim},
    search::Pending,
};

/// Scores and labels each move of a game.
#[derive(Clone, Debug)]
pub struct Judge {
    /// Names the task in messages, and must differ from the others of its run.
    pub id: String,
    /// The game.
    pub game: Game,
}

/// A game's moves with their scores and labels.
#[derive(Clone, Debug, PartialEq)]
pub struct Judgement {
    /// Each side's accuracy over the whole game.
    pub accuracy: Accuracy,
    /// Every move of the game.
    pub moves: Vec<JudgedMove>,
}

impl Task for Judge {
    type Output = Judgement;

    fn step(&self, settings: &Settings, answers: &dyn Recall) -> Stepped<Judgement> {
        attempt(Some(&self.game.tags), settings, answers, |oracle| {
            let judged = judge::resumed(&self.game.moves, &[], Aim::Labels, oracle);
            let judged = of_unknown_progress(judged.map_err(|_| Pending))?;
            Ok(Judgement { accuracy: judged.accuracy(), moves: judged.moves() })
        })
    }
}
