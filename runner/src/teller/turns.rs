//! The order in which one lane's waiting games are told: in rounds, with one game of each owner in
//! a round. So a user who sends one game never waits for more than one of another user's thousand.

use std::collections::{BTreeMap, HashMap};

use plytale_fleet::RunId;

#[derive(Clone, PartialEq, Eq, Hash)]
enum Owner {
    Player(u16),
    Run(RunId),
}

#[derive(Default)]
pub struct Turns {
    /// Each game's run and index, by its round and then by when it came.
    waiting: BTreeMap<(u64, u64), (RunId, u64)>,
    last_round: HashMap<Owner, u64>,
    serving: u64,
    arrivals: u64,
}

impl Turns {
    pub fn add(&mut self, run: &RunId, owner: Option<u16>, index: u64) {
        let owner = owner.map_or(Owner::Run(run.clone()), Owner::Player);
        let round = self.last_round.entry(owner).or_default();
        (*round, self.arrivals) = (self.serving.max(*round) + 1, self.arrivals + 1);
        self.waiting.insert((*round, self.arrivals), (run.clone(), index));
    }

    pub fn next(&mut self) -> Option<(RunId, u64)> {
        let ((round, _), game) = self.waiting.pop_first()?;
        self.serving = round;
        self.last_round.retain(|_, last| *last > round);
        Some(game)
    }

    pub fn remove(&mut self, run: &RunId) {
        self.waiting.retain(|_, (own, _)| own != run);
    }

    /// How many games wait before a run's next one.
    pub fn place(&self, run: &RunId) -> Option<usize> {
        self.waiting.values().position(|(own, _)| own == run)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_newcomer_waits_for_one_round_however_many_runs_an_owner_has() {
        let [many, more, single]: [RunId; 3] =
            ["many", "more", "single"].map(|id| id.parse().unwrap());
        let mut turns = Turns::default();
        (0..3).for_each(|index| turns.add(&many, Some(7), index));
        turns.add(&more, Some(7), 0);
        assert_eq!(turns.next(), Some((many.clone(), 0)));
        turns.add(&single, None, 0);
        assert_eq!(turns.place(&single), Some(1));
        let order: Vec<_> = std::iter::from_fn(|| turns.next()).collect();
        assert_eq!(order, [(many.clone(), 1), (single, 0), (many, 2), (more, 0)]);
    }
}
