//! What a run reports while it is written to a folder.

use plytale_cache::CacheError;
use plytale_fleet::{
    FleetError,
    message::{Entry, Remark},
};
use plytale_story::format::Story;

use crate::FolderError;

pub enum Event<'a> {
    /// The share of all the work that is done, if the size of the input is known.
    Progress(Option<f64>),
    /// In input order.
    Told(&'a Story),
    Failed(&'a Remark),
    /// Something in the input that is not an item.
    Input(&'a Entry),
}

#[derive(Debug, thiserror::Error)]
pub enum RunError {
    #[error(transparent)]
    Cache(#[from] CacheError),
    #[error(transparent)]
    Folder(#[from] FolderError),
    #[error(transparent)]
    Fleet(#[from] FleetError),
    #[error("cannot read {}: {}", .0.display(), .1)]
    Read(std::path::PathBuf, std::io::Error),
    #[error("the workers have stopped")]
    NoWorkers,
}
