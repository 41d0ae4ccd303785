//! A trained network, ready to compose.

use std::ops::Range;

use candle_core::{Device, Tensor};
use plytale_chess::{Position, motifs::Theme};
use plytale_story::puzzle::evolution::is_plausible;

use crate::{
    Error, Result,
    corpus::fingerprint,
    example::as_white,
    file::{self, Contents, Kind},
    network::{Matrices, Network},
    sampling,
};

const BUILT_IN: &[u8] = include_bytes!("../weights/tuned.safetensors");
const FINGERPRINTS: &str = "fingerprints";

/// A network's weights, and the fingerprints of the positions that it has learned from.
pub struct Generator {
    pub(crate) network: Network,
    /// In order.
    pub(crate) fingerprints: Vec<u32>,
}

impl Generator {
    pub(crate) fn new(network: Network, fingerprints: impl Iterator<Item = u32>) -> Generator {
        let mut fingerprints = Vec::from_iter(fingerprints);
        fingerprints.sort_unstable();
        fingerprints.dedup();
        Generator { network, fingerprints }
    }

    /// The one that comes with Plytale.
    pub fn built_in() -> Result<Generator> {
        Generator::from_bytes(BUILT_IN)
    }

    /// Reads a file of weights, and refuses one that is damaged or is not ours.
    pub fn from_bytes(bytes: &[u8]) -> Result<Generator> {
        let Contents { network, details: (), others } = file::read(Kind::Weights, bytes)?;
        let fingerprints = others.get(FINGERPRINTS).and_then(|own| own.to_vec1::<u32>().ok());
        let fingerprints =
            fingerprints.ok_or(Error::Damaged("it has no fingerprints".to_owned()))?;
        Ok(Generator::new(network, fingerprints.into_iter()))
    }

    /// Its file.
    pub fn to_bytes(&self) -> Result<Vec<u8>> {
        let fingerprints = Tensor::new(&self.fingerprints[..], &Device::Cpu)?;
        let others = Matrices::from([(FINGERPRINTS.to_owned(), fingerprints)]);
        file::write(Kind::Weights, &self.network, (), &others)
    }

    /// The themes that it can be asked for.
    pub fn themes(&self) -> &[Theme] {
        &self.network.themes
    }

    /// The samples of a seed that have these numbers. One that is not legal is `None`.
    pub fn sample(
        &self,
        seed: u64,
        numbers: Range<u64>,
        theme: Option<Theme>,
    ) -> Result<Vec<Option<Position>>> {
        match self.network.number_of(theme) {
            0 if theme.is_some() => Err(Error::UnknownTheme),
            theme => Ok(sampling::sample(&self.network, seed, numbers, theme)?),
        }
    }

    /// Whether a sample is worth a search: it is plausible, and the network has not learned from it.
    pub fn is_candidate(&self, position: &Position) -> bool {
        is_plausible(position.board())
            && self.fingerprints.binary_search(&fingerprint(&as_white(position))).is_err()
    }
}
