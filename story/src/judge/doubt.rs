//! When moves are only judged, with no story to back, only a doubtful label is worth a deep search.

use std::ops::Range;

use plytale_chess::Score;

use super::{Label, label};
use crate::search::Search;

/// The losses of winning chances for which the scan's word gets a review.
const UNSURE: Range<f64> = 0.06..0.45;
/// Those around the line of a mistake, where a review's word needs confirming.
const BORDERLINE: Range<f64> = 0.115..0.26;
/// From leads like these, a confirmation or a review often finds a mate that the scan has not.
const CONFIRM_FOR_A_MATE_CP: i16 = 700;
const REVIEW_FOR_A_MATE_CP: i16 = 500;
/// From this one on, missing or allowing that mate would hardly count as a mistake.
const DECIDED_CP: i16 = 900;

/// A move, by the searches so far.
pub struct Doubt {
    /// The mover's, before and after.
    pub scores: (Score, Score),
    /// It is the engine's own choice, so a loss means that one of the two searches is wrong.
    pub is_best: bool,
}

impl Doubt {
    /// The searches that it needs before and after the move, when `done` is the lesser so far.
    pub fn searches(&self, done: Search) -> (Search, Search) {
        let (before, after) = self.scores;
        let (lost, label) = (before.chances() - after.chances(), label(before, after));
        let is_clear = |least| lost >= least && !self.is_best;
        let both = match done {
            Search::Scan if UNSURE.contains(&lost) => Search::Review,
            Search::Scan if label.is_some() && !is_clear(UNSURE.end) => Search::Review,
            Search::Review if BORDERLINE.contains(&lost) => Search::Confirm,
            Search::Review if label >= Some(Label::Mistake) && !is_clear(BORDERLINE.end) => {
                Search::Confirm
            }
            _ => done,
        };
        let for_a_mate = |leader: Score, other: Score| match (leader, other) {
            (Score::Cp(lead), Score::Cp(..DECIDED_CP)) => both.max(match lead {
                CONFIRM_FOR_A_MATE_CP.. => Search::Confirm,
                REVIEW_FOR_A_MATE_CP.. => Search::Review,
                _ => Search::Scan,
            }),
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
        Doubt { scores, is_best: false }.searches(done)
    }

    #[test]
    fn only_a_loss_that_may_be_either_side_of_a_mistake_is_searched_deeply() {
        assert_eq!(searches(20, 10, Scan), (Scan, Scan));
        assert_eq!(searches(20, -450, Scan), (Scan, Scan));
        assert_eq!(searches(20, -80, Scan), (Review, Review));
        assert_eq!(searches(20, -80, Review), (Confirm, Confirm));
        assert_eq!(searches(20, -180, Review), (Review, Review));
    }

    #[test]
    fn a_mate_is_looked_for_where_the_leader_is_to_move_and_it_would_make_a_mistake() {
        assert_eq!(searches(850, 840, Scan), (Confirm, Scan));
        assert_eq!(searches(-840, -850, Scan), (Scan, Confirm));
        assert_eq!(searches(550, 540, Scan), (Review, Scan));
        assert_eq!(searches(1200, 1190, Scan), (Scan, Scan));
    }

    #[test]
    fn the_engines_own_choice_is_searched_again_when_it_turns_out_badly() {
        let doubt = Doubt { scores: (Score::Cp(-100), Score::Mated(2)), is_best: true };
        assert_eq!(doubt.searches(Scan), (Review, Review));
        assert_eq!(doubt.searches(Review), (Confirm, Confirm));
    }
}
