//! Which files of a folder or an archive hold games.

use std::{
    io,
    path::{Path, PathBuf},
};

use walkdir::{DirEntry, WalkDir};

const PACKINGS: [&str; 3] = [".gz", ".zst", ".bz2"];
/// Other packings and archives, and the databases of ChessBase and Scid.
const FOREIGN: [&str; 10] =
    [".xz", ".7z", ".rar", ".tar", ".tgz", ".cbh", ".cbv", ".2cbh", ".si4", ".si5"];

/// At any depth and in the order of their names, without hidden ones and a run's own record.
pub fn files(folder: &Path, except: Option<&Path>) -> io::Result<Vec<PathBuf>> {
    let except = except.and_then(|path| path.canonicalize().ok());
    let is_wanted = |entry: &DirEntry| match entry.file_type().is_dir() {
        _ if entry.depth() == 0 => true,
        _ if is_left_out(&entry.file_name().to_string_lossy()) => false,
        true => except.is_none() || entry.path().canonicalize().ok() != except,
        false => true,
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
    Ok(files)
}

/// `name` is one part of a path.
pub fn is_left_out(name: &str) -> bool {
    name.starts_with('.') || name.eq_ignore_ascii_case("run.json")
}

pub fn is_foreign(name: &str) -> bool {
    ends_in(name, &FOREIGN)
}

/// Packed or not.
pub fn ends_in(name: &str, endings: &[&str]) -> bool {
    let name = name.to_lowercase();
    let bare = PACKINGS.iter().find_map(|packing| name.strip_suffix(packing)).unwrap_or(&name);
    endings.iter().any(|ending| bare.ends_with(ending))
}

/// Whether a line of a text's start is a game's tag, or its first moves.
pub fn starts_like_games(head: &[u8]) -> bool {
    let is_first_move = |line: &str| {
        let first = line.strip_prefix("1.").and_then(|moves| moves.split_whitespace().next());
        first.is_some_and(|name| plytale_chess::spelled(name).is_some())
    };
    let is_tag =
        |line: &str| ["[Event \"", "[White \"", "[FEN \""].iter().any(|tag| line.starts_with(tag));
    String::from_utf8_lossy(head)
        .lines()
        .map(str::trim)
        .any(|line| is_tag(line) || is_first_move(line))
}
