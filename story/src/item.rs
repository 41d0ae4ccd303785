//! What a story is told about.

use std::collections::BTreeMap;

use plytale_chess::{Line, Piece, Position, Side};
use shakmaty::{Move, san::SanPlus};

/// A game, moments named by a story set, or both.
#[derive(Clone, Debug)]
pub struct Item {
    pub id: String,
    /// The side that is addressed as "you".
    pub user: Option<Side>,
    pub game: Option<Game>,
    pub named: Vec<Named>,
}

#[derive(Clone, Debug)]
pub struct Game {
    pub tags: BTreeMap<String, String>,
    pub moves: Line,
}

/// A moment that is told whatever its score drop.
#[derive(Clone, Debug)]
pub enum Named {
    /// A legal move in a position.
    Played { before: Position, played: Move },
    /// Only the position after the move is known, so the move cannot be judged.
    Reached { after: Position, san: SanPlus, captured: Option<Piece> },
}

impl Item {
    /// A rough measure of the work in telling this item, in plies of a game.
    pub fn weight(&self) -> u64 {
        // A game has about one moment in eight plies, and its moments are most of the work.
        const PLIES_PER_MOMENT: usize = 8;
        let plies = self.game.as_ref().map_or(0, |game| game.moves.len());
        (plies + PLIES_PER_MOMENT * self.named.len()) as u64
    }
}
