//! Answers questions with Stockfish, with Maia's networks or with the tablebases. It needs no server.
//!
//! ```
//! use std::num::NonZeroU8;
//!
//! use plytale_chess::{Limits, Position, Question, Score};
//! use plytale_engine::{Searcher, discover};
//!
//! # #[tokio::main(flavor = "current_thread")]
//! # async fn main() -> Result<(), Box<dyn std::error::Error>> {
//! let mut searcher = Searcher::new(&discover(None)?, Default::default());
//! let engine = searcher.identify().await?;
//!
//! let position: Position = "6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1".parse()?;
//! let depth = NonZeroU8::try_from(5)?;
//! let limits = Limits { hash_mb: 16, depth, node_cap: 100_000, multipv: NonZeroU8::MIN };
//! let question = Question::new(&engine, limits, &position, &[]).ok_or("the game is over")?;
//!
//! let answer = searcher.answer(&question).await?;
//! assert_eq!(answer.variations[0].score, Score::Mates(1));
//! # Ok(())
//! # }
//! ```

pub mod maia;
pub mod tables;
pub mod uci;

mod discover;
mod process;
mod searcher;
mod stockfish;

pub use discover::{NoEngine, discover};
pub use process::Process;
pub use searcher::{GaveUp, Searcher};
pub use stockfish::Fault;
