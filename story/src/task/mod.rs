//! The jobs that Plytale does, each as a pure function that asks for what it lacks.
//!
//! | Task | Takes | Gives |
//! |---|---|---|
//! | [`Tell`] | A game, or moments of a story set | Its story |
//! | [`FirstLook`] | A game | Its worst moment, quickly |
//! | [`Judge`] | A game | Each move's score and label |
//! | [`Explain`] | A position, and perhaps a move | Its explanation |
//! | [`FindTactics`] | A game | The tactics that were spotted, missed and allowed |
//! | [`Solve`] | A position | Its puzzle |
//! | [`Sift`] | A position | Its puzzle by one search, if that looks promising |
//! | [`Rank`] | A position | Its best moves, with their scores |
//! | [`CheckStory`] | A story and the checks to make | The story, corrected |

mod check;
mod explain;
mod first_look;
mod judge;
mod portable;
mod preview;
mod puzzle;
mod rank;
mod tactics;
mod tell;

pub use check::CheckStory;
pub use explain::Explain;
pub use first_look::FirstLook;
pub use judge::{Judge, Judgement};
use plytale_chess::{Question, Recall};
pub use portable::{Portable, step_packed};
pub use preview::Preview;
pub use puzzle::{Sift, Solve};
pub use rank::Rank;
pub use tactics::FindTactics;
pub use tell::Tell;

use crate::{
    Item, Settings, Stage,
    search::{Asked, Oracle},
    tags::Tags,
};

/// A job that needs an engine's answers, and does no input or output itself.
///
/// Call [`step`](Task::step), have the questions that it names answered, and call it again with
/// all the answers so far. The crate `plytale-runner` does that for you.
///
/// ```
/// use plytale_chess::{Answers, EngineId, Line, Position};
/// use plytale_story::{
///     Game, Profile, Rules, Settings,
///     task::{Judge, Stepped, Task},
/// };
///
/// let settings = Settings {
///     engine: EngineId::new("Stockfish 17.1", &[]),
///     profile_name: "quick".to_owned(),
///     profile: Profile::QUICK,
///     rules: Rules::default(),
///     maia: Vec::new(),
/// };
/// let moves = Line::read(Position::default(), "e4 e5 Qh5")?;
/// let task = Judge { id: "first".to_owned(), game: Game { tags: Default::default(), moves } };
///
/// // With no answers yet, it asks for a search of each of the game's four positions.
/// let Stepped::Needs(needs) = task.step(&settings, &Answers::default()) else { panic!() };
/// assert_eq!(needs.questions.len(), 4);
/// # Ok::<(), plytale_chess::MoveError>(())
/// ```
pub trait Task {
    /// What the task makes.
    type Output;

    /// Gives the output, or names the searches that are missing from `answers`.
    fn step(&self, settings: &Settings, answers: &dyn Recall) -> Stepped<Self::Output>;
}

/// How far one step has got.
#[derive(Debug)]
pub enum Stepped<T> {
    /// The task is finished.
    Done(T),
    /// The task cannot go on without more answers.
    Needs(Needs),
}

impl<T> Stepped<T> {
    fn map<U>(self, change: impl FnOnce(T) -> U) -> Stepped<U> {
        match self {
            Stepped::Done(output) => Stepped::Done(change(output)),
            Stepped::Needs(needs) => Stepped::Needs(needs),
        }
    }
}

/// Everything that can be asked before the next step.
#[derive(Debug)]
pub struct Needs {
    /// Never empty, and none of them among the answers.
    pub questions: Vec<Question>,
    /// What each of them is for, in the same order.
    pub stages: Vec<Stage>,
    /// A guess at the share of the item's work that is done, now and once these are answered.
    pub progress: (f64, f64),
    /// What can be shown of a story already, once its moves have been judged.
    pub preview: Option<Preview>,
}

/// The shares of a task's work that are done before and after the missing answers come.
type Progress = (f64, f64);

/// For a task that cannot tell how many more steps it needs.
fn of_unknown_progress<T>(outcome: Asked<T>) -> Result<T, Progress> {
    outcome.map_err(|_| (0.0, 0.9))
}

/// Runs `work` with every search at its full depth. `tags` give the players' ratings, for Maia.
fn attempt<T>(
    tags: Option<&Tags>,
    settings: &Settings,
    answers: &dyn Recall,
    work: impl FnOnce(&Oracle) -> Result<T, Progress>,
) -> Stepped<T> {
    attempt_as_set(tags, &settings.at_full_depth(), answers, work)
}

/// Whoever names a move may have seen a fault that only the last depths show, so no search for
/// such an item stops early.
fn attempt_item<T>(
    item: &Item,
    settings: &Settings,
    answers: &dyn Recall,
    work: impl FnOnce(&Oracle) -> Result<T, Progress>,
) -> Stepped<T> {
    match item.named.is_empty() {
        true => attempt_as_set(item.tags(), settings, answers, work),
        false => attempt(item.tags(), settings, answers, work),
    }
}

/// Searches stop early if the settings allow it.
fn attempt_as_set<T>(
    tags: Option<&Tags>,
    settings: &Settings,
    answers: &dyn Recall,
    work: impl FnOnce(&Oracle) -> Result<T, Progress>,
) -> Stepped<T> {
    let oracle = Oracle::new(tags, settings, answers);
    match work(&oracle) {
        Ok(output) => Stepped::Done(output),
        Err(progress) => {
            let (questions, stages) = oracle.into_missing().into_iter().unzip();
            Stepped::Needs(Needs { questions, stages, progress, preview: None })
        }
    }
}
