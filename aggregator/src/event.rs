//! What a run reports while it is written to a folder.

use plytale_cache::CacheError;
use plytale_fleet::{
    FleetError,
    message::{Entry, Remark},
};
use plytale_story::{format::Story, task::Preview};

use crate::FolderError;

/// What a run reports to its observer as it goes.
pub enum Event<'a> {
    /// The share of all the work that is done, from 0 to 1. `None` if the input's size is unknown.
    Progress(Option<f64>),
    /// How many searches have been made so far. Only a run on one machine reports this.
    Searches(u64),
    /// What is ready of the story with this id. Only a run on one machine reports this.
    Preview(&'a str, &'a Preview),
    /// An item's finished story. Stories come in input order.
    Told(&'a Story),
    /// An item that could not be told, and why. The run goes on.
    Failed(&'a Remark),
    /// Something in the input that is not an item.
    Input(&'a Entry),
}

/// Why a whole run stopped, or its stories could not be read. One failed item is no such error.
#[derive(Debug, thiserror::Error)]
pub enum RunError {
    /// The cache file cannot be used.
    #[error(transparent)]
    Cache(#[from] CacheError),
    /// The run's folder cannot be written to.
    #[error(transparent)]
    Folder(#[from] FolderError),
    /// One of the fleet's servers or the store cannot be used, or does not have the run as needed.
    #[error(transparent)]
    Fleet(#[from] FleetError),
    /// This file of stories cannot be opened or read.
    #[error("cannot read {}: {}", .0.display(), .1)]
    Read(std::path::PathBuf, std::io::Error),
    /// A channel that the run depends on has closed, such as the one to the engines.
    #[error("the workers have stopped")]
    NoWorkers,
}
