//! From a game to its story, as one pure function that asks for what it lacks: [`tell`].

pub mod audit;
pub mod claim;
pub mod format;
pub mod judge;
pub mod words;

mod item;
mod ladder;
mod line;
mod moment;
mod oracle;
mod purpose;
mod settings;
mod tell;

pub use item::{Game, Item, Named};
pub use settings::{Profile, Rules, Settings};
pub use tell::{Needs, Telling, tell};
