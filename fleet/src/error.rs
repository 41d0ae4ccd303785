//! What can go wrong between a role and its servers.

use std::fmt;

use crate::RunId;

pub type Result<T, E = FleetError> = std::result::Result<T, E>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Server {
    Broker,
    Redis,
    Store,
}

impl fmt::Display for Server {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Server::Broker => "RabbitMQ",
            Server::Redis => "Redis",
            Server::Store => "the store",
        })
    }
}

#[derive(Debug, thiserror::Error)]
pub enum FleetError {
    #[error("bad setting `{key}`: {cause}")]
    Setting { key: &'static str, cause: String },
    #[error("cannot use {server} at {place}: {cause}")]
    Unavailable { server: Server, place: String, cause: String },
    #[error("cannot read {what}: {cause}")]
    Damaged { what: String, cause: String },
    #[error("there is no run {0} in the store")]
    NoRun(RunId),
    #[error("Redis has lost the run {0}. Submit it again with the same id to start it afresh")]
    Lost(RunId),
    #[error("no run has been published yet")]
    NothingPublished,
    /// The run is not in a state that allows the command.
    #[error("the run {0} {1}")]
    Conflict(RunId, String),
}

impl FleetError {
    pub fn damaged(what: impl fmt::Display, cause: impl fmt::Display) -> FleetError {
        FleetError::Damaged { what: what.to_string(), cause: cause.to_string() }
    }
}
