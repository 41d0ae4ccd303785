//! The part of Leela Chess Zero's weights format that Maia's policy needs: a gzipped protobuf.

use std::{io::Read, path::Path};

use plytale_chess::Weights;
use prost::Message;

/// The number that marks a file as a network in Leela's format.
pub const MAGIC: u32 = 0x1c0;
/// Maia's files unpack to under 2 MiB.
const LARGEST: u64 = 64 << 20;

/// The whole content of a weights file, once it is unzipped.
#[derive(Clone, PartialEq, Message)]
pub struct Net {
    /// Must be [`MAGIC`], or the file is refused.
    #[prost(fixed32, tag = "1")]
    pub magic: u32,
    /// The network's layers.
    #[prost(message, required, tag = "10")]
    pub tower: Tower,
}

/// The layers that lead from a position to a number for each move. They are applied in this order.
#[derive(Clone, PartialEq, Message)]
pub struct Tower {
    /// The first convolution, which takes the planes that encode the position.
    #[prost(message, required, tag = "1")]
    pub input: Convolution,
    /// The residual blocks, from the input onwards.
    #[prost(message, repeated, tag = "2")]
    pub blocks: Vec<Block>,
    /// The first of the policy head's two convolutions.
    #[prost(message, required, tag = "11")]
    pub policy_hidden: Convolution,
    /// The last convolution, which gives a logit for each move.
    #[prost(message, required, tag = "3")]
    pub policy: Convolution,
}

/// A residual block. The result of its layers is added to its input.
#[derive(Clone, PartialEq, Message)]
pub struct Block {
    /// The convolution that takes the block's input.
    #[prost(message, required, tag = "1")]
    pub first: Convolution,
    /// The convolution that follows `first`.
    #[prost(message, required, tag = "2")]
    pub second: Convolution,
    /// Scales and shifts each plane that `second` gives.
    #[prost(message, required, tag = "3")]
    pub excitation: Excitation,
}

/// A convolution of three squares by three, with its batch normalisation if it has one.
#[derive(Clone, PartialEq, Message)]
pub struct Convolution {
    /// Nine weights for each pair of an output plane and an input plane, grouped by output plane.
    #[prost(message, required, tag = "1")]
    pub weights: Layer,
    /// What is added to each output plane. With batch normalisation it may be empty, for zeros.
    #[prost(message, required, tag = "2")]
    pub biases: Layer,
    /// The batch normalisation's mean for each output plane. Empty if there is no normalisation.
    #[prost(message, required, tag = "3")]
    pub means: Layer,
    /// The batch normalisation's variance for each output plane. Empty if there is no
    /// normalisation.
    #[prost(message, required, tag = "4")]
    pub variances: Layer,
    /// The factor for each output plane once it is normalised. Empty stands for ones.
    #[prost(message, required, tag = "5")]
    pub gammas: Layer,
    /// What is added to each output plane after its factor. Empty stands for zeros.
    #[prost(message, required, tag = "6")]
    pub betas: Layer,
}

/// A squeeze-and-excitation unit: two dense layers that work out how to scale and shift each plane.
#[derive(Clone, PartialEq, Message)]
pub struct Excitation {
    /// The weights of the first layer, which takes the mean of each plane.
    #[prost(message, required, tag = "1")]
    pub squeeze: Layer,
    /// One bias for each output of the first layer.
    #[prost(message, required, tag = "2")]
    pub squeeze_biases: Layer,
    /// The weights of the second layer, which gives a gate for each plane and then a shift for
    /// each.
    #[prost(message, required, tag = "3")]
    pub excite: Layer,
    /// One bias for each output of the second layer, so two for each plane.
    #[prost(message, required, tag = "4")]
    pub excite_biases: Layer,
}

/// A list of numbers, each stored as a 16-bit step between `least` and `most`.
#[derive(Clone, PartialEq, Message)]
pub struct Layer {
    /// The number that step 0 stands for.
    #[prost(float, tag = "1")]
    pub least: f32,
    /// The number that step 65,535 stands for.
    #[prost(float, tag = "2")]
    pub most: f32,
    /// Two bytes for each number, the low byte first.
    #[prost(bytes = "vec", tag = "3")]
    pub steps: Vec<u8>,
}

impl Layer {
    pub(super) fn numbers(&self) -> Vec<f64> {
        let (least, most) = (f64::from(self.least), f64::from(self.most));
        let number = |step: &[u8; 2]| f64::from(u16::from_le_bytes(*step)) / f64::from(u16::MAX);
        self.steps.as_chunks().0.iter().map(|step| least + (most - least) * number(step)).collect()
    }
}

pub(super) fn read(path: &Path, expected: Weights) -> Result<Tower, String> {
    let (packed, mut bytes) = (std::fs::read(path).map_err(|e| e.to_string())?, Vec::new());
    if Weights::of(&packed) != expected {
        return Err("it has changed since this process started".to_owned());
    }
    let unpacked = flate2::read::GzDecoder::new(&packed[..]).take(LARGEST).read_to_end(&mut bytes);
    let net = unpacked.ok().and_then(|_| Net::decode(&bytes[..]).ok());
    let tower = net.filter(|net| net.magic == MAGIC).map(|net| net.tower);
    tower.ok_or_else(|| "it is no gzipped network in Leela's format".to_owned())
}
