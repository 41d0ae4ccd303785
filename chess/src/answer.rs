//! What an engine found, and the set of answers that an item has gathered.

use std::{cell::RefCell, collections::HashMap, sync::Arc};

use serde::{Deserialize, Serialize};
use shakmaty::{Position as _, uci::UciMove};

use crate::{Method, Permille, Question, Score};

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Answer {
    /// The last depth that was completed: less than asked for when the node cap was reached.
    pub depth: u8,
    pub nodes: u64,
    /// Best first.
    pub variations: Vec<Variation>,
    /// The completed depths before the last.
    pub on_the_way: Vec<Iteration>,
    /// All that a prediction has: the moves that people play, the likeliest first.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub likely: Vec<(UciMove, Permille)>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Variation {
    /// For the side to move.
    pub score: Score,
    pub moves: Vec<UciMove>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Iteration {
    pub depth: u8,
    /// Each variation's first move and score, best first.
    pub ranking: Vec<(UciMove, Score)>,
}

/// Why an answer cannot belong to a question.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum Misfit {
    #[error("{got} lines where {asked} were asked for")]
    Count { asked: usize, got: usize },
    #[error("a line that is empty, repeated or not asked for")]
    FirstMove,
    #[error("the illegal move {0}")]
    Illegal(UciMove),
}

impl Answer {
    /// Checks that there is one legal line for each that was asked for.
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
    fn recall(&self, question: &Question) -> Option<Arc<Answer>>;
}

impl Recall for Answers {
    fn recall(&self, question: &Question) -> Option<Arc<Answer>> {
        self.0.get(question).cloned()
    }
}

/// An item's answers, with a cache behind them. With every answer at hand, an item is told in one round.
pub struct Backed<F> {
    held: RefCell<Answers>,
    found: RefCell<Vec<(Question, Arc<Answer>)>>,
    look_up: F,
}

impl<F: Fn(&Question) -> Option<Answer>> Backed<F> {
    pub fn new(held: Answers, look_up: F) -> Backed<F> {
        Backed { held: held.into(), found: RefCell::default(), look_up }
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
}

/// Answers that have been checked against their questions.
#[derive(Clone, Debug, Default)]
pub struct Answers(HashMap<Question, Arc<Answer>>);

impl Answers {
    pub fn insert(&mut self, question: Question, answer: Arc<Answer>) -> Result<(), Misfit> {
        answer.fits(&question)?;
        self.0.insert(question, answer);
        Ok(())
    }

    pub fn iter(&self) -> impl Iterator<Item = (&Question, &Answer)> {
        self.0.iter().map(|(question, answer)| (question, answer.as_ref()))
    }

    pub fn count(&self) -> usize {
        self.0.len()
    }

    pub fn get(&self, question: &Question) -> Option<&Answer> {
        self.0.get(question).map(Arc::as_ref)
    }
}
