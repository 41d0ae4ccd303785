//! Gradient descent: Muon for the layers' matrices, and Adam for the tables.

use candle_core::{Result, Tensor, Var};

use crate::{
    Error, cores,
    cores::DEVICE,
    example::Lesson,
    network::{Matrices, Network},
};

/// So many lessons are worked on at once, by one core. More would not fit its cache.
const SHARD: usize = 32;
const MOMENTUM: f64 = 0.9;
/// How slowly Adam's measure of a gradient's size changes.
const SIZE_MOMENTUM: f64 = 0.99;
const WEIGHT_DECAY: f64 = 0.05;

/// A network, with the running means of its gradients.
pub struct Learner {
    pub network: Network,
    /// Named as in [`Learner::moments_of`].
    pub moments: Matrices,
    pub steps: u32,
}

impl Learner {
    pub fn new(network: Network) -> Result<Learner> {
        let mut moments = Matrices::new();
        for (name, weights) in &network.weights {
            for moment in Learner::moments_of(name) {
                moments.insert(moment, weights.zeros_like()?);
            }
        }
        Ok(Learner { network, moments, steps: 0 })
    }

    /// The names of a matrix's mean gradient and, for a table, of its mean squared gradient.
    pub fn moments_of(name: &str) -> Vec<String> {
        let square = name.starts_with("table.").then(|| format!("square.{name}"));
        [format!("mean.{name}")].into_iter().chain(square).collect()
    }

    /// Takes one step, and gives the lessons' mean loss before it.
    pub fn learn(&mut self, mut lessons: Vec<Lesson>, rate: f64) -> crate::Result<f64> {
        // Lessons of one length need no padding. The longest go first, so that the cores end together.
        lessons.sort_by_key(|lesson| std::cmp::Reverse(lesson.tokens.len()));
        let shards =
            Vec::from_iter(lessons.chunks(if DEVICE.is_cpu() { SHARD } else { lessons.len() }));
        let variables = self
            .network
            .weights
            .iter()
            .map(|(name, weights)| Ok((name.clone(), Var::from_tensor(weights)?.into_inner())));
        let tracked =
            Network { weights: variables.collect::<Result<_>>()?, ..self.network.clone() };
        let shares = cores::each(&shards, |shard| {
            let loss = (tracked.losses(shard)?.sum_all()? / lessons.len() as f64)?;
            Ok((loss.to_scalar::<f32>()?, loss.backward()?))
        })?;
        let loss: f64 = shares.iter().map(|(loss, _)| f64::from(*loss)).sum();
        if !loss.is_finite() {
            return Err(Error::Diverged);
        }
        let changed = cores::each(&Vec::from_iter(&tracked.weights), |(name, weights)| {
            let mut parts = shares.iter().filter_map(|(_, gradients)| gradients.get(weights));
            let gradient =
                parts.try_fold(weights.zeros_like()?, |sum, part| sum + part.detach())?;
            let (direction, moments) = self.direction(name, &gradient)?;
            let weights =
                ((weights.detach() * (1.0 - rate * WEIGHT_DECAY))? - (direction * rate)?)?;
            Ok(((*name).clone(), weights, moments))
        })?;
        for (name, weights, moments) in changed {
            self.moments.extend(Learner::moments_of(&name).into_iter().zip(moments));
            self.network.weights.insert(name, weights);
        }
        self.steps += 1;
        Ok(loss)
    }

    /// Where a matrix moves away from, and its new moments.
    fn direction(&self, name: &str, gradient: &Tensor) -> Result<(Tensor, Vec<Tensor>)> {
        let blend = |old: &Tensor, new: &Tensor, kept: f64| (old * kept)? + (new * (1.0 - kept))?;
        let names = Learner::moments_of(name);
        let mean = blend(&self.moments[&names[0]], gradient, MOMENTUM)?;
        let Some(square) = names.get(1) else {
            return Ok((orthogonal(&blend(&mean, gradient, MOMENTUM)?)?, vec![mean]));
        };
        let square = blend(&self.moments[square], &gradient.sqr()?, SIZE_MOMENTUM)?;
        let filled = |kept: f64| 1.0 - kept.powf(f64::from(self.steps + 1));
        let size = ((&square / filled(SIZE_MOMENTUM))?.sqrt()? + 1e-8)?;
        Ok((((&mean / filled(MOMENTUM))? / size)?, vec![mean, square]))
    }
}

/// Nearly the orthogonal matrix that is closest to this one, by Newton and Schulz's iteration. It
/// is scaled to the size of a step of Adam's, so that one rate suits both.
fn orthogonal(matrix: &Tensor) -> Result<Tensor> {
    const COEFFICIENTS: [f64; 3] = [3.4445, -4.7750, 2.0315];
    let (rows, columns) = matrix.dims2()?;
    if rows > columns {
        return orthogonal(&matrix.t()?.contiguous()?)?.t()?.contiguous();
    }
    let [a, b, c] = COEFFICIENTS;
    let norm = f64::from(matrix.sqr()?.sum_all()?.to_scalar::<f32>()?).sqrt();
    let mut wide = (matrix / (norm + 1e-12))?;
    for _ in 0..5 {
        let square = wide.matmul(&wide.t()?)?;
        let factor = ((&square * b)? + (square.matmul(&square)? * c)?)?;
        wide = ((&wide * a)? + factor.matmul(&wide)?)?;
    }
    wide * (0.2 * (columns as f64).sqrt())
}

/// Each lesson's loss, with nothing learned.
pub fn losses(network: &Network, lessons: &[Lesson]) -> Result<Vec<f32>> {
    let shards = Vec::from_iter(lessons.chunks(SHARD));
    Ok(cores::each(&shards, |shard| network.losses(shard)?.to_vec1::<f32>())?.concat())
}
