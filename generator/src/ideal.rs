//! The positions that a tuning trains towards.

use fastrand::Rng;
use plytale_chess::{Position, motifs::Theme};
use plytale_story::puzzle::Puzzle;
use serde::{Deserialize, Serialize};

use crate::example::Example;

/// As a checkpoint stores it.
#[derive(Serialize, Deserialize)]
pub struct Ideal {
    fen: String,
    /// The engine's, in SAN. The network may have meant another.
    key: String,
    themes: Vec<Theme>,
    /// In thousandths, which read back exactly.
    pub merit: u32,
}

impl Ideal {
    pub fn new(puzzle: &Puzzle, merit: f64) -> Ideal {
        let Puzzle { fen, key, themes, .. } = puzzle.clone();
        Ideal { fen, key, themes, merit: (1000.0 * merit).round() as u32 }
    }

    pub fn example(&self) -> Option<Example> {
        let position: Position = self.fen.parse().ok()?;
        Example::new(&position, position.read_move(&self.key).ok()?, self.themes.clone())
    }
}

/// Ideals to learn from, the oldest first.
pub struct Ideals(Vec<(Example, u32)>);

impl Ideals {
    pub fn new(ideals: &[Ideal]) -> Ideals {
        Ideals(ideals.iter().filter_map(|own| Some((own.example()?, own.merit))).collect())
    }

    /// Favours the later, which have been learned less often, and the better.
    pub fn draw(&self, random: &mut Rng) -> Option<&Example> {
        let last = self.0.len().checked_sub(1)?;
        let mut later = || &self.0[random.usize(..=last).max(random.usize(..=last))];
        Some(&std::cmp::max_by_key(later(), later(), |(_, merit)| *merit).0)
    }
}
