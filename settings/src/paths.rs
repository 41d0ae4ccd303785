//! The user's own folders.

use std::{
    env,
    path::{Path, PathBuf},
};

/// A path with the home folder in place of a leading `~`, which no shell expands in a setting.
pub fn with_home(path: &Path) -> PathBuf {
    match (path.strip_prefix("~"), env::home_dir()) {
        (Ok(rest), Some(home)) => home.join(rest),
        _ => path.to_owned(),
    }
}

/// Plytale's folder in an XDG base directory.
pub fn user_folder(variable: &str, under_home: &str) -> Option<PathBuf> {
    let given = env::var_os(variable).map(PathBuf::from).filter(|path| path.is_absolute());
    Some(given.or_else(|| Some(env::home_dir()?.join(under_home)))?.join("plytale"))
}
