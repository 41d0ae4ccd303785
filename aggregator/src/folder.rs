//! A run's folder. Its files are replaced whole, or not at all.

use std::{
    fs::{self, File, TryLockError},
    io::{self, BufWriter, Write},
    path::{Path, PathBuf},
};

use plytale_story::format::Story;

use crate::RunRecord;

pub const STORIES: &str = "stories.jsonl";
pub const RECORD: &str = "run.json";

/// Why a folder of results cannot be written to.
#[derive(Debug, thiserror::Error)]
pub enum FolderError {
    /// Making this folder, or writing a file in it, failed.
    #[error("cannot write to {}: {}", .0.display(), .1)]
    Io(PathBuf, io::Error),
    /// Another command holds the lock on this folder.
    #[error("another run is writing to {}", .0.display())]
    Busy(PathBuf),
}

/// A folder that no other command writes to for as long as this is held.
pub struct Lock {
    path: PathBuf,
    handle: File,
    /// The lock made the folder, and takes it away again if nothing is written.
    is_new: bool,
}

impl Lock {
    /// Locks a folder, and makes it if it is missing. Fails at once if it is locked already.
    pub fn on(path: &Path) -> Result<Lock, FolderError> {
        let failed = |error| FolderError::Io(path.into(), error);
        let is_new = !path.exists();
        fs::create_dir_all(path).map_err(failed)?;
        let handle = File::open(path).map_err(failed)?;
        // A file system that has no locks is no reason to refuse the run.
        if let Err(TryLockError::WouldBlock) = handle.try_lock() {
            return Err(FolderError::Busy(path.into()));
        }
        Ok(Lock { path: path.into(), handle, is_new })
    }
}

impl Drop for Lock {
    fn drop(&mut self) {
        if self.is_new {
            // This fails unless it is empty.
            let _ = fs::remove_dir(&self.path);
        }
    }
}

/// A locked folder that a run is writing its `stories.jsonl` and `run.json` to.
///
/// If it is dropped before it is finished, the earlier files stay as they were.
pub struct RunFolder {
    stories: BufWriter<File>,
    holds_own_input: bool,
    lock: Lock,
}

impl RunFolder {
    /// Locks the folder, making it if need be, and starts an empty, temporary file of stories.
    pub fn open(path: &Path) -> Result<RunFolder, FolderError> {
        let lock = Lock::on(path)?;
        let file = File::create(partial(path, STORIES))
            .map_err(|error| FolderError::Io(path.into(), error))?;
        Ok(RunFolder { stories: BufWriter::new(file), holds_own_input: false, lock })
    }

    fn stories_file(&self) -> PathBuf {
        self.lock.path.join(STORIES)
    }

    /// Adds a story as the next line of the new `stories.jsonl`.
    pub fn append(&mut self, story: &Story) -> Result<(), FolderError> {
        self.append_json(&serde_json::to_vec(story).map_err(|error| self.failed(error.into()))?)
    }

    /// Adds a story that is JSON already. It must be one line, without a line end.
    pub fn append_json(&mut self, story: &[u8]) -> Result<(), FolderError> {
        let written = self.stories.write_all(story);
        written.and_then(|()| self.stories.write_all(b"\n")).map_err(|error| self.failed(error))
    }

    /// Puts the new files in place. A run that told nothing leaves an earlier run's files alone.
    pub fn finish(mut self, record: &RunRecord) -> Result<(), FolderError> {
        if record.items == 0 && self.stories_file().metadata().is_ok_and(|file| file.len() > 0) {
            return Ok(());
        }
        self.set_aside(record)
            .and_then(|()| self.replace(record))
            .map_err(|error| self.failed(error))
    }

    /// When a run's own stories were its input, those that it left out must not be lost.
    fn set_aside(&self, record: &RunRecord) -> io::Result<()> {
        let skipped_own =
            record.intake.skipped_items.iter().any(|remark| self.is_own(&remark.place.file));
        if skipped_own || (self.holds_own_input && record.intake.filtered + record.cancelled > 0) {
            fs::copy(self.stories_file(), self.lock.path.join(format!("{STORIES}.old")))?;
        }
        Ok(())
    }

    /// Notes where an item of the run came from.
    pub(crate) fn has_input(&mut self, file: &str) {
        self.holds_own_input =
            self.holds_own_input || (file.ends_with(STORIES) && self.is_own(file));
    }

    fn is_own(&self, file: &str) -> bool {
        is_same_file(&self.stories_file(), Path::new(file))
    }

    fn replace(&mut self, record: &RunRecord) -> io::Result<()> {
        self.stories.flush()?;
        self.stories.get_ref().sync_all()?;
        let mut file = File::create(partial(&self.lock.path, RECORD))?;
        file.write_all((serde_json::to_string_pretty(record)? + "\n").as_bytes())?;
        file.sync_all()?;
        for name in [STORIES, RECORD] {
            fs::rename(partial(&self.lock.path, name), self.lock.path.join(name))?;
        }
        self.lock.handle.sync_all()
    }

    fn failed(&self, error: io::Error) -> FolderError {
        FolderError::Io(self.lock.path.clone(), error)
    }
}

impl Drop for RunFolder {
    fn drop(&mut self) {
        for name in [STORIES, RECORD] {
            // They are gone already after a finished run.
            let _ = fs::remove_file(partial(&self.lock.path, name));
        }
    }
}

fn partial(folder: &Path, name: &str) -> PathBuf {
    folder.join(format!(".{name}.partial"))
}

/// Whether both paths exist and lead to the same file, once symbolic links are followed.
pub fn is_same_file(one: &Path, other: &Path) -> bool {
    one.canonicalize().is_ok_and(|one| other.canonicalize().is_ok_and(|other| one == other))
}

/// Writes a file whole, or leaves the old one.
pub fn replace_file(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let partial = path.with_extension("partial");
    let mut file = File::create(&partial)?;
    file.write_all(bytes).and_then(|()| file.sync_all())?;
    fs::rename(partial, path)
}
