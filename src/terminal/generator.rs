//! The puzzle generator's progress, as the terminal shows it.

use std::path::Path;

use plytale_chess::motifs::Theme;
use plytale_generator::Corpus;
use plytale_story::puzzle::Puzzle;

use super::{count, quoted};

pub fn corpus(corpus: &Corpus) -> String {
    let [learned, held_out, left_out] = corpus.counts();
    format!(
        "Learning from {}, with {held_out} more held out. Left out as unusual: {left_out}.",
        count(learned as u64, "puzzle", "puzzles")
    )
}

pub fn step(step: u32, last: u32, loss: f64) -> String {
    format!("step {step} of {last}, loss {loss:.1}")
}

pub fn held_out(step: u32, loss: f64) -> String {
    format!("Step {step}: the held-out loss is {loss:.2}.")
}

pub fn round(
    number: u32,
    samples: usize,
    unique: usize,
    searched: &[Puzzle],
    kept: usize,
) -> String {
    let verdicts = searched.iter().filter_map(|puzzle| puzzle.published);
    let surprising = verdicts.filter(|own| own.unique && own.counter_intuitive).count();
    format!(
        "Round {number}: of {}, {unique} with one good move, {surprising} found counter-intuitive, and {kept} kept.",
        count(samples as u64, "sample", "samples")
    )
}

pub fn written(weights: &Path, steps_left: u32) -> String {
    let rest = match steps_left {
        0 => String::new(),
        left => format!(
            " With {} left, the same command carries on.",
            count(left.into(), "step", "steps")
        ),
    };
    format!("Wrote {}.{rest}\n", quoted(weights))
}

pub fn generated(puzzles: usize, samples: u64) -> String {
    let puzzles = count(puzzles as u64, "new puzzle", "new puzzles");
    format!("Found {puzzles} in {}.", count(samples, "sample", "samples"))
}

/// As in `puzzles.jsonl`.
pub fn theme(theme: Theme) -> String {
    serde_json::json!(theme).as_str().unwrap_or_default().to_owned()
}
