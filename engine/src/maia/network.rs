//! A residual tower with squeeze-and-excitation, and its policy head.

use candle_core::{Device, Result, Tensor};
use rayon::{ThreadPool, ThreadPoolBuilder};

use super::{file, planes::PLANES};

const EPSILON: f64 = 1e-5;

thread_local! {
    /// A prediction takes the place of a search, so it gets one core and not all of them.
    static ONE_CORE: Option<ThreadPool> = ThreadPoolBuilder::new().num_threads(1).build().ok();
}

pub struct Network {
    input: Convolution,
    blocks: Vec<Block>,
    policy: [Convolution; 2],
}

impl Network {
    pub fn new(tower: &file::Tower) -> std::result::Result<Network, String> {
        let build = || {
            let network = Network {
                input: Convolution::new(&tower.input)?,
                blocks: tower.blocks.iter().map(Block::new).collect::<Result<_>>()?,
                policy: [Convolution::new(&tower.policy_hidden)?, Convolution::new(&tower.policy)?],
            };
            network.policy(vec![0.0; PLANES * 64]).map(|_| network)
        };
        build().map_err(|_| "its layers are not those of a Maia network".to_owned())
    }

    /// From the input planes to the policy's, each a square at a time from a1.
    pub fn policy(&self, planes: Vec<f64>) -> Result<Vec<f64>> {
        let forward = || {
            let planes = Tensor::from_vec(planes, (PLANES, 64), &Device::Cpu)?;
            let start = self.input.apply(&planes)?.relu()?;
            let top = self.blocks.iter().try_fold(start, |below, block| block.apply(&below))?;
            let [hidden, last] = &self.policy;
            last.apply(&hidden.apply(&top)?.relu()?)?.flatten_all()?.to_vec1()
        };
        ONE_CORE.with(|pool| match pool {
            Some(pool) => pool.install(forward),
            None => forward(),
        })
    }
}

/// Weights times a column, or times several, plus biases.
struct Dense {
    weights: Tensor,
    biases: Tensor,
}

impl Dense {
    fn new(weights: Vec<f64>, biases: Vec<f64>) -> Result<Dense> {
        let outputs = biases.len();
        if outputs == 0 || weights.is_empty() || !weights.len().is_multiple_of(outputs) {
            candle_core::bail!("a layer has the wrong size");
        }
        let shape = (outputs, weights.len() / outputs);
        Ok(Dense {
            weights: Tensor::from_vec(weights, shape, &Device::Cpu)?,
            biases: Tensor::from_vec(biases, (outputs, 1), &Device::Cpu)?,
        })
    }

    fn apply(&self, columns: &Tensor) -> Result<Tensor> {
        self.weights.matmul(columns)?.broadcast_add(&self.biases)
    }
}

/// Three squares by three, on planes of 64.
struct Convolution(Dense);

impl Convolution {
    /// The batch normalisation is folded into the weights.
    fn new(stored: &file::Convolution) -> Result<Convolution> {
        let (mut weights, mut biases) = (stored.weights.numbers(), stored.biases.numbers());
        let [means, variances, gammas, betas] =
            [&stored.means, &stored.variances, &stored.gammas, &stored.betas]
                .map(file::Layer::numbers);
        biases.resize(biases.len().max(means.len()), 0.0);
        let each = (weights.len() / biases.len().max(1)).max(1);
        let normalised = weights.chunks_mut(each).zip(&mut biases).zip(means.iter().zip(variances));
        for (index, ((own, bias), (mean, variance))) in normalised.enumerate() {
            let scale = gammas.get(index).unwrap_or(&1.0) / (variance + EPSILON).sqrt();
            own.iter_mut().for_each(|weight| *weight *= scale);
            *bias = (*bias - mean) * scale + betas.get(index).unwrap_or(&0.0);
        }
        Dense::new(weights, biases).map(Convolution)
    }

    fn apply(&self, planes: &Tensor) -> Result<Tensor> {
        let count = planes.dim(0)?;
        let padded =
            planes.reshape((count, 8, 8))?.pad_with_zeros(1, 1, 1)?.pad_with_zeros(2, 1, 1)?;
        let shifted = (0..9).map(|near| padded.narrow(1, near / 3, 8)?.narrow(2, near % 3, 8));
        let columns = Tensor::stack(&shifted.collect::<Result<Vec<_>>>()?, 1)?;
        self.0.apply(&columns.reshape((9 * count, 64))?)
    }
}

struct Block {
    convolutions: [Convolution; 2],
    squeeze: Dense,
    excite: Dense,
}

impl Block {
    fn new(stored: &file::Block) -> Result<Block> {
        let file::Excitation { squeeze, squeeze_biases, excite, excite_biases } =
            &stored.excitation;
        Ok(Block {
            convolutions: [Convolution::new(&stored.first)?, Convolution::new(&stored.second)?],
            squeeze: Dense::new(squeeze.numbers(), squeeze_biases.numbers())?,
            excite: Dense::new(excite.numbers(), excite_biases.numbers())?,
        })
    }

    fn apply(&self, below: &Tensor) -> Result<Tensor> {
        let ([first, second], count) = (&self.convolutions, below.dim(0)?);
        let planes = second.apply(&first.apply(below)?.relu()?)?;
        let both = self.excite.apply(&self.squeeze.apply(&planes.mean_keepdim(1)?)?.relu()?)?;
        let gates = (both.narrow(0, 0, count)?.neg()?.exp()? + 1.0)?.recip()?;
        (planes.broadcast_mul(&gates)?.broadcast_add(&both.narrow(0, count, count)?)? + below)?
            .relu()
    }
}
