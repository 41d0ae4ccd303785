//! When moves are only judged, with no story to back, only a doubtful label is worth a deep search.

use std::ops::Range;

use plytale_chess::Score;

use super::Label;
use crate::oracle::Search;

/// The losses of winning chances for which the scan's word gets a review.
const UNSURE: Range<f64> = 0.06..0.45;
/// Those around the line of a mistake, where a review's word needs confirming.
const BORDERLINE: Range<f64> = 0.115..0.26;
/// From a lead like this, a deep search often finds a mate that the scan has not.
const MAY_HIDE_A_MATE_CP: i16 = 700;
/// From this one on, missing or allowing that mate would hardly count as a mistake.
const DECIDED_CP: i16 = 900;

/// A move, by the searches so far.
pub struct Doubt {
    /// The mover's, before and after.
    pub scores: (Score, Score),
    pub label: Option<Label>,
    pub is_best: bool,
}

impl Doubt {
    /// The searches that it needs before and after the move, when `done` is the lesser so far.
    pub fn searches(&self, done: Search) -> (Search, Search) {
        let (before, after) = self.scores;
        let lost = if self.is_best { 0.0 } else { before.chances() - after.chances() };
        let is_for_a_mate = self.label >= Some(Label::Mistake) && lost < BORDERLINE.start;
        let both = match done {
            Search::Scan if UNSURE.contains(&lost) => Search::Review,
            Search::Scan if self.label.is_some() && lost < UNSURE.start => Search::Review,
            Search::Review if BORDERLINE.contains(&lost) || is_for_a_mate => Search::Confirm,
            _ => done,
        };
        let for_a_mate = |leader: Score, other: Score| match (leader, other) {
            (Score::Cp(MAY_HIDE_A_MATE_CP..), Score::Cp(..DECIDED_CP)) => both.max(Search::Confirm),
            _ => both,
        };
        (for_a_mate(before, after), for_a_mate(-after, -before))
    }
}

#[cfg(test)]
mod tests {
    use Search::{Confirm, Review, Scan};

    use super::*;

    fn searches(before: i16, after: i16, done: Search) -> (Search, Search) {
        let scores = (Score::Cp(before), Score::Cp(after));
        Doubt { scores, label: crate::judge::label(scores.0, scores.1), is_best: false }
            .searches(done)
    }

    #[test]
    fn only_a_loss_that_may_be_either_side_of_a_mistake_is_searched_deeply() {
        assert_eq!(searches(20, 10, Scan), (Scan, Scan));
        assert_eq!(searches(20, -500, Scan), (Scan, Scan));
        assert_eq!(searches(20, -80, Scan), (Review, Review));
        assert_eq!(searches(20, -80, Review), (Confirm, Confirm));
        assert_eq!(searches(20, -180, Review), (Review, Review));
    }

    #[test]
    fn a_mate_is_looked_for_where_the_leader_is_to_move_and_it_would_make_a_mistake() {
        assert_eq!(searches(850, 840, Scan), (Confirm, Scan));
        assert_eq!(searches(-840, -850, Scan), (Scan, Confirm));
        assert_eq!(searches(1200, 1190, Scan), (Scan, Scan));
    }
}
