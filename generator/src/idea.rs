//! What makes two puzzles the same trick, however much the rest of their boards differ.

use std::{collections::HashMap, hash::Hash};

use plytale_chess::{Position, material};
use plytale_story::puzzle::Puzzle;
use shakmaty::{File, Role};

/// The key's square is told from the enemy king's if it is this near.
const NEAR_KING: u32 = 2;

/// What a key does.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Manner {
    role: Role,
    checks: bool,
    /// It gives up material on its square.
    offers: bool,
}

/// What a key does and where, from either wing and in either colour.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Idea {
    pub manner: Manner,
    is_near_king: bool,
    /// Files and ranks, from the enemy king or else from the solver's nearer corner.
    place: (i32, i32),
}

impl Idea {
    pub fn of(puzzle: &Puzzle) -> Option<Idea> {
        let position: Position = puzzle.fen.parse().ok()?;
        let (key, solver) = (position.read_move(&puzzle.key).ok()?, position.turn());
        let manner = Manner {
            role: key.role(),
            checks: position.after(key).is_check(),
            offers: material::after_exchange(position.chess(), key) < 0,
        };
        let king = position.board().king_of(!solver)?;
        let is_near_king = key.to().distance(king) <= NEAR_KING;
        let is_mirrored = if is_near_king { king } else { key.to() }.file() >= File::E;
        let [to, king] = [key.to(), king].map(|square| {
            let file = if is_mirrored { square.file().flip_horizontal() } else { square.file() };
            (i32::from(file), i32::from(solver.relative_rank(square.rank())))
        });
        let place = if is_near_king { (to.0 - king.0, to.1 - king.1) } else { to };
        Some(Idea { manner, is_near_king, place })
    }
}

/// Lets through so many of each kind.
pub struct Quota<K> {
    most: usize,
    taken: HashMap<K, usize>,
}

impl<K: Eq + Hash> Quota<K> {
    pub fn of(most: usize) -> Quota<K> {
        Quota { most, taken: HashMap::new() }
    }

    pub fn admits(&mut self, kind: K) -> bool {
        let taken = self.taken.entry(kind).or_default();
        *taken += 1;
        *taken <= self.most
    }
}

/// Keeps the first so many puzzles with each idea. Two have the same idea if their keys move the
/// same kind of piece to the same place, and agree in giving check and in giving up material.
pub fn few_of_each_idea(mut puzzles: Vec<Puzzle>, most: usize) -> Vec<Puzzle> {
    let mut ideas = Quota::of(most);
    puzzles.retain(|puzzle| Idea::of(puzzle).is_some_and(|idea| ideas.admits(idea)));
    puzzles
}
