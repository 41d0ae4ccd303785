//! The puzzles to learn from, and how far a position is from them.

use std::collections::BTreeMap;

use plytale_chess::{Position, digest, motifs::Theme};
use plytale_story::puzzle::{distance, evolution::is_plausible};
use sha2::{Digest, Sha256};
use shakmaty::{Board, Move};

use crate::{
    Error, Result,
    example::{Example, as_white, other_wing},
};

/// One puzzle in so many is held out, up to [`MOST_HELD_OUT`].
const HELD_OUT_OF: usize = 20;
const MOST_HELD_OUT: usize = 1000;
/// A theme with fewer examples is not learned.
const LEAST_OF_A_THEME: usize = 50;

/// A puzzle as its source gives it.
pub struct Source {
    /// The position, with the solver to move.
    pub position: Position,
    /// The first move of the solution.
    pub key: Move,
    /// Its themes, if they are known.
    pub themes: Vec<Theme>,
}

/// A set of puzzles. Their order does not matter, but of those with the same position the last is used.
pub struct Corpus {
    pub(crate) examples: Vec<Example>,
    pub(crate) held_out: Vec<Example>,
    /// Those that are not learned from too.
    pub(crate) boards: Vec<Board>,
}

/// Alike for a board and its mirror image. One new board in 20,000 shares it with one of 200,000.
pub fn fingerprint(board: &Board) -> u32 {
    let hash = Sha256::digest(name(board));
    u32::from_le_bytes([hash[0], hash[1], hash[2], hash[3]])
}

fn name(board: &Board) -> String {
    board.to_string().min(other_wing(board).to_string())
}

/// On how many squares a board differs from the nearest of these, or from its mirror image.
pub fn distance_from<'a>(boards: impl IntoIterator<Item = &'a Board>, board: &Board) -> usize {
    let mirrored = other_wing(board);
    let each = boards.into_iter().map(|own| distance(own, board).min(distance(own, &mirrored)));
    each.min().unwrap_or(64)
}

impl Corpus {
    /// Only the plausible puzzles are learned from, as no others are wanted.
    pub fn new(sources: impl IntoIterator<Item = Source>) -> Result<Corpus> {
        let by_hash: BTreeMap<String, Source> =
            sources.into_iter().map(|own| (digest(name(&as_white(&own.position))), own)).collect();
        let boards = by_hash.values().map(|own| as_white(&own.position)).collect();
        let plausible = by_hash.into_values().filter(|own| is_plausible(own.position.board()));
        let mut held_out = Vec::from_iter(
            plausible.filter_map(|own| Example::new(&own.position, own.key, own.themes)),
        );
        if held_out.len() < HELD_OUT_OF {
            return Err(Error::TooFew { usable: held_out.len(), least: HELD_OUT_OF });
        }
        let examples = held_out.split_off((held_out.len() / HELD_OUT_OF).min(MOST_HELD_OUT));
        Ok(Corpus { examples, held_out, boards })
    }

    /// How many puzzles are learned from, how many are held out, and how many are left out.
    pub fn counts(&self) -> [usize; 3] {
        let (learned, held_out) = (self.examples.len(), self.held_out.len());
        [learned, held_out, self.boards.len() - learned - held_out]
    }

    /// On how many squares a position differs from the nearest puzzle, with either wing or colour.
    pub fn distance_to(&self, position: &Position) -> usize {
        distance_from(&self.boards, &as_white(position))
    }

    pub(crate) fn fingerprints(&self) -> impl Iterator<Item = u32> {
        self.boards.iter().map(fingerprint)
    }

    pub(crate) fn themes(&self) -> Vec<Theme> {
        let mut counts = BTreeMap::<Theme, usize>::new();
        for theme in self.examples.iter().flat_map(|own| &own.themes) {
            *counts.entry(*theme).or_default() += 1;
        }
        counts
            .into_iter()
            .filter(|(_, count)| *count >= LEAST_OF_A_THEME)
            .map(|(theme, _)| theme)
            .collect()
    }

    /// Tells one corpus from another.
    pub fn digest(&self) -> String {
        let mut hash = Sha256::new();
        for example in self.held_out.iter().chain(&self.examples) {
            let tokens = example.lesson(None).tokens;
            tokens.iter().for_each(|token| hash.update((token.index() as u16).to_le_bytes()));
            hash.update(serde_json::json!(example.themes).to_string());
        }
        digest(hash.finalize())
    }
}
