//! The part of Leela Chess Zero's weights format that Maia's policy needs: a gzipped protobuf.

use std::{io::Read, path::Path};

use plytale_chess::Weights;
use prost::Message;

pub const MAGIC: u32 = 0x1c0;
/// Maia's files unpack to under 2 MiB.
const LARGEST: u64 = 64 << 20;

#[derive(Clone, PartialEq, Message)]
pub struct Net {
    #[prost(fixed32, tag = "1")]
    pub magic: u32,
    #[prost(message, required, tag = "10")]
    pub tower: Tower,
}

#[derive(Clone, PartialEq, Message)]
pub struct Tower {
    #[prost(message, required, tag = "1")]
    pub input: Convolution,
    #[prost(message, repeated, tag = "2")]
    pub blocks: Vec<Block>,
    #[prost(message, required, tag = "11")]
    pub policy_hidden: Convolution,
    #[prost(message, required, tag = "3")]
    pub policy: Convolution,
}

#[derive(Clone, PartialEq, Message)]
pub struct Block {
    #[prost(message, required, tag = "1")]
    pub first: Convolution,
    #[prost(message, required, tag = "2")]
    pub second: Convolution,
    #[prost(message, required, tag = "3")]
    pub excitation: Excitation,
}

/// With its batch normalisation, if it has one.
#[derive(Clone, PartialEq, Message)]
pub struct Convolution {
    #[prost(message, required, tag = "1")]
    pub weights: Layer,
    #[prost(message, required, tag = "2")]
    pub biases: Layer,
    #[prost(message, required, tag = "3")]
    pub means: Layer,
    #[prost(message, required, tag = "4")]
    pub variances: Layer,
    #[prost(message, required, tag = "5")]
    pub gammas: Layer,
    #[prost(message, required, tag = "6")]
    pub betas: Layer,
}

#[derive(Clone, PartialEq, Message)]
pub struct Excitation {
    #[prost(message, required, tag = "1")]
    pub squeeze: Layer,
    #[prost(message, required, tag = "2")]
    pub squeeze_biases: Layer,
    #[prost(message, required, tag = "3")]
    pub excite: Layer,
    #[prost(message, required, tag = "4")]
    pub excite_biases: Layer,
}

/// Numbers as 16-bit steps from `least` to `most`.
#[derive(Clone, PartialEq, Message)]
pub struct Layer {
    #[prost(float, tag = "1")]
    pub least: f32,
    #[prost(float, tag = "2")]
    pub most: f32,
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
