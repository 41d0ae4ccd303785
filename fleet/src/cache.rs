//! Answers kept in a SQLite file. The cache only saves work: an entry that is damaged is a miss.

use std::{
    path::{Path, PathBuf},
    time::Duration,
};

use plytale_chess::{Answer, Question};
use rusqlite::{Connection, OptionalExtension, TransactionBehavior};

/// SQLite's `user_version`.
const VERSION: i32 = 1;
/// SQLite's `application_id`: "PlyT".
const APPLICATION: i32 = 0x506C_7954;
/// How long to wait for another run that is writing to the same file.
const BUSY_TIMEOUT: Duration = Duration::from_secs(30);

#[derive(Debug, thiserror::Error)]
#[error("cannot use the cache {}: {cause}", path.display())]
pub struct CacheError {
    path: PathBuf,
    cause: Cause,
}

#[derive(Debug, thiserror::Error)]
enum Cause {
    #[error(transparent)]
    Sqlite(#[from] rusqlite::Error),
    #[error(transparent)]
    Io(#[from] std::io::Error),

    #[error("it is another program's database")]
    Foreign,
    #[error("it has version {0}, from a newer Plytale")]
    Newer(i32),
}

pub struct SqliteCache {
    connection: Connection,
    path: PathBuf,
}

impl SqliteCache {
    /// Opens a cache, or makes it. A file that is something else is left as it is.
    pub fn open(path: &Path) -> Result<SqliteCache, CacheError> {
        let connection = connect(path).map_err(|cause| CacheError { path: path.into(), cause })?;
        Ok(SqliteCache { connection, path: path.into() })
    }

    pub fn get(&self, question: &Question) -> Result<Option<Answer>, CacheError> {
        let stored = self.with(|connection| {
            let sql = "SELECT CAST(answer AS BLOB) FROM answers WHERE key = ?";
            let mut select = connection.prepare_cached(sql)?;
            Ok(select
                .query_row([question.key().as_bytes()], |row| row.get::<_, Vec<u8>>(0))
                .optional()?)
        })?;
        let answer = stored.and_then(|json| Answer::from_bytes(&json));
        Ok(answer.filter(|answer| answer.fits(question).is_ok()))
    }

    pub fn put(&self, question: &Question, answer: &Answer) -> Result<(), CacheError> {
        self.with(|connection| {
            let mut insert = connection.prepare_cached("REPLACE INTO answers VALUES (?, ?, ?)")?;
            insert.execute((question.key().as_bytes(), question.to_string(), answer.to_bytes()))?;
            Ok(())
        })
    }

    fn with<T>(
        &self,
        action: impl FnOnce(&Connection) -> Result<T, Cause>,
    ) -> Result<T, CacheError> {
        action(&self.connection).map_err(|cause| CacheError { path: self.path.clone(), cause })
    }
}

fn connect(path: &Path) -> Result<Connection, Cause> {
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
        (APPLICATION, other) => return Err(Cause::Newer(other)),
        (0, 0) if tables == 0 => setup.execute_batch(&format!(
            "PRAGMA application_id = {APPLICATION};
             PRAGMA user_version = {VERSION};
             CREATE TABLE answers (key BLOB PRIMARY KEY, question TEXT NOT NULL, answer BLOB NOT NULL);"
        ))?,
        _ => return Err(Cause::Foreign),
    }
    setup.commit()?;

    // A write-ahead log survives a kill without a sync for each answer. The switch does not wait
    // for another run's lock, and the cache works without it, so a refusal is no error.
    if let Err(error) = connection.pragma_update(None, "journal_mode", "WAL") {
        tracing::debug!(%error, "the cache keeps its journal mode");
    }
    connection.pragma_update(None, "synchronous", "NORMAL")?;
    Ok(connection)
}
