//! What can be wrong with a setting.

use std::path::PathBuf;

/// Why the settings cannot be used.
#[derive(Debug, thiserror::Error)]
pub enum ConfigError {
    /// The settings file cannot be read, or a key is unknown, or its value is not allowed.
    #[error("bad setting in {origin}: {cause}")]
    Invalid {
        /// The file, variable or key at fault.
        origin: String,
        /// What is wrong with it, in words.
        cause: String,
    },
    /// The chosen profile is not defined.
    #[error("there is no profile \"{name}\"; choose from {known}")]
    NoProfile {
        /// The name that was asked for.
        name: String,
        /// The names of the profiles that are defined, with commas between them.
        known: String,
    },
    /// No cache file was named, and there is no home folder to keep one in.
    #[error("HOME is not set, so the cache has no usual place: name a file with --cache")]
    NoHome,
    /// The folder of Maia's weights cannot be read, or holds no network.
    #[error("cannot use the Maia folder {}: {cause}", folder.display())]
    Maia {
        /// The folder that the setting `maia` names.
        folder: PathBuf,
        /// What is wrong with it.
        cause: std::io::Error,
    },
    /// The folder of tablebases cannot be read, or lacks some of the three-man endings.
    #[error("cannot use the Syzygy folder {}: {cause}", folder.display())]
    Syzygy {
        /// The folder that the setting `syzygy` names.
        folder: PathBuf,
        /// What is wrong with it.
        cause: std::io::Error,
    },
}
