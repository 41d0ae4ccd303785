//! Discovers the concepts of a board game from data, and explains moves with them.
//!
//! A *concept* is an [`Expression`] that is true or false of a position, for the side to move.
//! A [`Discovery`] labels positions with an engine and keeps, as a [`Library`], the concepts that
//! are true more often when that side is winning. [`explain`] names those that set two moves apart,
//! and [`Episodes`] measures how well they do so. All of it knows a game only through [`Game`].
//!
//! ```
//! use plytale_concepts::{Expression, Game, Sides, games::Chess};
//!
//! let concept = Expression::parse("lead(pawns & advanced) >= 1", &Chess::vocabulary())?;
//! let position = Chess::read_position("4k3/8/8/4P3/8/8/8/4K3 w - - 0 1")?;
//!
//! assert!(concept.holds(&Chess::view(&position)));
//! assert_eq!(
//!     concept.description(Sides::of(Chess::turn(&position))),
//!     "White has more pawns in the enemy half than Black."
//! );
//! # anyhow::Ok(())
//! ```

mod analyst;
mod choice;
mod discovery;
mod episodes;
mod explanation;
mod game;
pub mod games;
mod language;
mod library;
mod measure;
mod page;
mod picture;
mod records;
mod squares;
mod stored;
mod view;
mod vocabulary;
mod walk;

pub use discovery::{Discovery, Endpoint, Proposer, Sample};
pub use episodes::Episodes;
pub use explanation::{Explanation, Reason, explain};
pub use game::{Care, Game, Ranked, Record, Search};
pub use language::{Expression, Marks, ParseError, Sides};
pub use library::{Concept, Library};
pub use measure::{Estimate, Row, measure};
pub use page::page;
pub use picture::Diagram;
pub use records::{Games, Part};
pub use squares::Squares;
pub use stored::Course;
pub use view::View;
pub use vocabulary::Vocabulary;
