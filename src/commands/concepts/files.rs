//! The inputs of the `concepts` commands: libraries and games.

use std::path::{Path, PathBuf};

use anyhow::Context;
use plytale_concepts::{Game, Games, Library, Part};
use plytale_producer::Input;

use crate::terminal;

/// The built-in one, unless a file is named.
pub fn library<G: Game>(path: Option<&Path>) -> anyhow::Result<Library> {
    let Some(path) = path else { return Library::read::<G>(G::LIBRARY) };
    let text = Input::new(path)?.text()?;
    Library::read::<G>(&text).with_context(|| format!("cannot read the library {}", path.display()))
}

/// With how many were faulty. Without any file, the engine plays itself.
pub fn games<G: Game>(
    paths: &[PathBuf],
    out: Option<&Path>,
    part: Part,
) -> anyhow::Result<(Games<G>, u64)> {
    if paths.is_empty() {
        return Ok((Games::self_play(part), 0));
    }
    let (mut inputs, mut skipped) = (Vec::new(), 0);
    for path in paths {
        inputs.extend(Input::all_ending_in(G::ENDINGS, path, out)?);
    }
    let games = Games::read(&inputs, part, |fault| {
        skipped += 1;
        terminal::warn(&format!("skipped {fault:#}"));
    })?;
    Ok((games, skipped))
}
