//! The labelled positions as concepts see them, and where a statement is true among them.

use std::sync::OnceLock;

use anyhow::{Context, ensure};
use fixedbitset::FixedBitSet;
use rayon::prelude::*;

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
    short_tests: OnceLock<Vec<Vec<Tried>>>,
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
        let views = [winning?, losing?];
        Ok(Sample { vocabulary: G::vocabulary(), views, games, short_tests: OnceLock::new() })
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

    /// The tests of each selection that has one quality or none. Those with none come first.
    pub(super) fn short_tests(&self) -> &[Vec<Tried>] {
        self.short_tests.get_or_init(|| {
            let words = &self.vocabulary;
            let mut selections =
                Vec::from_iter((0..words.things.len()).map(|thing| Selection::of(thing, words)));
            for plain in selections.clone() {
                for quality in 0..words.qualities.len() {
                    let narrowed = [true, false].map(|has| plain.with(quality, has, words));
                    selections.extend(narrowed.into_iter().flatten());
                }
            }
            let tests = |own| self.narrows(own).then(|| self.tests(own));
            selections.par_iter().filter_map(tests).collect()
        })
    }

    /// Whether its last quality, if it has any, leaves out enough to be worth its words.
    pub(super) fn narrows(&self, selection: &Selection) -> bool {
        let total = |own: &Selection| {
            f64::from(self.views.iter().flatten().flat_map(|view| own.counts(view)).sum::<i32>())
        };
        selection.wider().is_none_or(|wider| total(selection) <= MOST_LEFT * total(&wider))
    }

    /// The comparisons of a selection that are worth trying.
    pub(super) fn tests(&self, selection: &Selection) -> Vec<Tried> {
        let counts = (self.views.each_ref())
            .map(|views| Vec::from_iter(views.iter().map(|view| selection.counts(view))));
        let is_single = selection.thing().kind == Kind::Single;
        let mut tests = Vec::new();
        for whose in Whose::ALL.into_iter().filter(|whose| !is_single || *whose != Whose::Lead) {
            let mut values = Vec::from_iter(counts.iter().flatten().map(|own| whose.count(*own)));
            values.sort_unstable();
            let mut bars = QUANTILES.map(|at| values[(at * values.len() as f64) as usize]).to_vec();
            bars.extend([0, 1]);
            bars.sort_unstable();
            bars.dedup();
            bars.retain(|bar| values[0] < *bar && *bar <= values[values.len() - 1]);
            for bar in bars {
                for (relation, number) in [(Relation::AtLeast, bar), (Relation::AtMost, bar - 1)] {
                    let test = Test { whose, selection: selection.clone(), relation, number };
                    let truth = Truth::of(&counts, |own| test.holds_of(*own));
                    // Where one side's gain is the other's loss, only the lead is worth saying.
                    let is_new = tests.iter().all(|other: &Tried| other.truth != truth);
                    tests.extend(is_new.then_some(Tried { test, truth }));
                }
            }
        }
        tests
    }
}
