//! A player's practice: when each position is due, and which tactic they are working on.
//!
//! Each part says when it was last changed, and the later change wins. So records from several
//! devices and tabs can be merged in any order, and more than once.

use std::{cmp::Reverse, collections::BTreeMap};

use plytale_chess::motifs::Theme;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// A diagnosis of 500 games has some 2,000 positions. Past this, the longest untouched are dropped.
const MOST_CARDS: usize = 10_000;
const LONGEST_TEXT: usize = 300;
const FORMAT: u32 = 1;

/// A player's progress, or some changes to it. All times are milliseconds of Unix time.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Progress {
    /// The version of this format. Adding a field does not change it.
    pub format: u32,
    /// The positions that have been tried, by a key of the game's id, the ply and the kind of task.
    #[serde(default)]
    pub cards: BTreeMap<String, Card>,
    /// What the player has chosen to work on; null if they never have.
    #[serde(default)]
    pub plan: Option<Plan>,
}

/// One position's place in the schedule.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema,
)]
pub struct Card {
    /// When it was last tried. It is 0 in a schedule from before this field.
    #[serde(default)]
    pub at: u64,
    /// When it is to be tried again.
    pub due: u64,
    /// How often it has been solved since it was last failed.
    pub streak: u32,
}

/// A tactic to work on.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema)]
pub struct Plan {
    /// When it was last changed.
    pub at: u64,
    /// The tactic; null once the player has stopped working on one.
    pub theme: Option<Theme>,
    /// Why the player thinks that they slip; null until they have said.
    pub cause: Option<Cause>,
    /// The `time` of their latest game when they chose it. Later games show the trend.
    pub since: Option<String>,
}

/// Why a player misses or allows a tactic.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema,
)]
#[serde(rename_all = "lowercase")]
pub enum Cause {
    /// They did not look for it.
    Looking,
    /// They looked, but did not know the pattern.
    Pattern,
    /// They saw it, but worked it out wrongly.
    Calculation,
    /// They moved too fast, or were short of time.
    Haste,
}

impl Default for Progress {
    fn default() -> Progress {
        Progress { format: FORMAT, cards: BTreeMap::new(), plan: None }
    }
}

impl Progress {
    /// Why it cannot be kept, if it cannot.
    pub fn refusal(&self) -> Option<String> {
        let since = self.plan.iter().filter_map(|plan| plan.since.as_ref());
        if self.format > FORMAT {
            Some(format!("the progress has format {}, from a newer Plytale", self.format))
        } else if self.cards.keys().chain(since).any(|text| text.len() > LONGEST_TEXT) {
            Some(format!("a card's key and a plan's `since` have at most {LONGEST_TEXT} bytes"))
        } else {
            None
        }
    }

    /// Takes in whatever is later in another record.
    pub fn merge(&mut self, other: Progress) {
        for (key, card) in other.cards {
            self.cards.entry(key).and_modify(|own| *own = card.max(*own)).or_insert(card);
        }
        self.plan = self.plan.take().max(other.plan);
        if self.cards.len() > MOST_CARDS {
            let mut cards = Vec::from_iter(std::mem::take(&mut self.cards));
            cards.sort_by_key(|(_, card)| Reverse(*card));
            self.cards.extend(cards.into_iter().take(MOST_CARDS));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn with(cards: impl IntoIterator<Item = (usize, u64)>) -> Progress {
        let card = |(key, at): (usize, u64)| (key.to_string(), Card { at, due: 9, streak: 1 });
        Progress { cards: cards.into_iter().map(card).collect(), ..Progress::default() }
    }

    #[test]
    fn the_later_try_wins_in_either_order() {
        let (one, other) = (with([(1, 5), (2, 5)]), with([(2, 7), (3, 0)]));
        for (mut first, second) in [(one.clone(), other.clone()), (other, one)] {
            first.merge(second);
            assert_eq!(first, with([(1, 5), (2, 7), (3, 0)]));
        }
    }

    #[test]
    fn past_the_limit_the_longest_untouched_card_goes() {
        let mut all = with((0..MOST_CARDS).map(|key| (key, 1 + key as u64)));
        all.merge(with([(MOST_CARDS, 99)]));
        assert!(all.cards.len() == MOST_CARDS && !all.cards.contains_key("0"));
    }
}
