//! Runs [tasks](plytale_story::task) on this machine or on the fleet.
//!
//! A program makes one [`Runner`] and keeps it. On one machine it owns the engines, which start
//! with the first run and serve every later one. Runs may overlap, and those in the `users` lane go first.
//!
//! ```
//! use plytale_chess::{Label, Line, Position};
//! use plytale_runner::Runner;
//! use plytale_settings::Config;
//! use plytale_story::{Game, task::Judge};
//!
//! # #[tokio::main(flavor = "current_thread")]
//! # async fn main() -> anyhow::Result<()> {
//! # let folder = tempfile::tempdir()?;
//! # let cache = Some(folder.path().join("cache.sqlite"));
//! let runner = Runner::here(Config { profile: "quick".to_owned(), cache, ..Config::default() });
//!
//! let moves = Line::read(Position::default(), "f3 e5 g4 Qh4#")?;
//! let game = Game { tags: Default::default(), moves };
//! let judgement = runner.one(Judge { id: "fool's mate".to_owned(), game }).await?;
//!
//! assert_eq!(judgement.moves[2].label, Some(Label::Blunder));
//! # Ok(())
//! # }
//! ```

mod engines;
mod erase;
mod feed;
pub mod fleet;
pub mod here;
mod plan;
mod runner;
mod teller;

pub use erase::erase;
pub use feed::Feed;
pub use plan::{Observer, Plan};
pub use runner::{NothingToRun, Runner};
pub use teller::Teller;
