//! The files of games in a folder.

use std::{
    io,
    path::{Path, PathBuf},
};

use walkdir::{DirEntry, WalkDir};

const ENDINGS: [&str; 4] = [".pgn", ".json", ".jsonl", ".ndjson"];

/// At any depth and in the order of their names, without hidden ones and a run's own record.
pub fn files(folder: &Path, except: Option<&Path>) -> io::Result<Vec<PathBuf>> {
    let except = except.and_then(|path| path.canonicalize().ok());
    let is_wanted = |entry: &DirEntry| {
        let name = entry.file_name().to_string_lossy().to_lowercase();
        let bare = name.trim_end_matches(".gz").trim_end_matches(".zst");
        match entry.file_type().is_dir() {
            _ if entry.depth() == 0 => true,
            _ if name.starts_with('.') => false,
            true => except.is_none() || entry.path().canonicalize().ok() != except,
            false => name != "run.json" && ENDINGS.iter().any(|ending| bare.ends_with(ending)),
        }
    };
    let mut files = Vec::new();
    let walk = WalkDir::new(folder).follow_links(true).sort_by_file_name();
    for entry in walk.into_iter().filter_entry(is_wanted) {
        match entry {
            Ok(entry) if entry.file_type().is_file() => files.push(entry.into_path()),
            Err(error) if error.loop_ancestor().is_none() => return Err(error.into()),
            _ => (),
        }
    }
    if files.is_empty() {
        return Err(io::Error::other(format!("the folder holds no {} file", ENDINGS.join(", "))));
    }
    Ok(files)
}
