//! Answers and memos in a SQLite file. The cache only saves work: a damaged entry is a miss, and a
//! damaged file is set aside for a new one.

use std::{
    cell::{Cell, OnceCell, RefCell},
    fs,
    io::Read,
    os::unix::fs::MetadataExt,
    path::{Path, PathBuf},
    time::Duration,
};

use plytale_chess::{Answer, Question};
use plytale_story::PlayerName;
use rusqlite::{Connection, ErrorCode, OptionalExtension, Row, TransactionBehavior};

use crate::memo::Memo;

/// SQLite's `user_version`.
const VERSION: i32 = 1;
/// SQLite's `application_id`: "PlyT".
const APPLICATION: i32 = 0x506C_7954;
/// How long to wait for another run that is writing to the same file.
const BUSY_TIMEOUT: Duration = Duration::from_secs(30);

/// The endings of a cache's files. The log is moved first, so that a new file never finds the old one's.
const PARTS: [&str; 3] = ["-wal", "-shm", ""];

/// The cache file cannot be opened, read or written. A damaged entry is a miss, and not this error.
#[derive(Debug, thiserror::Error)]
#[error("cannot use the cache {}: {cause}", path.display())]
pub struct CacheError {
    path: PathBuf,
    cause: Failure,
}

#[derive(Debug, thiserror::Error)]
enum Failure {
    #[error(transparent)]
    Sqlite(#[from] rusqlite::Error),
    #[error(transparent)]
    Io(#[from] std::io::Error),
    #[error("it is another program's database")]
    Foreign,
    #[error("it has version {0}, from a newer Plytale")]
    Newer(i32),
}

/// A connection to the SQLite file of answers and told stories, which several runs can share.
pub struct SqliteCache {
    connection: RefCell<Connection>,
    path: PathBuf,
    /// Of the file that the connection is to. Any run that shares the path may put another there.
    inode: Cell<Option<u64>>,
}

impl SqliteCache {
    /// Opens a cache, or makes it. A file that is something else is left as it is.
    pub fn open(path: &Path) -> Result<SqliteCache, CacheError> {
        let connection = match connect(path) {
            Err(cause) if cause.is_damage() && is_ours(path) => {
                set_aside(path).and_then(|()| connect(path))
            }
            connected => connected,
        };
        let connection = connection.map_err(|cause| CacheError { path: path.into(), cause })?;
        Ok(SqliteCache {
            connection: connection.into(),
            path: path.into(),
            inode: inode(path).into(),
        })
    }

    /// A second connection to the same file, for another thread.
    pub fn another(&self) -> Result<SqliteCache, CacheError> {
        SqliteCache::open(&self.path)
    }

    /// The kept answer to a question. `None` if there is none, or it is damaged or does not fit.
    pub fn get(&self, question: &Question) -> Result<Option<Answer>, CacheError> {
        let answer = self.with(|connection| unchecked(connection, question))?;
        Ok(answer.filter(|answer| answer.fits(question).is_ok()))
    }

    /// Calls `read` with a function that looks answers up, all under one lock. The answers are not
    /// checked against their questions.
    pub fn reading<T>(
        &self,
        read: impl FnOnce(&dyn Fn(&Question) -> Option<Answer>) -> T,
    ) -> Result<T, CacheError> {
        self.with(|_| Ok(()))?;
        let (connection, failure) = (self.connection.borrow(), OnceCell::new());
        // The lock only saves time.
        let snapshot = connection.unchecked_transaction();
        let result = read(&|question| {
            unchecked(&connection, question).map_err(|cause| failure.set(cause)).ok()?
        });
        drop(snapshot);
        self.unless_damaged(failure.into_inner().map_or(Ok(()), Err)).map(|()| result)
    }

    /// Keeps an answer, in place of any earlier one to the same question.
    pub fn put(&self, question: &Question, answer: &Answer) -> Result<(), CacheError> {
        self.with(|connection| {
            let mut insert = connection.prepare_cached("REPLACE INTO answers VALUES (?, ?, ?)")?;
            insert.execute((question.key().as_bytes(), question.to_string(), answer.to_bytes()))?;
            Ok(())
        })
    }

    /// The told story under a key from [`Memo::key`]. `None` if there is none, or it is damaged or
    /// another build told it.
    pub fn memo(&self, key: &str) -> Result<Option<Memo>, CacheError> {
        self.with(|connection| {
            let mut select = connection.prepare_cached("SELECT memo FROM memos WHERE key = ?")?;
            let read = |row: &Row| Ok(row.get_ref(0)?.as_bytes().ok().and_then(Memo::from_bytes));
            Ok(select.query_row([key], read).optional()?.flatten())
        })
    }

    /// Keeps a told story under a key from [`Memo::key`], in place of any earlier one.
    pub fn put_memo(&self, key: &str, memo: &Memo) -> Result<(), CacheError> {
        self.with(|connection| {
            connection
                .prepare_cached("REPLACE INTO memos VALUES (?, ?)")?
                .execute((key, memo.to_bytes()))?;
            Ok(())
        })
    }

    /// Deletes the told stories of these players' games, and leaves no trace of them on the disk.
    /// Other runs wait while the file is rewritten.
    pub fn erase(&self, players: &[PlayerName]) -> Result<(), CacheError> {
        self.with(|connection| {
            let mut select = connection.prepare("SELECT key, memo FROM memos")?;
            let doomed = |row: &Row| {
                let bytes = row.get_ref(1)?.as_bytes().unwrap_or_default();
                Memo::is_to_be_erased(bytes, players).then(|| row.get::<_, String>(0)).transpose()
            };
            let keys = select.query_map([], doomed)?.filter_map(Result::transpose);
            for key in keys.collect::<Result<Vec<_>, _>>()? {
                connection.execute("DELETE FROM memos WHERE key = ?", [key])?;
            }
            connection.execute_batch("VACUUM")?;
            let is_busy =
                connection.query_row("PRAGMA wal_checkpoint(TRUNCATE)", [], |row| row.get(0))?;
            if is_busy {
                return Err(std::io::Error::other("another run keeps its log in use").into());
            }
            PARTS.into_iter().try_for_each(|part| {
                unless_missing(fs::remove_file(named(&self.path, &format!(".damaged{part}"))))
            })
        })
    }

    fn with<T: Default>(
        &self,
        action: impl FnOnce(&Connection) -> Result<T, Failure>,
    ) -> Result<T, CacheError> {
        if inode(&self.path) != self.inode.get() {
            let fresh = SqliteCache::open(&self.path)?;
            self.connection.swap(&fresh.connection);
            self.inode.set(fresh.inode.get());
        }
        let outcome = action(&self.connection.borrow());
        self.unless_damaged(outcome)
    }

    /// Damage is a miss, and the next request finds a new file.
    fn unless_damaged<T: Default>(&self, outcome: Result<T, Failure>) -> Result<T, CacheError> {
        let mended = match outcome {
            Err(cause) if cause.is_damage() && inode(&self.path) == self.inode.get() => {
                set_aside(&self.path).map(|()| T::default())
            }
            Err(cause) if cause.is_damage() => Ok(T::default()),
            outcome => outcome,
        };
        mended.map_err(|cause| CacheError { path: self.path.clone(), cause })
    }
}

impl Failure {
    fn is_damage(&self) -> bool {
        let Failure::Sqlite(error) = self else { return false };
        matches!(
            error.sqlite_error_code(),
            Some(ErrorCode::DatabaseCorrupt | ErrorCode::NotADatabase)
        )
    }
}

fn unchecked(connection: &Connection, question: &Question) -> Result<Option<Answer>, Failure> {
    let mut select = connection.prepare_cached("SELECT answer FROM answers WHERE key = ?")?;
    let read = |row: &Row| Ok(row.get_ref(0)?.as_bytes().ok().and_then(Answer::from_bytes));
    Ok(select.query_row([question.key().as_bytes()], read).optional()?.flatten())
}

fn inode(path: &Path) -> Option<u64> {
    fs::metadata(path).ok().map(|metadata| metadata.ino())
}

/// Whether a file that cannot be read was meant as a cache, by its name or by our mark in its header.
fn is_ours(path: &Path) -> bool {
    let mut header = [0; 72];
    let is_read = fs::File::open(path).and_then(|mut file| file.read_exact(&mut header)).is_ok();
    path.extension().is_some_and(|ending| ending == "sqlite")
        || is_read && header[68..] == APPLICATION.to_be_bytes()
}

fn named(path: &Path, ending: &str) -> PathBuf {
    let mut name = path.as_os_str().to_owned();
    name.push(ending);
    name.into()
}

fn unless_missing(outcome: std::io::Result<()>) -> Result<(), Failure> {
    match outcome {
        Err(error) if error.kind() != std::io::ErrorKind::NotFound => Err(error.into()),
        _ => Ok(()),
    }
}

fn set_aside(path: &Path) -> Result<(), Failure> {
    for part in PARTS {
        unless_missing(fs::rename(named(path, part), named(path, &format!(".damaged{part}"))))?;
    }
    tracing::error!(
        "the cache was damaged, so a new one takes its place; {} is safe to delete",
        named(path, ".damaged").display()
    );
    Ok(())
}

fn connect(path: &Path) -> Result<Connection, Failure> {
    // An absolute path is never taken for a URI or for `:memory:`.
    let path = std::path::absolute(path)?;
    path.parent().map_or(Ok(()), std::fs::create_dir_all)?;
    let mut connection = Connection::open(path)?;
    connection.busy_timeout(BUSY_TIMEOUT)?;

    let setup = connection.transaction_with_behavior(TransactionBehavior::Immediate)?;
    let number = |sql| setup.query_row(sql, [], |row| row.get::<_, i32>(0));
    let tables = number("SELECT count(*) FROM sqlite_schema")?;
    match (number("PRAGMA application_id")?, number("PRAGMA user_version")?) {
        (APPLICATION, VERSION) => (),
        (APPLICATION, other) => return Err(Failure::Newer(other)),
        (0, 0) if tables == 0 => setup.execute_batch(&format!(
            "PRAGMA application_id = {APPLICATION};
             PRAGMA user_version = {VERSION};
             CREATE TABLE answers (key BLOB PRIMARY KEY, question TEXT NOT NULL, answer BLOB NOT NULL);"
        ))?,
        _ => return Err(Failure::Foreign),
    }
    setup.execute_batch(
        "CREATE TABLE IF NOT EXISTS memos (key TEXT PRIMARY KEY, memo BLOB NOT NULL)",
    )?;
    setup.commit()?;

    // A write-ahead log survives a kill without a sync for each answer. The switch does not wait
    // for another run's lock, and the cache works without it, so a refusal is no error.
    if let Err(error) = connection.pragma_update(None, "journal_mode", "WAL") {
        tracing::debug!(%error, "the cache keeps its journal mode");
    }
    connection.pragma_update(None, "synchronous", "NORMAL")?;
    Ok(connection)
}
