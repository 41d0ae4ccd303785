//! Which proposals are kept: those with a delta, unless a better one says nearly the same.

use std::{fmt, ops::RangeInclusive};

use fixedbitset::FixedBitSet;
use rayon::prelude::*;

use super::sample::{Sample, Truth};
use crate::{language::Expression, library::MOST_CONCEPTS};

const LEAST_DELTA: f64 = 0.01;
/// The share of all positions that a concept may be true of.
const RATES: RangeInclusive<f64> = 0.005..=0.95;
const MOST_OVERLAP: f64 = 0.8;

pub struct Keeper<'a> {
    sample: &'a Sample,
    kept: Vec<(Expression, Truth)>,
}

#[derive(Debug, PartialEq)]
pub enum Verdict {
    Kept { delta: f64 },
    Weak { delta: f64 },
    TooRareOrCommon { rate: f64 },
    Overlaps { delta: f64, better: String },
    LibraryFull,
}

impl<'a> Keeper<'a> {
    pub fn new(sample: &'a Sample, kept: Vec<Expression>) -> Keeper<'a> {
        let tried = |expression| {
            let truth = sample.truth(&expression);
            (expression, truth)
        };
        Keeper { sample, kept: kept.into_par_iter().map(tried).collect() }
    }

    /// Each with its delta.
    pub fn kept(&self) -> impl Iterator<Item = (&Expression, f64)> {
        self.kept.iter().map(|(expression, truth)| (expression, truth.delta()))
    }

    /// No check of colour symmetry is needed, as an expression cannot name a colour.
    pub fn consider(&mut self, expression: Expression) -> Verdict {
        let truth = self.sample.truth(&expression);
        let (delta, rate) = (truth.delta(), truth.rates().iter().sum::<f64>() / 2.0);
        if !RATES.contains(&rate) {
            return Verdict::TooRareOrCommon { rate };
        }
        if delta < LEAST_DELTA {
            return Verdict::Weak { delta };
        }
        let is_like = |other: &Truth| overlap(&truth, other) > MOST_OVERLAP;
        let better = self.kept.iter().find(|(_, other)| other.delta() >= delta && is_like(other));
        if let Some((better, _)) = better {
            return Verdict::Overlaps { delta, better: better.to_string() };
        }
        self.kept.retain(|(_, other)| !is_like(other));
        if self.kept.len() == MOST_CONCEPTS {
            return Verdict::LibraryFull;
        }
        self.kept.push((expression, truth));
        Verdict::Kept { delta }
    }
}

/// Of the positions where either is true, the share where both are, or the same for being false if
/// that is less. Otherwise all concepts that are nearly always true would count as one.
fn overlap(one: &Truth, other: &Truth) -> f64 {
    let pairs = || one.0.iter().zip(&other.0);
    let both: usize = pairs().map(|(one, other)| one.intersection_count(other)).sum();
    let either: usize = pairs().map(|(one, other)| one.union_count(other)).sum();
    let all: usize = one.0.iter().map(FixedBitSet::len).sum();
    (both as f64 / either as f64).min((all - either) as f64 / (all - both) as f64)
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Verdict::Kept { delta } => write!(f, "kept, with a delta of {delta:.3}"),
            Verdict::Weak { delta } => write!(f, "dropped, as its delta is only {delta:.3}"),
            Verdict::TooRareOrCommon { rate } => {
                write!(f, "dropped, as it is true of {:.1}% of positions", 100.0 * rate)
            }
            Verdict::Overlaps { delta, better } => {
                write!(f, "dropped with a delta of {delta:.3}, as it overlaps `{better}`")
            }
            Verdict::LibraryFull => f.write_str("dropped, as the library is full"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn true_of(count: usize) -> Truth {
        let mut bits = FixedBitSet::with_capacity(100);
        bits.insert_range(..count);
        Truth([bits.clone(), bits])
    }

    #[test]
    fn concepts_overlap_only_if_they_also_fail_together() {
        assert_eq!(overlap(&true_of(10), &true_of(20)), 0.5);
        assert_eq!(overlap(&true_of(90), &true_of(80)), 0.5);
        assert_eq!(overlap(&true_of(50), &true_of(45)), 0.9);
    }
}
