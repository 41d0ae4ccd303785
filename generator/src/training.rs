//! Learning to write puzzles like those of a corpus.

use serde::{Deserialize, Serialize};

use crate::{
    Corpus, Generator, Result, Shape,
    file::{self, Kind},
    learner::{self, Learner},
    network::Network,
    sampling::random,
};

const RATE: f64 = 0.006;
const WARM_UP_STEPS: f64 = 20.0;
/// Over this last share of the steps, the rate falls to nothing.
const COOLING: f64 = 0.7;

/// All that a training's weights depend on.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Recipe {
    /// The seed of the random numbers.
    pub seed: u64,
    /// The network's size.
    pub shape: Shape,
    /// How many steps the whole training has.
    pub steps: u32,
    /// How many puzzles each step learns from.
    pub batch: u16,
    /// The [`Corpus::digest`] of the puzzles.
    pub corpus: String,
}

impl Recipe {
    /// The first way in which this recipe differs from another, as words that describe this one:
    /// "the seed 3". `None` if they are the same.
    pub fn difference(&self, other: &Recipe) -> Option<String> {
        let (width, layers) = (self.shape.width(), self.shape.layers());
        let differences = [
            (self.seed != other.seed, format!("the seed {}", self.seed)),
            (self.shape != other.shape, format!("--width {width} --layers {layers}")),
            (self.steps != other.steps, format!("--steps {}", self.steps)),
            (self.batch != other.batch, format!("--batch {}", self.batch)),
            (self.corpus != other.corpus, "other puzzles".to_owned()),
        ];
        differences.into_iter().find_map(|(differs, what)| differs.then_some(what))
    }
}

/// A training between two steps.
pub struct Training {
    recipe: Recipe,
    learner: Learner,
}

impl Training {
    /// A training with no step yet.
    pub fn new(recipe: Recipe, corpus: &Corpus) -> Result<Training> {
        let network =
            Network::new(recipe.shape, corpus.themes(), &mut random(recipe.seed, "weights", 0))?;
        Ok(Training { recipe, learner: Learner::new(network)? })
    }

    /// Reads a checkpoint. The training goes on as if it had never stopped.
    pub fn from_bytes(bytes: &[u8]) -> Result<Training> {
        let (learner, recipe) = file::read_learner(Kind::Training, bytes)?;
        Ok(Training { recipe, learner })
    }

    /// Its checkpoint.
    pub fn to_bytes(&self) -> Result<Vec<u8>> {
        file::write_learner(Kind::Training, &self.learner, &self.recipe)
    }

    /// The recipe that it follows.
    pub fn recipe(&self) -> &Recipe {
        &self.recipe
    }

    /// How many steps it has taken.
    pub fn steps(&self) -> u32 {
        self.learner.steps
    }

    /// Takes the next step on the recipe's corpus, and gives that step's loss.
    pub fn step(&mut self, corpus: &Corpus) -> Result<f64> {
        let Recipe { seed, steps, batch, .. } = self.recipe;
        let (step, count) = (u64::from(self.steps()), corpus.examples.len() as u64);
        let (mut varying, mut lessons) = (random(seed, "step", step), Vec::new());
        let mut order = Vec::new();
        for at in step * u64::from(batch)..(step + 1) * u64::from(batch) {
            if order.is_empty() || at % count == 0 {
                order = shuffled(count, seed, at / count);
            }
            let example = &corpus.examples[order[(at % count) as usize]];
            lessons.push(example.varied(
                varying.bool(),
                &self.learner.network.themes,
                &mut varying,
            ));
        }
        let warmed = ((step + 1) as f64 / WARM_UP_STEPS).min(1.0);
        let cooled = ((1.0 - step as f64 / f64::from(steps)) / COOLING).min(1.0);
        self.learner.learn(lessons, RATE * warmed * cooled)
    }

    /// The mean loss on the puzzles that it never learns from: the negative natural logarithm of
    /// the probability that it gives to a whole puzzle.
    pub fn held_out_loss(&self, corpus: &Corpus) -> Result<f64> {
        let lessons = Vec::from_iter(corpus.held_out.iter().map(|example| example.lesson(None)));
        let losses = learner::losses(&self.learner.network, &lessons)?;
        Ok(losses.iter().map(|loss| f64::from(*loss)).sum::<f64>() / losses.len() as f64)
    }

    /// The generator as far as it is trained.
    pub fn generator(&self, corpus: &Corpus) -> Generator {
        Generator::new(self.learner.network.clone(), corpus.fingerprints())
    }
}

/// The order of the examples in one pass over them all.
fn shuffled(count: u64, seed: u64, pass: u64) -> Vec<usize> {
    let mut order = Vec::from_iter(0..count as usize);
    random(seed, "pass", pass).shuffle(&mut order);
    order
}
