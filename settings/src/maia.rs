//! The folder of Maia's published weights.

use std::{
    fs, io,
    path::{Path, PathBuf},
};

use plytale_chess::{Network, Weights};

use crate::ConfigError;

/// Its files `maia-RATING.pb.gz`, by rating.
pub fn networks_in(folder: &Path) -> Result<Vec<(Network, PathBuf)>, ConfigError> {
    let list = || {
        let mut found = Vec::new();
        for entry in fs::read_dir(folder)? {
            let path = entry?.path();
            let name = path.file_name().and_then(|name| name.to_str()).unwrap_or_default();
            let rating = name.strip_prefix("maia-").and_then(|rest| rest.strip_suffix(".pb.gz"));
            if let Some(rating) = rating.and_then(|rating| rating.parse().ok()) {
                found.push((Network { rating, weights: Weights::of(&fs::read(&path)?) }, path));
            }
        }
        found.sort_by_key(|(network, _)| network.rating);
        match found.is_empty() {
            true => Err(io::Error::other("it has no file named as maia-1500.pb.gz is")),
            false => Ok(found),
        }
    };
    list().map_err(|cause| ConfigError::Maia { folder: folder.into(), cause })
}
