//! What can go wrong between a role and its servers.

use std::fmt;

use crate::RunId;

/// A result whose error is a [`FleetError`], unless another is named.
pub type Result<T, E = FleetError> = std::result::Result<T, E>;

/// One of the three services that a fleet depends on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Server {
    /// RabbitMQ, which holds the queues.
    Broker,
    /// Redis, which holds the cache and the state of live runs.
    Redis,
    /// The folder or S3 bucket that keeps runs, the catalogue and deep answers.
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

/// Why a request to the broker, Redis or the store failed.
#[derive(Debug, thiserror::Error)]
pub enum FleetError {
    /// A setting has a value that cannot be used, or lacks one.
    #[error("bad setting `{key}`: {cause}")]
    Setting {
        /// The setting's full name, such as `fleet.broker`.
        key: &'static str,
        /// What is wrong with it.
        cause: String,
    },
    /// A server could not be reached or refused a request, and is not waited for any longer.
    #[error("cannot use {server} at {place}: {cause}")]
    Unavailable {
        /// Which server it is.
        server: Server,
        /// Its URL or folder, with any password hidden.
        place: String,
        /// Why the last attempt failed.
        cause: String,
    },
    /// Data is missing, malformed or of a newer format. Trying again does not help.
    #[error("cannot read {what}: {cause}")]
    Damaged {
        /// The data, in words or by its path.
        what: String,
        /// What is wrong with it.
        cause: String,
    },
    /// The store has no run with this id.
    #[error("there is no run {0} in the store")]
    NoRun(RunId),
    /// Redis does not have this run, although the store does not say that it has ended.
    #[error("Redis has lost the run {0}. Submit it again with the same id to start it afresh")]
    Lost(RunId),
    /// The latest run was asked for, and none has been published.
    #[error("no run has been published yet")]
    NothingPublished,
    /// The run is not in a state that allows the command.
    #[error("the run {0} {1}")]
    Conflict(RunId, String),
}

impl FleetError {
    /// Makes a [`FleetError::Damaged`] from anything that can be displayed.
    pub fn damaged(what: impl fmt::Display, cause: impl fmt::Display) -> FleetError {
        FleetError::Damaged { what: what.to_string(), cause: cause.to_string() }
    }
}
