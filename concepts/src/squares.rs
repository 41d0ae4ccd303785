//! Sets of squares, for boards of up to 19 by 19.

use std::ops::{BitAnd, BitOr, Not};

const WORDS: usize = 6;

/// Squares by their number, which counts along the rows from 0 at the top left.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Squares([u64; WORDS]);

impl Squares {
    /// Whether the set has a square.
    pub fn contains(self, square: usize) -> bool {
        self.0.get(square / 64).is_some_and(|word| word >> (square % 64) & 1 == 1)
    }

    /// How many squares it has.
    pub fn count(self) -> i32 {
        self.0.iter().map(|word| word.count_ones() as i32).sum()
    }

    /// The squares' numbers, in order.
    pub fn iter(self) -> impl Iterator<Item = usize> {
        (0..WORDS * 64).filter(move |square| self.contains(*square))
    }

    pub(crate) fn insert(&mut self, square: usize) {
        self.0[square / 64] |= 1 << (square % 64);
    }
}

impl FromIterator<usize> for Squares {
    fn from_iter<I: IntoIterator<Item = usize>>(squares: I) -> Squares {
        let mut all = Squares::default();
        squares.into_iter().for_each(|square| all.insert(square));
        all
    }
}

impl BitAnd for Squares {
    type Output = Squares;

    fn bitand(self, other: Squares) -> Squares {
        Squares(std::array::from_fn(|word| self.0[word] & other.0[word]))
    }
}

impl BitOr for Squares {
    type Output = Squares;

    fn bitor(self, other: Squares) -> Squares {
        Squares(std::array::from_fn(|word| self.0[word] | other.0[word]))
    }
}

/// The result has squares that are off the board too, so it is only for taking away from a set.
impl Not for Squares {
    type Output = Squares;

    fn not(self) -> Squares {
        Squares(self.0.map(|word| !word))
    }
}
