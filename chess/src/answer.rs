//! What an engine found, and the set of answers that an item has gathered.

use std::{cell::RefCell, collections::HashMap, sync::Arc};

use serde::{Deserialize, Serialize};
use shakmaty::{Position as _, uci::UciMove};

use crate::{Iteration, Method, Notes, Permille, Question, Variation};

/// The result of a question: the lines of a search or of the tablebases, or a prediction's moves.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Answer {
    /// The last depth that a search completed: less than asked for when the node cap was reached.
    /// It is 0 for any other answer.
    pub depth: u8,
    /// How many positions a search visited. It is 0 for any other answer.
    pub nodes: u64,
    /// The lines found, best first. The tablebases give one, and a prediction has none.
    pub variations: Vec<Variation>,
    /// How a search ranked the moves at each completed depth before the last, shallowest first.
    pub on_the_way: Vec<Iteration>,
    /// The moves that people play, each with its probability, the likeliest first. Only a
    /// prediction has them.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub likely: Vec<(UciMove, Permille)>,
}

/// Why an answer cannot belong to a question.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum Misfit {
    /// It has more or fewer lines than were asked for.
    #[error("{got} lines where {asked} were asked for")]
    Count {
        /// How many lines the question asks for.
        asked: usize,
        /// How many lines the answer has.
        got: usize,
    },
    /// A line is empty, starts as another does, or starts with a move that was not asked about. Or
    /// a prediction has no moves.
    #[error("a line that is empty, repeated or not asked for")]
    FirstMove,
    /// This move is not legal where the answer plays it.
    #[error("the illegal move {0}")]
    Illegal(UciMove),
}

impl Answer {
    /// How a search ranked the moves at each depth that it completed, the last one too.
    pub fn iterations(&self) -> Vec<Iteration> {
        let last = Iteration::of(self.depth, &self.variations);
        self.on_the_way.iter().cloned().chain([last]).collect()
    }

    /// Checks that there is one legal line for each that was asked for, or that a prediction has
    /// moves and all are legal.
    pub fn fits(&self, question: &Question) -> Result<(), Misfit> {
        let asked = match question.method() {
            Method::Search(limits) => usize::from(limits.multipv.get()),
            Method::Tables => 1,
            Method::Predict(_) => {
                let illegal =
                    self.likely.iter().find(|(uci, _)| uci.to_move(question.searched()).is_err());
                return match illegal {
                    Some((uci, _)) => Err(Misfit::Illegal(*uci)),
                    None if self.likely.is_empty() => Err(Misfit::FirstMove),
                    None => Ok(()),
                };
            }
        };
        let got = self.variations.len();
        if asked != got {
            return Err(Misfit::Count { asked, got });
        }
        let only = question.searchmoves();
        let mut firsts = Vec::new();
        for variation in &self.variations {
            let first = variation.moves.first().ok_or(Misfit::FirstMove)?;
            if firsts.contains(first) || !(only.is_empty() || only.contains(first)) {
                return Err(Misfit::FirstMove);
            }
            firsts.push(*first);
            let mut chess = question.searched().clone();
            for uci in &variation.moves {
                let legal = uci.to_move(&chess).map_err(|_| Misfit::Illegal(*uci))?;
                chess.play_unchecked(legal);
            }
        }
        Ok(())
    }
}

/// Where answers are looked up. Each that it gives has been checked against its question.
pub trait Recall {
    /// The answer to a question, or `None` if there is none yet.
    fn recall(&self, question: &Question) -> Option<Arc<Answer>>;

    /// Where the task may leave work for its next step, if its scheduler keeps that.
    fn notes(&self) -> Option<&Notes> {
        None
    }
}

impl Recall for Answers {
    fn recall(&self, question: &Question) -> Option<Arc<Answer>> {
        self.0.get(question).cloned()
    }
}

/// An item's answers, with a cache behind them. With every answer at hand, an item is told in one
/// round.
pub struct Backed<F> {
    held: RefCell<Answers>,
    found: RefCell<Vec<(Question, Arc<Answer>)>>,
    look_up: F,
    notes: Option<Arc<Notes>>,
}

impl<F: Fn(&Question) -> Option<Answer>> Backed<F> {
    /// Starts with the answers `held`, and calls `look_up` for any other. An answer from it that
    /// does not fit its question counts as missing.
    pub fn new(held: Answers, look_up: F) -> Backed<F> {
        Backed { held: held.into(), found: RefCell::default(), look_up, notes: None }
    }

    /// Gives the task the notes of its earlier steps.
    #[must_use]
    pub fn with_notes(self, notes: Arc<Notes>) -> Backed<F> {
        Backed { notes: Some(notes), ..self }
    }

    /// All the answers, and those of them that the cache gave.
    pub fn into_parts(self) -> (Answers, Vec<(Question, Arc<Answer>)>) {
        (self.held.into_inner(), self.found.into_inner())
    }
}

impl<F: Fn(&Question) -> Option<Answer>> Recall for Backed<F> {
    fn recall(&self, question: &Question) -> Option<Arc<Answer>> {
        let mut held = self.held.borrow_mut();
        held.recall(question).or_else(|| {
            let answer = Arc::new((self.look_up)(question)?);
            held.insert(question.clone(), answer.clone()).ok()?;
            self.found.borrow_mut().push((question.clone(), answer.clone()));
            Some(answer)
        })
    }

    fn notes(&self) -> Option<&Notes> {
        self.notes.as_deref()
    }
}

/// Answers that have been checked against their questions.
#[derive(Clone, Debug, Default)]
pub struct Answers(HashMap<Question, Arc<Answer>>);

impl Answers {
    /// Keeps an answer in place of any earlier one, unless it does not fit the question.
    pub fn insert(&mut self, question: Question, answer: Arc<Answer>) -> Result<(), Misfit> {
        answer.fits(&question)?;
        self.0.insert(question, answer);
        Ok(())
    }

    /// Each question with its answer, in no particular order.
    pub fn iter(&self) -> impl Iterator<Item = (&Question, &Answer)> {
        self.0.iter().map(|(question, answer)| (question, answer.as_ref()))
    }

    /// How many questions have an answer.
    pub fn count(&self) -> usize {
        self.0.len()
    }

    /// The answer to a question, or `None` if there is none yet.
    pub fn get(&self, question: &Question) -> Option<&Answer> {
        self.0.get(question).map(Arc::as_ref)
    }
}
