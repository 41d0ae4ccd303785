//! Maia: networks that predict the moves of people at a rating.

pub mod file;
mod network;
mod planes;

use std::{
    collections::HashMap,
    path::{Path, PathBuf},
    sync::OnceLock,
};

use network::Network;
use plytale_chess::{Answer, Permille, Question, Weights};
use plytale_settings::{ConfigError, networks_in};
use shakmaty::{Position as _, uci::UciMove};

/// Why Maia could not predict the moves of a position.
#[derive(Clone, Debug, thiserror::Error)]
pub enum MaiaError {
    /// None of the networks here has the weights that the question names.
    #[error(
        "this worker lacks the run's Maia weights {0}: name their folder in the setting `maia`"
    )]
    Missing(Weights),
    /// The network's file cannot be read or run, or the question is damaged.
    #[error("cannot use {}: {cause}", path.display())]
    Unusable {
        /// The network's file.
        path: PathBuf,
        /// What went wrong, in words.
        cause: String,
    },
    /// The thread that made the prediction panicked.
    #[error("a prediction crashed")]
    Crashed,
}

/// The networks of a folder, each read when it is first needed.
#[derive(Default)]
pub struct Maia {
    files: HashMap<Weights, (PathBuf, OnceLock<Result<Network, String>>)>,
}

impl Maia {
    /// Finds the files `maia-RATING.pb.gz` in a folder, and fails if it has none. Without a folder
    /// there are no networks, and every prediction is refused.
    pub fn open(folder: Option<&Path>) -> Result<Maia, ConfigError> {
        let files = folder.map(networks_in).transpose()?.unwrap_or_default().into_iter();
        let files = files.map(|(network, path)| (network.weights, (path, OnceLock::new())));
        Ok(Maia { files: files.collect() })
    }

    /// Predicts what share of people play each legal move, by the network with these weights. The
    /// likeliest move comes first, and those that round to 0 in 1,000 are left out. It blocks.
    pub fn predict(&self, weights: Weights, question: &Question) -> Result<Answer, MaiaError> {
        let (path, network) = self.files.get(&weights).ok_or(MaiaError::Missing(weights))?;
        let unusable = |cause: String| MaiaError::Unusable { path: path.clone(), cause };
        let network = network.get_or_init(|| Network::new(&file::read(path, weights)?));
        let network = network.as_ref().map_err(|cause| unusable(cause.clone()))?;
        let past = question.line().ok_or_else(|| unusable("the question is damaged".to_owned()))?;
        let policy = network.policy(planes::input(&past)).map_err(|e| unusable(e.to_string()))?;

        let (turn, legal) = (past.end().turn(), past.end().chess().legal_moves());
        let logits = legal.iter().map(|played| policy.get(planes::output(*played, turn)).copied());
        let logits: Option<Vec<f64>> = logits.map(|l| l.filter(|l| l.is_finite())).collect();
        let logits = logits.ok_or_else(|| unusable("it gives no number for a move".to_owned()))?;
        let most = logits.iter().copied().fold(f64::MIN, f64::max);
        let total: f64 = logits.iter().map(|logit| (logit - most).exp()).sum();
        // CPUs differ in the 15th digit, so about one share in 10^11 can round differently.
        let share = |logit: f64| Permille((1000.0 * (logit - most).exp() / total).round() as u16);
        let moves = legal.iter().map(|played| UciMove::from_chess960(*played));
        let mut likely: Vec<_> = moves.zip(logits.into_iter().map(share)).collect();
        likely.retain(|(_, share)| share.0 > 0);
        likely.sort_by_cached_key(|(uci, share)| (std::cmp::Reverse(*share), uci.to_string()));
        Ok(Answer { likely, ..Answer::default() })
    }
}
