//! The built-in proposer. It takes a count at random as a theme, and sets it against material:
//! weighed in a sum, or in a chain of tests. A theme alone would often be just a sign of material,
//! and would then be named for a move that it has nothing to do with.

mod chain;
mod sum;

use fastrand::Rng;
use rayon::prelude::*;

use super::sample::Sample;
use crate::language::{Expression, Selection};

const CHAINS: usize = 64;
const SUMS: usize = 24;
/// The place of material among a sample's counts.
const MATERIAL: usize = 0;

pub fn propose(sample: &Sample, mut random: Rng) -> Vec<Expression> {
    let randoms = Vec::from_iter((0..CHAINS).map(|_| random.fork()));
    let mut proposals: Vec<_> =
        randoms.into_par_iter().filter_map(|own| chain::climb(sample, own)).collect();
    proposals.extend((0..SUMS).flat_map(|_| sum::climb(sample, &mut random)));
    proposals
}

/// The place of a count. A plain thing comes as often as a thing with qualities, as it is shorter to say.
fn theme(sample: &Sample, random: &mut Rng) -> usize {
    let among = if random.bool() { sample.vocabulary.things.len() } else { sample.counts().len() };
    random.usize(..among)
}

/// The places of some counts. With all to choose from, every proposal would have the same few.
fn partners(sample: &Sample, random: &mut Rng) -> Vec<usize> {
    let share = [1.0, 0.3, 0.1][random.usize(..3)];
    (0..sample.counts().len()).filter(|own| *own == MATERIAL || random.f64() < share).collect()
}

/// What a count must add to a proposal. The positions of one game are much alike, so chance alone
/// adds about one over the root of the number of games, and more to the best of many counts.
/// Each quality makes the sentence longer.
fn cost(sample: &Sample, selection: &Selection) -> f64 {
    const BEST_OF_MANY: f64 = 1.5;
    let chance = BEST_OF_MANY / (sample.games as f64).sqrt();
    chance.clamp(0.01, 0.1) * (1 + selection.quality_count()) as f64
}
