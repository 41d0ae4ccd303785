//! A locked folder for long work, which carries on from the files that are in it.

use std::{
    fs, io,
    path::{Path, PathBuf},
};

use anyhow::Context;
use plytale_aggregator::{Lock, replace_file};

use crate::exit::Usage;

pub struct WorkFolder {
    path: PathBuf,
    _lock: Lock,
}

impl WorkFolder {
    pub fn open(path: &Path) -> anyhow::Result<WorkFolder> {
        Ok(WorkFolder { path: path.into(), _lock: Lock::on(path)? })
    }

    /// The refusal to work here, as it has other work in it.
    pub fn is_taken(&self, by: &str) -> Usage {
        is_taken(&self.path, by)
    }

    pub fn file(&self, name: &str) -> PathBuf {
        self.path.join(name)
    }

    /// What `read` makes of a file, if it is there.
    pub fn read<T>(
        &self,
        name: &str,
        read: impl FnOnce(&[u8]) -> anyhow::Result<T>,
    ) -> anyhow::Result<Option<T>> {
        let content = match fs::read(self.file(name)) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(None),
            bytes => bytes.map_err(anyhow::Error::from).and_then(|bytes| read(&bytes)),
        };
        content.map(Some).with_context(|| format!("cannot read {}", self.file(name).display()))
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) -> anyhow::Result<()> {
        let path = self.file(name);
        replace_file(&path, content.as_ref())
            .with_context(|| format!("cannot write {}", path.display()))
    }
}

/// The refusal of an `--out` that has other work in it.
pub fn is_taken(out: &Path, by: &str) -> Usage {
    Usage::new(format!("{} holds {by}: choose another --out", out.display()))
}
