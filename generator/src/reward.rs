//! Which samples are worth a deeper search, and which are worth keeping.

use plytale_chess::{Position, motifs::Theme};
use plytale_story::puzzle::{Puzzle, distinct};
use shakmaty::Board;

use crate::{
    Result,
    corpus::distance_from,
    example::{Example, as_white},
    idea::{Idea, Quota, few_of_each_idea},
    learner,
    network::Network,
};

/// A position is new if it differs from each earlier one on this many squares.
pub const UNLIKE: usize = 6;
/// One sample in so many gets a deeper search, or [`LEAST_FINALISTS`] if that is more.
const SAMPLES_PER_FINALIST: usize = 10;
const LEAST_FINALISTS: usize = 10;
/// More than one, as a deeper search often finds a flaw.
const FINALISTS_PER_IDEA: usize = 2;
/// The finds may repeat an idea once for so many samples.
const SAMPLES_PER_REPEAT: usize = 5000;
/// A tuning gives no manner of key more than one place in so many.
const LEAST_MANNERS: usize = 3;
/// For meeting the published definition of a puzzle, on top of our score from 0 to 1.
const PUBLISHED_BONUS: f64 = 0.5;
/// A natural position is no stranger than this share of its peers.
const NATURAL: f64 = 0.95;
/// Its peers are the real puzzles that are nearest to it in their number of men, as the loss depends on that.
const PEERS: usize = 200;

/// From what a shallow search made of so many samples, the ones to search deeply.
pub fn finalists(mut sifted: Vec<Puzzle>, samples: usize, theme: Option<Theme>) -> Vec<Puzzle> {
    sifted.retain(|puzzle| has(puzzle, theme));
    let mut best = few_of_each_idea(by_score(sifted), FINALISTS_PER_IDEA);
    best.truncate((samples / SAMPLES_PER_FINALIST).max(LEAST_FINALISTS));
    best
}

/// Up to `count` of the best-scoring unique ones, with only so many of one idea and few of one manner.
/// By score alone they would be a few queen sacrifices, again and again.
pub fn varied(puzzles: Vec<Puzzle>, count: usize, per_idea: usize) -> Vec<Puzzle> {
    let mut manners = Quota::of(count.div_ceil(LEAST_MANNERS));
    let has_room = |own: &Puzzle| Idea::of(own).is_some_and(|idea| manners.admits(idea.manner));
    few_of_each_idea(by_score(puzzles), per_idea).into_iter().filter(has_room).take(count).collect()
}

/// The unique ones, the best first.
fn by_score(mut puzzles: Vec<Puzzle>) -> Vec<Puzzle> {
    puzzles.retain(|puzzle| puzzle.unique);
    puzzles.sort_by(|one, other| other.score.total_cmp(&one.score));
    puzzles
}

/// From the solved samples among so many, the ones to show, by score: each has one solution of two
/// moves or more, and is unlike those before it. Few have the same idea.
pub fn finds(mut solved: Vec<Puzzle>, samples: usize, theme: Option<Theme>) -> Vec<Puzzle> {
    solved.retain(|puzzle| puzzle.unique && puzzle.solution.len() > 1 && has(puzzle, theme));
    few_of_each_idea(unlike_each_other(distinct(solved)), samples.div_ceil(SAMPLES_PER_REPEAT))
}

/// Leaves out each puzzle that is like an earlier one, from either wing and in either colour.
pub fn unlike_each_other(mut puzzles: Vec<Puzzle>) -> Vec<Puzzle> {
    let mut earlier = Vec::<Board>::new();
    puzzles.retain(|puzzle| {
        let board = puzzle.fen.parse().ok().map(|position: Position| as_white(&position));
        let board = board.filter(|own| distance_from(&earlier, own) >= UNLIKE);
        board.map(|own| earlier.push(own)).is_some()
    });
    puzzles
}

fn has(puzzle: &Puzzle, theme: Option<Theme>) -> bool {
    theme.is_none_or(|theme| puzzle.themes.contains(&theme))
}

/// The engine's part of the reward. `None` for a position that has more than one good move.
pub fn merit(puzzle: &Puzzle) -> Option<f64> {
    let published = puzzle.published.filter(|own| own.unique && puzzle.unique)?;
    Some(puzzle.score + if published.counter_intuitive { PUBLISHED_BONUS } else { 0.0 })
}

/// Whether each example looks natural to a network, beside real puzzles that it has not learned from.
pub fn naturalness(network: &Network, examples: &[Example], real: &[Example]) -> Result<Vec<bool>> {
    let real = strangeness(network, real)?;
    let is_natural = |(length, own): (usize, f32)| {
        let mut peers = real.clone();
        peers.sort_by_key(|(other, _)| other.abs_diff(length));
        peers.truncate(PEERS);
        let less_strange = peers.iter().filter(|(_, loss)| *loss < own).count();
        less_strange as f64 <= NATURAL * peers.len() as f64
    };
    Ok(strangeness(network, examples)?.into_iter().map(is_natural).collect())
}

/// Each example's number of tokens, and its loss for a token.
fn strangeness(network: &Network, examples: &[Example]) -> Result<Vec<(usize, f32)>> {
    let lessons = Vec::from_iter(examples.iter().map(|example| example.lesson(None)));
    let lengths = lessons.iter().map(|lesson| lesson.tokens.len());
    let losses = lengths.zip(learner::losses(network, &lessons)?);
    Ok(losses.map(|(length, loss)| (length, loss / length as f32)).collect())
}
