//! The published definitions of a unique and of a counter-intuitive position, for comparing rates.

use plytale_chess::{Position, material};
use shakmaty::uci::UciMove;

use super::{
    Published,
    solution::{Solution, Test},
    surprise::first_choices,
};
use crate::search::{Asked, Oracle, Search};

impl Published {
    /// `None` unless the rules ask for it.
    pub(super) fn of(start: &Position, oracle: &Oracle) -> Asked<Option<Published>> {
        if !oracle.rules().published {
            return Ok(None);
        }
        let plain = oracle.settings.plain();
        let oracle = &oracle.with(&plain);
        let Some(found) = Solution::key(start, Test::Published, oracle)? else { return Ok(None) };
        let Some(key) = found.line.played(1) else { return Ok(None) };
        let answer = oracle.answer(start, Search::Lines);
        let mut firsts = answer.iter().flat_map(|answer| first_choices(answer));
        let first = firsts.find(|(_, own, _)| *own == UciMove::from_chess960(key));
        let (first_depth, captured) =
            (first.map_or(1, |(depth, ..)| depth), key.capture().map_or(0, material::value));
        Ok(Some(Published {
            unique: found.tested(oracle)?.flaw.is_none(),
            counter_intuitive: is_counter_intuitive(first_depth, captured),
            first_depth,
            captured,
        }))
    }
}

fn is_counter_intuitive(first_depth: u8, captured: i32) -> bool {
    0.8 * (f64::from(first_depth) - 1.0) / 50.0 - 0.1 * f64::from(captured) / 9.0 > 0.1
}

#[cfg(test)]
mod tests {
    use super::is_counter_intuitive;

    #[test]
    fn a_capture_must_be_found_later_than_a_quiet_move() {
        let least = |captured| (1..).find(|depth| is_counter_intuitive(*depth, captured));
        assert_eq!([0, 1, 3, 5, 9].map(least), [8, 8, 10, 11, 14].map(Some));
    }
}
