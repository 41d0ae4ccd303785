//! What the three roles share: the messages between them, the cache and the settings.

pub mod cache;
pub mod config;
pub mod message;
