//! Redis: the cache, and the live state of runs. Every change is one script, and so is atomic.

mod items;
mod jobs;
mod keys;
mod presence;
mod runs;
mod shelf;

use std::time::Duration;

pub use items::{Ask, Finish, Opened};
pub use jobs::{Claim, Settlement};
use keys::Keys;
pub use presence::{Presence, Role};
use redis::{
    Client, Cmd, FromRedisValue, RedisError, ScriptInvocation,
    aio::{ConnectionManager, ConnectionManagerConfig},
};
pub use runs::{Admission, Snapshot};
pub use shelf::Shelf;

use crate::{
    FleetError, Patience, Queue, Result, Server,
    config::FleetSettings,
    retry::{Failure, Retry},
};

/// A time on Redis's clock.
pub type Millis = u64;

const TIMEOUT: Duration = Duration::from_secs(20);
/// How many waiters or lost messages one script deals with.
const BATCH: usize = 500;

macro_rules! script {
    ($name:literal) => {{
        static SCRIPT: std::sync::LazyLock<redis::Script> = std::sync::LazyLock::new(|| {
            let own = include_str!(concat!("scripts/", $name, ".lua"));
            redis::Script::new(&[include_str!("scripts/prelude.lua"), own].concat())
        });
        SCRIPT.prepare_invoke()
    }};
}
use script;

pub struct State {
    connection: ConnectionManager,
    retry: Retry,
    keys: Keys,
    settings: FleetSettings,
}

impl From<RedisError> for Failure {
    fn from(error: RedisError) -> Failure {
        // Anything else passes with a restart, a failover or freed memory.
        match error.code() {
            Some("ERR" | "WRONGTYPE") if !error.to_string().contains("OOM") => {
                Failure::Final(error.to_string())
            }
            _ => Failure::Passing(error.to_string()),
        }
    }
}

impl State {
    pub(crate) fn new(settings: &FleetSettings, patience: Patience) -> Result<State> {
        let options = ConnectionManagerConfig::new()
            .set_response_timeout(Some(TIMEOUT))
            .set_connection_timeout(Some(TIMEOUT))
            .set_number_of_retries(0);
        let connection = Client::open(settings.redis.reveal())
            .and_then(|client| ConnectionManager::new_lazy_with_config(client, options))
            .map_err(|_| FleetError::Setting {
                key: "fleet.redis",
                cause: "it is not a redis:// or rediss:// URL".to_owned(),
            })?;
        Ok(State {
            connection,
            retry: Retry::new(Server::Redis, &settings.redis, patience),
            keys: Keys::new(&settings.namespace),
            settings: settings.clone(),
        })
    }

    pub async fn is_reachable(&self) -> bool {
        redis::cmd("PING").exec_async(&mut self.connection.clone()).await.is_ok()
    }

    /// Whether Redis is set to evict keys that have no lifetime, as a run's have not.
    pub async fn evicts_live_state(&self) -> Result<bool> {
        let memory: String = self.command(redis::cmd("INFO").arg("memory")).await?;
        Ok(memory.contains("maxmemory_policy:allkeys"))
    }

    /// The messages that a queue has lost. They count as sent again at the time returned.
    pub async fn overdue(&self, queue: &Queue, is_empty: bool) -> Result<(Millis, Vec<String>)> {
        let mut call = script!("overdue");
        call.key(self.keys.sent(queue)).key(self.keys.marks());
        self.invoke(call.arg((self.keys.queue(queue), is_empty, self.lease(), BATCH))).await
    }

    fn lease(&self) -> Millis {
        Millis::from(self.settings.lease_seconds.get()) * 1000
    }

    async fn invoke<T: FromRedisValue>(&self, call: &ScriptInvocation<'_>) -> Result<T> {
        self.retry
            .run(|| async { Ok(call.invoke_async(&mut self.connection.clone()).await?) })
            .await
    }

    async fn command<T: FromRedisValue>(&self, command: &Cmd) -> Result<T> {
        self.retry
            .run(|| async { Ok(command.query_async(&mut self.connection.clone()).await?) })
            .await
    }
}

fn to_json(value: &impl serde::Serialize) -> String {
    serde_json::to_string(value).expect("every key is text or a number")
}

fn from_json<T: serde::de::DeserializeOwned>(what: &str, json: &[u8]) -> Result<T> {
    serde_json::from_slice(json)
        .map_err(|error| FleetError::damaged(format!("{what} in Redis"), error))
}
