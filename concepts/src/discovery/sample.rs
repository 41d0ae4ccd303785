//! The labelled positions as concepts see them, and where a statement is true among them.

use anyhow::{Context, ensure};
use fixedbitset::FixedBitSet;
use rayon::prelude::*;

use super::spread::Spread;
use crate::{
    game::Game,
    language::{Expression, Relation, Selection, Test, Whose},
    view::View,
    vocabulary::{Kind, Vocabulary},
};

/// A count is compared with the numbers that lie at these shares of its sorted values.
const QUANTILES: [f64; 11] = [0.02, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 0.98];

/// A quality may leave this share of a thing. "Pawns off the back rank" are just pawns.
const MOST_LEFT: f64 = 0.5;

/// A discovery's labelled positions, as many winning as losing.
pub struct Sample {
    pub(super) vocabulary: Vocabulary,
    /// The winning ones and the losing ones.
    views: [Vec<View>; 2],
    /// How many games they are from.
    pub(super) games: usize,
    counts: Vec<Count>,
    spread: Spread,
}

/// A selection, as it is in the sample.
pub(super) struct Count {
    pub selection: Selection,
    /// In the winning positions, and then in the losing ones.
    pub leads: Vec<i32>,
    /// What both sides have of it, in all positions together.
    total: f64,
    /// The comparisons that are worth trying.
    pub tests: Vec<Tried>,
}

/// The winning and the losing positions where something is true.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Truth(pub [FixedBitSet; 2]);

/// A test, and where it is true.
pub(super) struct Tried {
    pub test: Test,
    pub truth: Truth,
}

impl Truth {
    fn of<T>(values: &[Vec<T>; 2], holds: impl Fn(&T) -> bool) -> Truth {
        Truth(values.each_ref().map(|values| {
            let mut bits = FixedBitSet::with_capacity(values.len());
            bits.extend((0..values.len()).filter(|index| holds(&values[*index])));
            bits
        }))
    }

    /// Its share of the winning positions, and of the losing ones.
    pub fn rates(&self) -> [f64; 2] {
        self.0.each_ref().map(|bits| bits.count_ones(..) as f64 / bits.len() as f64)
    }

    pub fn delta(&self) -> f64 {
        let [winning, losing] = self.rates();
        winning - losing
    }

    /// The delta of the positions that are in both.
    pub fn delta_within(&self, other: &Truth) -> f64 {
        let [winning, losing] = [0, 1].map(|own| self.0[own].intersection_count(&other.0[own]));
        (winning as f64 - losing as f64) / self.0[0].len() as f64
    }

    pub fn combined(&self, other: &Truth, by: fn(&mut FixedBitSet, &FixedBitSet)) -> Truth {
        let mut result = self.clone();
        result.0.iter_mut().zip(&other.0).for_each(|(own, other)| by(own, other));
        result
    }
}

impl Sample {
    pub(super) fn new<G: Game>(texts: [Vec<&str>; 2], games: usize) -> anyhow::Result<Sample> {
        ensure!(!texts[0].is_empty(), "the games have too few winning and losing positions");
        let [winning, losing] = texts.map(|texts| {
            let view = |text| Ok(G::view(&G::read_position(text)?));
            let views: anyhow::Result<_> = texts.into_par_iter().map(view).collect();
            views.context("the checkpoint has a faulty position")
        });
        let (views, vocabulary) = ([winning?, losing?], G::vocabulary());
        let count = |thing| Count::new(Selection::of(thing, &vocabulary), &views);
        let mut counts = Vec::from_iter((0..vocabulary.things.len()).map(count));
        let qualities = (0..vocabulary.qualities.len()).flat_map(|own| [(own, true), (own, false)]);
        let narrowed = |plain: &Count| {
            let with = |(quality, has)| plain.narrowed(quality, has, &vocabulary, &views);
            Vec::from_iter(qualities.clone().filter_map(with))
        };
        counts.extend(counts.par_iter().flat_map(narrowed).collect::<Vec<_>>());
        let spread = Spread::of(&Vec::from_iter(counts.iter().map(|own| &own.leads[..])));
        Ok(Sample { vocabulary, views, games, counts, spread })
    }

    /// How many positions it has.
    pub fn count(&self) -> usize {
        self.views.iter().map(Vec::len).sum()
    }

    pub(super) fn truth(&self, expression: &Expression) -> Truth {
        Truth::of(&self.views, |view| expression.holds(view))
    }

    /// True everywhere, or nowhere.
    pub(super) fn constant(&self, value: bool) -> Truth {
        Truth::of(&self.views, |_| value)
    }

    /// Each thing in the vocabulary's order, and then those with one quality.
    pub(super) fn counts(&self) -> &[Count] {
        &self.counts
    }

    /// Of those counts.
    pub(super) fn spread(&self) -> &Spread {
        &self.spread
    }

    /// A count with one more quality, if that leaves out enough to be worth its words.
    pub(super) fn narrowed(&self, count: &Count, quality: usize, has: bool) -> Option<Count> {
        count.narrowed(quality, has, &self.vocabulary, &self.views)
    }
}

impl Count {
    fn new(selection: Selection, views: &[Vec<View>; 2]) -> Count {
        let counts = (views.each_ref())
            .map(|views| Vec::from_iter(views.iter().map(|view| selection.counts(view))));
        let all =
            |whose: Whose| Vec::from_iter(counts.iter().flatten().map(|own| whose.count(*own)));
        let is_single = selection.thing().kind == Kind::Single;
        let mut tests = Vec::new();
        for whose in Whose::ALL.into_iter().filter(|whose| !is_single || *whose != Whose::Lead) {
            for bar in bars(all(whose)) {
                for (relation, number) in [(Relation::AtLeast, bar), (Relation::AtMost, bar - 1)] {
                    let test = Test { whose, selection: selection.clone(), relation, number };
                    let truth = Truth::of(&counts, |own| test.holds_of(*own));
                    // Where one side's gain is the other's loss, only the lead is worth saying.
                    let is_new = tests.iter().all(|other: &Tried| other.truth != truth);
                    tests.extend(is_new.then_some(Tried { test, truth }));
                }
            }
        }
        let total = counts.iter().flatten().flatten().copied().map(f64::from).sum();
        Count { selection, leads: all(Whose::Lead), total, tests }
    }

    fn narrowed(
        &self,
        quality: usize,
        has: bool,
        vocabulary: &Vocabulary,
        views: &[Vec<View>; 2],
    ) -> Option<Count> {
        let narrower = Count::new(self.selection.with(quality, has, vocabulary)?, views);
        (narrower.total <= MOST_LEFT * self.total).then_some(narrower)
    }
}

/// The numbers that are worth comparing some values with.
pub(super) fn bars(mut values: Vec<i32>) -> Vec<i32> {
    values.sort_unstable();
    let mut bars = QUANTILES.map(|at| values[(at * values.len() as f64) as usize]).to_vec();
    bars.extend([0, 1]);
    bars.sort_unstable();
    bars.dedup();
    bars.retain(|bar| values[0] < *bar && *bar <= values[values.len() - 1]);
    bars
}
