//! The cache on one machine, and the form in which any cache keeps a told story.

mod file;
mod memo;

pub use file::{CacheError, SqliteCache};
pub use memo::Memo;
