//! The fleet's servers: the [`broker`], the live [`state`] in Redis, and the [`store`].
//!
//! [`run::Fleet`] holds all three, and knows what a run's status is.

pub mod broker;
pub mod message;
pub mod probes;
pub mod pulse;
pub mod run;
pub mod state;
pub mod store;

mod bundle;
mod error;
mod names;
#[allow(missing_docs)]
mod released;
mod retry;
mod servers;
mod stop;
mod trouble;

pub use bundle::Bundle;
pub use error::{FleetError, Result, Server};
pub use names::{BadName, Haste, ItemRef, Lane, Queue, RunId};
#[doc(hidden)]
pub use released::{cache, config, memo, telemetry};
pub use retry::Patience;
pub use servers::Servers;
pub use stop::Stop;
