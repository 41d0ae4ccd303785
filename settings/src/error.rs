//! What can be wrong with a setting.

use std::path::PathBuf;

#[derive(Debug, thiserror::Error)]
pub enum ConfigError {
    #[error("bad setting in {origin}: {cause}")]
    Invalid { origin: String, cause: String },
    #[error("there is no profile \"{name}\"; choose from {known}")]
    NoProfile { name: String, known: String },
    #[error("HOME is not set, so the cache has no usual place: name a file with --cache")]
    NoHome,
    #[error("cannot use the Maia folder {}: {cause}", folder.display())]
    Maia { folder: PathBuf, cause: std::io::Error },
    #[error("cannot use the Syzygy folder {}: {cause}", folder.display())]
    Syzygy { folder: PathBuf, cause: std::io::Error },
}
