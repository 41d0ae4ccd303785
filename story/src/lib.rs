//! From a game to its story, as one pure function that asks for what it lacks: [`tell`].

pub mod audit;
pub mod claim;
pub mod diagnosis;
pub mod diff;
pub mod format;
pub mod judge;
pub mod puzzle;
pub mod recheck;
pub mod stats;
pub mod tags;
pub mod words;

mod contrast;
mod item;
mod ladder;
mod line;
mod moment;
mod oracle;
mod point;
mod purpose;
mod reason;
mod settings;
mod stage;
mod stored;
mod tell;
mod threat;

pub use item::{Earlier, Game, Item, Named};
pub use settings::{Profile, Rules, Settings, Work};
pub use stage::Stage;
pub use stored::{Damage, StoredItem, StoredMoment};
pub use tell::{Needs, Telling, tell};

/// A digest of the code behind [`tell`]. Two builds that share it tell the same stories.
pub const LOGIC: &str = env!("STORY_LOGIC");
