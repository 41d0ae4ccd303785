//! The generator's files: the puzzles that it learns from, its weights and its checkpoints.

use std::{
    fs,
    path::{Path, PathBuf},
};

use anyhow::Context;
use plytale_fleet::message::{Entry, Remark};
use plytale_generator::{Corpus, Generator, Source};
use plytale_producer::read_themed_positions;
use plytale_runner::Feed;
use plytale_story::puzzle::{ID_TAG, KEY_TAG};

use crate::{
    folder::{WorkFolder, is_taken},
    terminal::Remarks,
};

const WEIGHTS: &str = "generator.safetensors";
const CHECKPOINT: &str = "checkpoint.safetensors";

/// The built-in one, unless a file is named.
pub fn generator(weights: Option<&Path>) -> anyhow::Result<Generator> {
    let Some(path) = weights else { return Ok(Generator::built_in()?) };
    let read = || anyhow::Ok(Generator::from_bytes(&fs::read(path)?)?);
    read().with_context(|| format!("cannot read {}", path.display()))
}

/// With how many lines were skipped.
pub fn corpus(paths: &[PathBuf]) -> anyhow::Result<(Corpus, u64)> {
    let (mut sources, mut skipped, mut remarks) = (Vec::new(), 0, Remarks::new(""));
    read_themed_positions(&Feed::files_of_positions(paths)?, |entry, themes| {
        let source = entry.into_item().and_then(|(item, place, _)| {
            let id = item.game.as_ref().and_then(|game| game.tags.get(ID_TAG).cloned());
            let source = item.game.and_then(|game| {
                let position = game.moves.end().clone();
                let key = position.read_move(game.tags.get(KEY_TAG)?).ok()?;
                Some(Source { position, key, themes: themes.to_vec() })
            });
            source.ok_or(Entry::Skipped(Remark {
                place,
                id,
                reason: "it has no key move".to_owned(),
            }))
        });
        match source {
            Ok(source) => sources.push(source),
            Err(entry) => {
                skipped += u64::from(matches!(entry, Entry::Skipped(_)));
                remarks.warn(&entry);
            }
        }
        true
    });
    Ok((Corpus::new(sources)?, skipped))
}

/// The locked folder of a training or a tuning.
pub struct Folder(WorkFolder);

impl Folder {
    /// With what `read` makes of its checkpoint, if it has one.
    pub fn open<T>(
        path: &Path,
        read: fn(&[u8]) -> plytale_generator::Result<T>,
    ) -> anyhow::Result<(Folder, Option<T>)> {
        let folder = Folder(WorkFolder::open(path)?);
        let earlier = folder.0.read(CHECKPOINT, |bytes| Ok(read(bytes)?))?;
        if earlier.is_none() && folder.weights().exists() {
            return Err(is_taken(path, &format!("another {WEIGHTS}")).into());
        }
        Ok((folder, earlier))
    }

    pub fn weights(&self) -> PathBuf {
        self.0.file(WEIGHTS)
    }

    /// The checkpoint is first, as the weights can be made again from it.
    pub fn save(&self, checkpoint: &[u8], generator: &Generator) -> anyhow::Result<()> {
        let weights = generator.to_bytes()?;
        self.0.write(CHECKPOINT, checkpoint)?;
        self.0.write(WEIGHTS, weights)
    }
}
