//! What the three roles share: messages and settings; on one machine the cache file; on a fleet the
//! broker, the live state in Redis, and the store.

pub mod broker;
pub mod cache;
pub mod config;
pub mod memo;
pub mod message;
pub mod pulse;
pub mod run;
pub mod state;
pub mod store;
pub mod telemetry;

mod error;
mod names;
mod retry;
mod servers;
mod stop;
mod trouble;

pub use error::{FleetError, Result, Server};
pub use names::{BadName, ItemRef, Lane, Queue, RunId};
pub use retry::Patience;
pub use servers::Servers;
pub use stop::Stop;
