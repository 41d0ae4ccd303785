//! When a search may stop short of its depth.

use std::{fmt, num::NonZeroU8};

use crate::{Iteration, Permille};

/// A rule by which a search stops early, once some depths in a row agree.
///
/// It reads only what the engine reports at the end of each depth, and never a clock. So a search
/// always stops at the same depth, and its answer is the one that a search of that depth gives.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Steady {
    /// The least depth to stop at.
    pub from: NonZeroU8,
    /// How many depths in a row must have the same best move.
    pub depths: NonZeroU8,
    /// How far apart their winning chances may be, on the scale from -1 to 1.
    pub band: Permille,
}

impl Steady {
    /// Whether a search stops at the last of these depths, which are in rising order.
    pub fn is_met_by(&self, so_far: &[Iteration]) -> bool {
        let Some(first) = so_far.len().checked_sub(self.depths.get().into()) else { return false };
        let (agreeing, earliest, last) =
            (&so_far[first..], &so_far[first], &so_far[so_far.len() - 1]);
        let bests: Vec<_> = agreeing.iter().filter_map(|own| own.ranking.first()).collect();
        let band = f64::from(self.band.0) / 1000.0;
        last.depth >= self.from.get()
            && last.depth.checked_sub(earliest.depth) == Some(self.depths.get() - 1)
            && bests.len() == agreeing.len()
            && bests.iter().all(|(played, score)| {
                bests.iter().all(|(other, theirs)| {
                    played == other && score.chances() - theirs.chances() <= band
                })
            })
    }

    /// The depth at which a search with these depths would have stopped, if at any.
    pub fn first_met_in(&self, depths: &[Iteration]) -> Option<u8> {
        let last = (0..depths.len()).find(|last| self.is_met_by(&depths[..=*last]))?;
        Some(depths[last].depth)
    }

    pub(crate) fn read(words: &[&str]) -> Option<Steady> {
        let ["steady", from, depths, band] = words else { return None };
        let band = Permille(band.parse().ok()?);
        Some(Steady { from: from.parse().ok()?, depths: depths.parse().ok()?, band })
    }
}

/// As it stands in a question's text.
impl fmt::Display for Steady {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "steady {} {} {}", self.from, self.depths, self.band.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Score;

    /// From depth 5, on three depths in a row.
    fn stop(bests: &[(u8, &str, i16)]) -> Option<u8> {
        let number = |own| NonZeroU8::new(own).expect("not zero");
        let iteration = |(depth, uci, cp): &(u8, &str, i16)| Iteration {
            depth: *depth,
            ranking: vec![(uci.parse().expect("a move"), Score::Cp(*cp))],
        };
        let rule = Steady { from: number(5), depths: number(3), band: Permille(60) };
        rule.first_met_in(&Vec::from_iter(bests.iter().map(iteration)))
    }

    #[test]
    fn it_takes_enough_depths_in_a_row_with_one_move_and_close_chances() {
        let alike =
            |depths: &[u8]| stop(&Vec::from_iter(depths.iter().map(|own| (*own, "e2e4", 20))));
        assert_eq!(alike(&[1, 2, 3, 4, 5, 6]), Some(5));
        assert_eq!(alike(&[2, 3, 5, 6, 7]), Some(7));
        assert_eq!(alike(&[5, 6]), None);
        assert_eq!(
            stop(&[(3, "d2d4", 20), (4, "e2e4", 20), (5, "e2e4", 20), (6, "e2e4", 20)]),
            Some(6)
        );
        assert_eq!(
            stop(&[(3, "e2e4", 0), (4, "e2e4", 20), (5, "e2e4", 40), (6, "e2e4", 50)]),
            Some(6)
        );
    }
}
