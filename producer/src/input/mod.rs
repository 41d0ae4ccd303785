//! An input, and the reader that its content calls for.

mod archive;
mod folder;

use std::{
    fs::File,
    io::{self, Cursor, Seek},
    path::{Path, PathBuf},
    sync::Arc,
};

use crate::{json, pgn::Games, read::Read, text::Lines};

/// A file or folder cannot be opened, or a folder or archive holds no file of games.
#[derive(Debug, thiserror::Error)]
#[error("cannot read {name}: {cause}")]
pub struct InputError {
    name: String,
    cause: io::Error,
}

/// One source of games or of a story set, such as a file, standard input or a download. Its content
/// shows whether it is PGN or JSON.
#[derive(Clone, Debug)]
pub struct Input {
    name: String,
    source: Source,
    /// Unknown for a pipe.
    size: Option<u64>,
    /// Whether `[%eval]` comments are read, which takes time.
    pub(crate) keeps_scores: bool,
}

#[derive(Clone, Debug)]
enum Source {
    Path(PathBuf),
    Stdin,
    Memory(Arc<[u8]>),
    /// A download, in a file that has no name and so cannot be left behind.
    Spool(Arc<File>),
    /// A file in a zip archive.
    Member(archive::Member),
    /// Games that cannot be had, and why.
    Unread(String),
}

impl Input {
    /// How the names of the files of chess games end.
    pub const ENDINGS: &[&str] = &[".pgn", ".json", ".jsonl", ".ndjson", ".zip"];

    /// The inputs at a path: a file, the files of games in a folder or a zip archive, or standard
    /// input for `-`. Each file is opened once here, so that a slip in a name costs no engine time.
    /// A folder's search leaves out `except`.
    pub fn all_at(path: &Path, except: Option<&Path>) -> Result<Vec<Input>, InputError> {
        Input::all_ending_in(Input::ENDINGS, path, except)
    }

    /// The same for other files, which a folder or an archive is searched for by these endings.
    pub fn all_ending_in(
        endings: &[&str],
        path: &Path,
        except: Option<&Path>,
    ) -> Result<Vec<Input>, InputError> {
        if path == Path::new("-") {
            let name = "standard input".to_owned();
            return Ok(vec![Input::of(name, Source::Stdin, None)]);
        }
        if !path.is_dir() {
            let members = Input::new(path)?.members(endings);
            let cause =
                io::Error::other(format!("the archive holds no {} file", endings.join(", ")));
            return if members.is_empty() {
                Err(InputError { name: path.display().to_string(), cause })
            } else {
                Ok(members)
            };
        }
        let refusal = |cause| InputError { name: path.display().to_string(), cause };
        let mut inputs = Vec::new();
        for file in folder::files(path, except).map_err(refusal)? {
            match (Input::new(&file), folder::ends_in(&file.to_string_lossy(), endings)) {
                (input, true) => inputs.extend(input?.members(endings)),
                (input, false) => {
                    inputs.extend(input.ok().and_then(|own| own.passed_over(endings)))
                }
            }
        }
        if inputs.is_empty() {
            return Err(refusal(io::Error::other(format!(
                "the folder holds no {} file",
                endings.join(", ")
            ))));
        }
        Ok(inputs)
    }

    /// The files of games in a zip archive, or else the input itself.
    fn members(self, endings: &[&str]) -> Vec<Input> {
        let (Source::Path(path), Some(_)) = (&self.source, self.size) else { return vec![self] };
        let members = match archive::members(path) {
            Ok(Some(members)) => members,
            Ok(None) => return vec![self],
            Err(error) => {
                return vec![Input::unread(
                    self.name,
                    format!("the zip archive cannot be read: {error}"),
                )];
            }
        };
        let input = |member: archive::Member| {
            let (name, size) = (format!("{}/{}", self.name, member.name), member.size);
            let is_read = folder::ends_in(&name, endings);
            let input = Input::of(name, Source::Member(member), Some(size));
            if is_read { Some(input) } else { input.passed_over(endings) }
        };
        members.into_iter().filter_map(input).collect()
    }

    /// A file whose name keeps it from being read must still be named, if it looks like games.
    fn passed_over(self, endings: &[&str]) -> Option<Input> {
        let starts_like_games =
            || self.lines().is_ok_and(|lines| folder::starts_like_games(lines.head()));
        let usual = *endings.first()?;
        let reason = match folder::is_foreign(&self.name) {
            true => format!(
                "it may hold games, in a form that cannot be read: unpack it, or save it as {}",
                usual.trim_start_matches('.').to_uppercase()
            ),
            false if usual == ".pgn" && starts_like_games() => {
                "it looks like games, and was not read: end its name with .pgn".to_owned()
            }
            false => return None,
        };
        Some(Input::unread(self.name, reason))
    }

    pub(crate) fn unread(name: String, reason: String) -> Input {
        Input::of(name, Source::Unread(reason), Some(0))
    }

    /// The input in one file or pipe. It fails if that is missing, or the file cannot be opened.
    /// For a folder or a zip archive, use [`Input::all_at`].
    pub fn new(path: &Path) -> Result<Input, InputError> {
        let name = path.display().to_string();
        let size = path.metadata().and_then(|metadata| {
            metadata.is_file().then(|| File::open(path).map(|_| metadata.len())).transpose()
        });
        match size {
            Ok(size) => Ok(Input::of(name, Source::Path(path.into()), size)),
            Err(cause) => Err(InputError { name, cause }),
        }
    }

    /// An input that is held in memory. `name` stands for its file name, as in remarks on its
    /// items.
    pub fn from_bytes(name: &str, bytes: impl Into<Arc<[u8]>>) -> Input {
        let bytes: Arc<[u8]> = bytes.into();
        let size = Some(bytes.len() as u64);
        Input::of(name.to_owned(), Source::Memory(bytes), size)
    }

    pub(crate) fn from_spool(name: String, file: File) -> Input {
        let size = file.metadata().ok().map(|metadata| metadata.len());
        Input::of(name, Source::Spool(Arc::new(file)), size)
    }

    fn of(name: String, source: Source, size: Option<u64>) -> Input {
        Input { name, source, size, keeps_scores: false }
    }

    /// What messages call it.
    pub fn name(&self) -> &str {
        &self.name
    }

    pub(crate) fn size(&self) -> Option<u64> {
        self.size
    }

    /// Hands on each game or story with the bytes read so far, while `take` says to go on.
    /// A file that cannot be read to its end gives one last refusal that says so.
    pub(crate) fn read(&self, mut take: impl FnMut(Read, u64) -> bool) {
        let mut lines = match self.lines() {
            Ok(lines) => lines,
            Err(error) => {
                take(Read::refusal(1, error.to_string()), 0);
                return;
            }
        };
        let mut form = match json::Layout::of(lines.head(), &self.name) {
            Some(layout) => Form::Json(json::Reader::new(layout)),
            None => Form::Pgn(Games::new(self.keeps_scores).into()),
        };
        for count in 0u64.. {
            lines.restart_search();
            let read = match &mut form {
                Form::Pgn(games) => games.next_read(&mut lines),
                Form::Json(values) => values.next_read(&mut lines),
            };
            let last = match read {
                Ok(Some(read)) => match take(read, lines.bytes_read()) {
                    true => continue,
                    false => return,
                },
                Ok(None) if count > 0 || matches!(self.source, Source::Spool(_)) => return,
                Ok(None) => Read::refusal(1, "the file holds no game and no story".to_owned()),
                Err(error) => {
                    let reason = format!("the rest of the file cannot be read: {error}");
                    Read::refusal(lines.number() + 1, reason)
                }
            };
            take(last, lines.bytes_read());
            return;
        }
    }

    /// All of its text, unpacked, for a format that is read elsewhere.
    pub fn text(&self) -> Result<String, InputError> {
        let read = || {
            let (mut lines, mut text) = (self.lines()?, String::new());
            while let Some((_, line)) = lines.next_line()? {
                text += &line.ok_or_else(|| io::Error::other(crate::text::too_long("a line")))?;
                text.push('\n');
            }
            Ok(text)
        };
        read().map_err(|cause| InputError { name: self.name.clone(), cause })
    }

    pub(crate) fn lines(&self) -> io::Result<Lines> {
        self.open().and_then(Lines::new)
    }

    fn open(&self) -> io::Result<Box<dyn io::Read + Send>> {
        Ok(match &self.source {
            Source::Path(path) => Box::new(File::open(path)?),
            Source::Stdin => Box::new(io::stdin()),
            Source::Member(member) => Box::new(member.open()?),
            Source::Unread(reason) => return Err(io::Error::other(reason.clone())),
            Source::Memory(bytes) => Box::new(Cursor::new(bytes.clone())),
            Source::Spool(file) => {
                (&**file).rewind()?;
                Box::new(file.clone())
            }
        })
    }
}

enum Form {
    Pgn(Box<Games>),
    Json(json::Reader),
}
