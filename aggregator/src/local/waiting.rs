//! Which items wait for which questions. A question that many want is searched once.

use std::collections::{BTreeMap, HashMap};

use plytale_chess::Question;
use plytale_story::Stage;

/// An item's place in the input, counting from 0.
pub type Index = u64;

#[derive(Default)]
pub struct Waiting {
    /// With what the first of them wanted it for.
    waiters: HashMap<Question, (Stage, Vec<Index>)>,
    /// Not yet sent. Earlier items go first, so that stories are finished in order.
    backlog: BTreeMap<(Index, u64), Question>,
    /// The items from this one on go in the order in which they asked.
    in_turn_from: Option<Index>,
    asked: u64,
    in_flight: usize,
}

impl Waiting {
    pub fn join(&mut self, question: Question, stage: Stage, item: Index) {
        let rank = self.in_turn_from.map_or(item, |from| item.min(from));
        let (_, waiters) = self.waiters.entry(question.clone()).or_insert_with(|| {
            self.asked += 1;
            self.backlog.insert((rank, self.asked), question);
            (stage, Vec::new())
        });
        waiters.push(item);
    }

    /// Lets the input's last items advance together. One after another, the very last would be
    /// alone in its narrow rounds, with most engines idle.
    pub fn take_turns(&mut self, from: Index) {
        self.in_turn_from = Some(from);
        let later = self.backlog.split_off(&(from, 0));
        self.backlog.extend(later.into_iter().map(|((_, asked), job)| ((from, asked), job)));
    }

    /// The next question that anyone still waits for, while fewer than `most` are out.
    pub fn next_job(&mut self, most: usize, is_live: impl Fn(Index) -> bool) -> Option<Question> {
        while self.in_flight < most {
            let (_, question) = self.backlog.pop_first()?;
            if self
                .waiters
                .get(&question)
                .is_some_and(|(_, waiters)| waiters.iter().any(|item| is_live(*item)))
            {
                self.in_flight += 1;
                return Some(question);
            }
            self.waiters.remove(&question);
        }
        None
    }

    /// What a question whose outcome has come was for, and the items that waited for it.
    pub fn settle(&mut self, question: &Question) -> Option<(Stage, Vec<Index>)> {
        self.in_flight = self.in_flight.saturating_sub(1);
        self.waiters.remove(question)
    }
}

#[cfg(test)]
mod tests {
    use std::num::NonZeroU8;

    use plytale_chess::{EngineId, Limits, Position};

    use super::*;

    fn question(number: u8) -> Question {
        let depth = NonZeroU8::new(number).expect("not zero");
        let limits = Limits { hash_mb: 1, depth, node_cap: 1, multipv: NonZeroU8::MIN };
        Question::new(&EngineId::new("Engine", &[]), limits, &Position::default(), &[])
            .expect("a position with moves")
    }

    #[test]
    fn earlier_items_go_first_but_the_last_take_turns() {
        let mut waiting = Waiting::default();
        waiting.join(question(1), Stage::Scan, 2);
        waiting.join(question(2), Stage::Scan, 1);
        waiting.take_turns(1);
        waiting.join(question(3), Stage::Scan, 2);
        waiting.join(question(4), Stage::Scan, 1);
        waiting.join(question(5), Stage::Scan, 0);
        let sent: Vec<_> = std::iter::from_fn(|| waiting.next_job(9, |_| true)).collect();
        assert_eq!(sent, [5, 1, 2, 3, 4].map(question));
    }
}
