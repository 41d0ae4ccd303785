//! Which puzzles to show, and in what order.

use std::collections::{BTreeSet, HashMap, HashSet};

use plytale_chess::{Line, motifs::Theme};
use shakmaty::{Bitboard, Board, Role};

use super::Puzzle;

/// Two positions with the same key that differ on fewer squares are one puzzle.
const ALIKE: usize = 10;

/// A puzzle in a ranking, with the themes that it is the best example of.
pub struct Ranked<'a> {
    /// The puzzle, which has a unique solution.
    pub puzzle: &'a Puzzle,
    /// The themes in which no puzzle scores higher.
    pub best_of: Vec<Theme>,
}

/// The unique puzzles, the highest score first, but with the best of each theme ahead of the rest.
pub fn ranked(puzzles: &[Puzzle]) -> Vec<Ranked<'_>> {
    let mut unique: Vec<&Puzzle> = puzzles.iter().filter(|puzzle| puzzle.unique).collect();
    unique.sort_by(|one, other| other.score.total_cmp(&one.score));
    let mut seen = BTreeSet::new();
    let rank = |puzzle: &'_ Puzzle| {
        puzzle.themes.iter().copied().filter(|theme| seen.insert(*theme)).collect()
    };
    let mut ranked: Vec<Ranked> = (unique.iter().copied().map(rank).zip(&unique))
        .map(|(best_of, puzzle)| Ranked { puzzle, best_of })
        .collect();
    ranked.sort_by_key(|own| own.best_of.is_empty());
    ranked
}

/// The puzzles, the highest score first, without those that repeat a better one: its position, a
/// later position of its solution, or its key on nearly the same board, as when a chance is missed
/// twice.
pub fn distinct(mut puzzles: Vec<Puzzle>) -> Vec<Puzzle> {
    puzzles.sort_by(|one, other| other.score.total_cmp(&one.score));
    let (mut positions, mut by_key) = (HashSet::new(), HashMap::<_, Vec<Board>>::new());
    puzzles.retain(|puzzle| {
        let Some(line) = puzzle.line() else { return false };
        let turns = || (0..line.len()).step_by(2).map(|ply| line.position(ply).chess().clone());
        let (board, twins) = (line.start().board(), by_key.entry(key_of(&line)).or_default());
        let is_new = turns().all(|turn| !positions.contains(&turn))
            && twins.iter().all(|twin| distance(twin, board) >= ALIKE);
        if is_new {
            positions.extend(turns());
            twins.push(board.clone());
        }
        is_new
    });
    puzzles
}

/// The piece and its goal, wherever it comes from.
pub fn key_of(solution: &Line) -> Option<(Role, shakmaty::Square)> {
    solution.played(1).map(|key| (key.role(), key.to()))
}

/// On how many squares two boards differ.
pub fn distance(one: &Board, other: &Board) -> usize {
    let by_role = Role::ALL.map(|role| one.by_role(role) ^ other.by_role(role));
    by_role.into_iter().fold(one.white() ^ other.white(), |all: Bitboard, own| all | own).count()
}
