//! Plytale's settings: the defaults, then `plytale.toml`, then `PLYTALE_*` variables.
//!
//! ```
//! use plytale_settings::Config;
//!
//! let variables = [("PLYTALE_PROFILE".to_owned(), "quick".to_owned())];
//! let config = Config::layered("plytale.toml".as_ref(), variables)?;
//! assert_eq!(config.chosen_profile()?.scan_depth.get(), 10);
//! # Ok::<(), plytale_settings::ConfigError>(())
//! ```

mod config;
mod error;
mod lane;
mod maia;
mod paths;
mod secret;
mod sections;
mod syzygy;

pub use error::ConfigError;
pub use lane::{BadName, Lane};
pub use maia::networks_in;
pub use paths::{user_folder, with_home};
pub use secret::Secret;
pub use sections::{ApiSettings, Driver, FleetSettings, Sites, TelemetrySettings};
pub use syzygy::table_men_in;

pub use self::config::{Config, FILE};
