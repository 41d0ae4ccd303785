//! A neural network that composes chess puzzles. It does no input or output, and no search.
//!
//! [`Training`] teaches a [`Generator`] from a [`Corpus`] of puzzles. [`Tuning`] then moves it
//! towards those of its own samples that the caller's engine likes best.
//!
//! ```
//! use plytale_generator::Generator;
//!
//! let samples = Generator::built_in()?.sample(1, 0..3, None)?;
//! for position in samples.iter().flatten() {
//!     println!("{}", position.fen());
//! }
//! # Ok::<(), plytale_generator::Error>(())
//! ```

mod batch;
mod cores;
mod corpus;
mod error;
mod example;
mod file;
mod generator;
mod grammar;
mod idea;
mod ideal;
mod learner;
mod network;
mod planes;
mod reward;
mod sampling;
mod training;
mod tuning;

pub use corpus::{Corpus, Source};
pub use error::{Error, Result};
pub use generator::Generator;
pub use idea::few_of_each_idea;
pub use network::Shape;
pub use reward::{UNLIKE, finalists, finds, unlike_each_other};
pub use training::{Recipe, Training};
pub use tuning::{Course, Tuning};
