//! The files of weights and of checkpoints: safetensors, with our header in their metadata.

use std::collections::HashMap;

use candle_core::{DType, Tensor, safetensors::Load};
use plytale_chess::motifs::Theme;
use safetensors::{SafeTensors, View};
use serde::{Deserialize, Serialize, de::DeserializeOwned};
use sha2::{Digest, Sha256};

use crate::{
    Error, Result, Shape,
    cores::DEVICE,
    learner::Learner,
    network::{Matrices, Network},
};

/// The version of these files. A change to the tokens, the planes or the layers changes it.
const FORMAT: u32 = 1;
const METADATA: &str = "plytale-generator";

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Kind {
    Weights,
    Training,
    Tuning,
}

impl Kind {
    fn in_words(self) -> &'static str {
        match self {
            Kind::Weights => "a generator's weights",
            Kind::Training => "the checkpoint of a training",
            Kind::Tuning => "the checkpoint of a tuning",
        }
    }
}

#[derive(Serialize, Deserialize)]
struct Header {
    format: u32,
    /// The JSON of an [`About`], as text so that it can be hashed.
    about: String,
    sha256: String,
}

#[derive(Serialize, Deserialize)]
struct About<T> {
    kind: Kind,
    shape: Shape,
    themes: Vec<Theme>,
    details: T,
}

/// What a file holds beside its network.
pub struct Contents<T> {
    pub network: Network,
    pub details: T,
    pub others: Matrices,
}

fn damaged(cause: impl ToString) -> Error {
    Error::Damaged(cause.to_string())
}

fn hash<'a>(about: &str, tensors: impl IntoIterator<Item = (&'a String, &'a Tensor)>) -> String {
    let mut hash = Sha256::new_with_prefix(about);
    for (name, tensor) in tensors {
        hash.update(name);
        hash.update(tensor.data());
    }
    format!("{:x}", hash.finalize())
}

/// Finished weights are stored in half the bytes. A checkpoint must be exact.
pub fn write(
    kind: Kind,
    network: &Network,
    details: impl Serialize,
    others: &Matrices,
) -> Result<Vec<u8>> {
    let mut tensors = others.clone();
    for (name, weights) in &network.weights {
        let precision = if kind == Kind::Weights { DType::F16 } else { DType::F32 };
        tensors.insert(name.clone(), weights.to_dtype(precision)?);
    }
    let about = About { kind, shape: network.shape, themes: network.themes.clone(), details };
    let about = serde_json::to_string(&about).map_err(damaged)?;
    let header = Header { format: FORMAT, sha256: hash(&about, &tensors), about };
    let metadata =
        HashMap::from([(METADATA.to_owned(), serde_json::to_string(&header).map_err(damaged)?)]);
    safetensors::serialize(tensors, Some(metadata)).map_err(damaged)
}

pub fn read<T: DeserializeOwned>(kind: Kind, bytes: &[u8]) -> Result<Contents<T>> {
    let Header { about, sha256, .. } = header(bytes)?;
    let stored = SafeTensors::deserialize(bytes).map_err(damaged)?;
    let load = |(name, view): (&str, safetensors::tensor::TensorView)| {
        Ok((name.to_owned(), view.load(&DEVICE).map_err(damaged)?))
    };
    let mut others: Matrices = stored.iter().map(load).collect::<Result<_>>()?;
    if hash(&about, &others) != sha256 {
        return Err(damaged("its checksum does not match"));
    }
    let About { kind: found, shape, themes, details } =
        serde_json::from_str(&about).map_err(damaged)?;
    if found != kind {
        return Err(Error::OtherKind { found: found.in_words(), wanted: kind.in_words() });
    }
    let matrix = |(name, size, _): (String, [usize; 2], _)| take(&mut others, name, &size);
    let weights = shape.matrices(themes.len()).into_iter().map(matrix).collect::<Result<_>>()?;
    let details = serde_json::from_value(details).map_err(damaged)?;
    Ok(Contents { network: Network { shape, themes, weights }, details, others })
}

fn header(bytes: &[u8]) -> Result<Header> {
    #[derive(Deserialize)]
    struct Version {
        format: u32,
    }
    let (_, metadata) = SafeTensors::read_metadata(bytes).map_err(|_| {
        let is_ours = bytes.windows(METADATA.len()).any(|own| own == METADATA.as_bytes());
        if is_ours {
            damaged("it is cut short, or its header cannot be read")
        } else {
            Error::Foreign
        }
    })?;
    let text =
        metadata.metadata().as_ref().and_then(|own| own.get(METADATA)).ok_or(Error::Foreign)?;
    match serde_json::from_str(text).map_err(damaged)? {
        Version { format } if format > FORMAT => Err(Error::Newer(format)),
        _ => serde_json::from_str(text).map_err(damaged),
    }
}

fn take(tensors: &mut Matrices, name: String, size: &[usize]) -> Result<(String, Tensor)> {
    match tensors.remove(&name).filter(|tensor| tensor.dims() == size) {
        Some(tensor) => Ok((name, tensor.to_dtype(DType::F32)?)),
        None => Err(damaged(format!("{name} is missing, or has the wrong size"))),
    }
}

/// A checkpoint: all that a learner's next step depends on.
pub fn write_learner(kind: Kind, learner: &Learner, details: impl Serialize) -> Result<Vec<u8>> {
    write(kind, &learner.network, (learner.steps, details), &learner.moments)
}

pub fn read_learner<T: DeserializeOwned>(kind: Kind, bytes: &[u8]) -> Result<(Learner, T)> {
    let Contents { network, details: (steps, details), mut others } = read(kind, bytes)?;
    let mut moments = Matrices::new();
    for (name, weights) in &network.weights {
        for moment in Learner::moments_of(name) {
            moments.extend([take(&mut others, moment, weights.dims())?]);
        }
    }
    Ok((Learner { network, moments, steps }, details))
}
