//! The files of the `concepts` commands: libraries, games, and work that can be carried on.

use std::{
    fs, io,
    path::{Path, PathBuf},
};

use anyhow::{Context, ensure};
use plytale_aggregator::{Lock, replace_file};
use plytale_concepts::{Game, Games, Library, Part};
use plytale_producer::Input;
use walkdir::WalkDir;

use crate::{exit::Usage, terminal};

/// After so many, faulty games are only counted.
const FAULTS_SHOWN: u64 = 20;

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
        inputs.extend(match G::ENDING {
            Some(ending) if path.is_dir() => in_folder(path, ending)?,
            _ => Input::all_at(path, out)?,
        });
    }
    let games = Games::read(&inputs, part, |fault| {
        skipped += 1;
        if skipped <= FAULTS_SHOWN {
            terminal::warn(&format!("skipped {fault:#}"));
        }
    });
    if skipped > FAULTS_SHOWN {
        terminal::warn(&format!("skipped {} more", skipped - FAULTS_SHOWN));
    }
    Ok((games?, skipped))
}

fn in_folder(folder: &Path, ending: &str) -> anyhow::Result<Vec<Input>> {
    let mut inputs = Vec::new();
    for entry in WalkDir::new(folder).sort_by_file_name() {
        let path = entry?.into_path();
        if path.is_file() && path.extension().is_some_and(|own| own.eq_ignore_ascii_case(ending)) {
            inputs.push(Input::new(&path)?);
        }
    }
    ensure!(!inputs.is_empty(), "the folder {} holds no .{ending} file", folder.display());
    Ok(inputs)
}

/// A locked folder of work.
pub struct Folder {
    path: PathBuf,
    _lock: Lock,
}

impl Folder {
    pub fn open(path: &Path) -> anyhow::Result<Folder> {
        Ok(Folder { path: path.into(), _lock: Lock::on(path)? })
    }

    pub fn file(&self, name: &str) -> PathBuf {
        self.path.join(name)
    }

    /// What `read` makes of a file, if it is there.
    pub fn read<T>(
        &self,
        name: &str,
        read: fn(&str) -> anyhow::Result<T>,
    ) -> anyhow::Result<Option<T>> {
        let content = match fs::read_to_string(self.file(name)) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(None),
            text => text.map_err(anyhow::Error::from).and_then(|text| read(&text)),
        };
        content.map(Some).with_context(|| format!("cannot read {}", self.file(name).display()))
    }

    pub fn write(&self, name: &str, text: &str) -> anyhow::Result<()> {
        let path = self.file(name);
        replace_file(&path, text.as_bytes())
            .with_context(|| format!("cannot write {}", path.display()))
    }

    pub fn is_taken(&self, by: &str) -> anyhow::Error {
        Usage::new(format!("{} holds {by}: name another folder", self.path.display())).into()
    }
}
