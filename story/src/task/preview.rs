//! The part of a story that is ready while the rest is being searched.

use plytale_chess::Side;
use serde::{Deserialize, Serialize};

use crate::{
    format::{JudgedMove, Moment, Story},
    words::{self, Language},
};

/// A story's judged moves, and its worst moments. It only grows from one step to the next.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Preview {
    /// The side that is addressed as "you".
    pub user: Option<Side>,
    /// Every move of the game, with its score and label.
    pub moves: Vec<JudgedMove>,
    /// The worst first. One is here only once all worse ones are. Those of an unfinished story have
    /// no words, and are not yet marked as key moments or as repeating each other.
    pub moments: Vec<Moment>,
}

impl Preview {
    /// One of the moments, with its sentences.
    pub fn worded(&self, index: usize, language: Language) -> Option<Moment> {
        let mut moment = self.moments.get(index)?.clone();
        words::write_moment_in(&mut moment, self.user, language);
        Some(moment)
    }
}

impl From<Story> for Preview {
    fn from(Story { user, moves, mut moments, .. }: Story) -> Preview {
        moments.sort_by(|one, other| other.lost.unwrap_or(0.0).total_cmp(&one.lost.unwrap_or(0.0)));
        Preview { user, moves, moments }
    }
}
