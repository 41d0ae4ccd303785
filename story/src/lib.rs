//! From a game to its story. This crate is pure: it starts no engine and reads no file.
//!
//! Start at [`task`], which has the jobs that can be run, and at [`mod@format`], which has what they make.
//!
//! A story is made in stages, and no stage calls back into a later one:
//!
//! | Module | What it does |
//! |---|---|
//! | `search` | Looks searches up among the engine's answers, and notes the missing ones |
//! | [`judge`] | Scores and labels each move |
//! | `lines` | Reads the engine's lines, proves gains, and probes for threats |
//! | `reason` | Weighs the candidate reasons for a mistake, and picks one |
//! | `scene` | Turns the reason into typed [claims](claim) |
//! | [`audit`] | Checks each claim on the board |
//! | [`words`] | Renders the claims as sentences |

// What the stages take and make.
pub mod claim;
pub mod format;
mod game;
mod item;
pub mod marks;
mod player;
mod settings;
pub mod tags;

// The stages.
pub mod audit;
pub mod judge;
mod lines;
mod reason;
mod scene;
mod search;
pub mod words;

// What is built from them.
pub mod diagnosis;
pub mod diff;
mod moment;
mod overview;
pub mod puzzle;
pub mod recheck;
pub mod stats;
pub mod task;

#[allow(missing_docs)]
mod released;

pub use game::{Damage, Game};
pub use item::{Earlier, Item, Named, StoredItem, StoredMoment};
pub use player::{NoName, PlayerName};
#[doc(hidden)]
pub use released::{Needs, Telling, tell};
pub use search::Stage;
pub use settings::{Profile, Rules, Settings, Work};

/// A digest of the story logic's source. Two builds that share it tell the same stories.
pub const LOGIC: &str = env!("STORY_LOGIC");
