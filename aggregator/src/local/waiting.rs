//! Which items wait for which questions. A question that many want is searched once.

use std::collections::{BTreeMap, HashMap};

use plytale_chess::Question;

/// An item's place in the input, counting from 0.
pub type Index = u64;

#[derive(Default)]
pub struct Waiting {
    waiters: HashMap<Question, Vec<Index>>,
    /// Not yet sent. Earlier items go first, so that stories are finished in order.
    backlog: BTreeMap<(Index, u64), Question>,
    asked: u64,
    in_flight: usize,
}

impl Waiting {
    pub fn join(&mut self, question: Question, item: Index) {
        let waiters = self.waiters.entry(question.clone()).or_insert_with(|| {
            self.asked += 1;
            self.backlog.insert((item, self.asked), question);
            Vec::new()
        });
        waiters.push(item);
    }

    /// The next question that anyone still waits for, while fewer than `most` are out.
    pub fn next_job(&mut self, most: usize, is_live: impl Fn(Index) -> bool) -> Option<Question> {
        while self.in_flight < most {
            let (_, question) = self.backlog.pop_first()?;
            if self
                .waiters
                .get(&question)
                .is_some_and(|waiters| waiters.iter().any(|item| is_live(*item)))
            {
                self.in_flight += 1;
                return Some(question);
            }
            self.waiters.remove(&question);
        }
        None
    }

    /// The items that waited for a question whose outcome has come.
    pub fn settle(&mut self, question: &Question) -> Vec<Index> {
        self.in_flight = self.in_flight.saturating_sub(1);
        self.waiters.remove(question).unwrap_or_default()
    }
}
