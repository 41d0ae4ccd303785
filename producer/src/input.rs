//! An input file, and the reader that its content calls for.

use std::{
    fs::File,
    io::{self, BufReader},
    path::{Path, PathBuf},
};

use crate::{Read, Refusal, lines::Lines, pgn::Games, story_set};

#[derive(Debug, thiserror::Error)]
#[error("cannot read {}: {cause}", path.display())]
pub struct InputError {
    path: PathBuf,
    cause: io::Error,
}

#[derive(Clone, Debug)]
pub struct Input {
    path: PathBuf,
    /// Unknown for a pipe, which can also be read only once.
    size: Option<u64>,
}

impl Input {
    /// Checks that a file is there, so that a slip in its name costs no engine time.
    pub fn new(path: &Path) -> Result<Input, InputError> {
        let failed = |cause| InputError { path: path.into(), cause };
        let metadata = path.metadata().map_err(failed)?;
        if metadata.is_dir() {
            return Err(failed(io::ErrorKind::IsADirectory.into()));
        }
        let size = metadata.is_file().then(|| File::open(path).map(|_| metadata.len())).transpose();
        Ok(Input { path: path.into(), size: size.map_err(failed)? })
    }

    pub(crate) fn name(&self) -> String {
        self.path.display().to_string()
    }

    pub(crate) fn size(&self) -> Option<u64> {
        self.size
    }

    pub(crate) fn reader(&self) -> Result<Reader<'_>, InputError> {
        let file = File::open(&self.path).map_err(|cause| self.failed(cause))?;
        let mut lines = Lines::new(Box::new(BufReader::new(file)));
        let first = lines.peek_text().map_err(|cause| self.failed(cause))?;
        // PGN can open with a brace too, for a comment.
        let is_json =
            first.strip_prefix('{').is_some_and(|rest| rest.trim_start().starts_with('"'))
                || self.path.extension().is_some_and(|extension| extension == "jsonl");
        Ok(Reader { input: self, lines, games: (!is_json).then(Games::default), empty: true })
    }

    fn failed(&self, cause: io::Error) -> InputError {
        InputError { path: self.path.clone(), cause }
    }
}

pub(crate) struct Reader<'a> {
    input: &'a Input,
    lines: Lines,
    /// `None` for a story set.
    games: Option<Games>,
    empty: bool,
}

impl Reader<'_> {
    pub fn next_read(&mut self) -> Result<Option<Read>, InputError> {
        let read = match &mut self.games {
            Some(games) => games.next_read(&mut self.lines),
            None => story_set::next_read(&mut self.lines),
        };
        let read = read.map_err(|cause| self.input.failed(cause))?;
        let nothing = std::mem::take(&mut self.empty).then(|| {
            let reason = "the file holds no game and no story".to_owned();
            Read { line: 1, item: Err(Refusal { id: None, reason }), notes: Vec::new() }
        });
        Ok(read.or(nothing))
    }

    pub fn bytes_read(&self) -> u64 {
        self.lines.bytes_read()
    }
}
