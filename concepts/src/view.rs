//! A position as concepts see it: its named sets of squares, for each side.

use crate::{
    squares::Squares,
    vocabulary::{Quality, Thing},
};

/// All that an expression can know of a position. It does not say which colour is to move.
#[derive(Clone, Debug)]
pub struct View {
    /// The sets of the side to move.
    pub(crate) own: Sets,
    pub(crate) their: Sets,
}

/// One side's sets, in the order of the vocabulary.
#[derive(Clone, Debug)]
pub(crate) struct Sets {
    pub things: Vec<Amount>,
    pub qualities: Vec<Squares>,
}

/// A game's things or qualities, each with the way to find it in the side `S`.
pub(crate) type Table<W, S, V> = [(W, fn(&S) -> V)];

impl Sets {
    pub fn of<S, Q: Into<Squares>>(
        side: &S,
        things: &Table<Thing, S, Amount>,
        qualities: &Table<Quality, S, Q>,
    ) -> Sets {
        Sets {
            things: things.iter().map(|(_, find)| find(side)).collect(),
            qualities: qualities.iter().map(|(_, find)| find(side).into()).collect(),
        }
    }
}

/// How much a side has of a thing.
#[derive(Clone, Debug, Default)]
pub(crate) struct Amount {
    /// Sets of squares, each with what one of its squares counts for.
    pub layers: Vec<(Squares, i32)>,
    /// What is counted besides, such as a piece in hand.
    pub off_board: i32,
}

impl Amount {
    /// Each square counts 1.
    pub fn of(squares: impl Into<Squares>) -> Amount {
        Amount::weighed([(squares, 1)])
    }

    pub fn weighed(layers: impl IntoIterator<Item = (impl Into<Squares>, i32)>) -> Amount {
        let layers = layers.into_iter().map(|(squares, weight)| (squares.into(), weight));
        Amount { layers: layers.collect(), off_board: 0 }
    }

    /// A number, and the squares that show it in a picture.
    pub fn tally(number: i32, shown: impl Into<Squares>) -> Amount {
        Amount { layers: vec![(shown.into(), 0)], off_board: number }
    }

    /// 1 if there are any such squares.
    pub fn single(squares: impl Into<Squares>) -> Amount {
        let squares = squares.into();
        Amount::tally(squares.count().min(1), squares)
    }

    pub fn plus(self, off_board: i32) -> Amount {
        Amount { off_board: self.off_board + off_board, ..self }
    }
}
