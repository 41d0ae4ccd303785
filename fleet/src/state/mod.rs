//! Redis: the cache, and the live state of runs. Every change is one script, and so is atomic.

mod erase;
mod items;
mod jobs;
mod keys;
mod link;
mod presence;
mod previews;
mod runs;
mod told;
mod turns;
mod waits;

pub use items::{Ask, Finish, Opened};
pub use jobs::{JobClaim, Settlement};
use keys::Keys;
use link::Link;
use plytale_settings::FleetSettings;
pub use presence::{Presence, Role};
use redis::{Cmd, FromRedisValue, ScriptInvocation};
pub use runs::{Admission, Snapshot};
pub use told::Prefetched;
pub(crate) use waits::Wait;

pub use crate::names::Millis;
#[doc(hidden)]
pub use crate::released::state::*;
use crate::{
    FleetError, Patience, Queue, Result, Server,
    retry::{Failure, Retry},
};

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

/// A client of Redis, which holds the cache and the state of live runs.
pub struct State {
    link: Link,
    retry: Retry,
    keys: Keys,
    settings: FleetSettings,
}

impl State {
    pub(crate) fn new(settings: &FleetSettings, patience: Patience) -> Result<State> {
        let place = settings.sentinels.as_ref().unwrap_or(&settings.redis);
        Ok(State {
            link: Link::new(settings)?,
            retry: Retry::new(Server::Redis, place, patience),
            keys: Keys::new(&settings.namespace),
            settings: settings.clone(),
        })
    }

    /// Whether Redis answers a ping, in one attempt.
    pub async fn is_reachable(&self) -> bool {
        self.attempt::<()>(&redis::cmd("PING")).await.is_ok()
    }

    /// Why Redis takes no writes, if it does not.
    pub(crate) async fn refusal(&self) -> Option<String> {
        // Nothing has this key, so the write is checked like any other and changes nothing.
        match self.attempt::<()>(redis::cmd("SET").arg(self.keys.unused()).arg("").arg("XX")).await
        {
            Ok(()) => None,
            Err(Failure::Passing(cause) | Failure::Final(cause)) => {
                Some(self.retry.error(&cause).to_string())
            }
        }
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
        let attempt =
            || self.link.ask(|mut redis| async move { call.invoke_async(&mut redis).await });
        self.retry.run(attempt).await
    }

    async fn command<T: FromRedisValue>(&self, command: &Cmd) -> Result<T> {
        self.retry.run(|| self.attempt(command)).await
    }

    async fn attempt<T: FromRedisValue>(&self, command: &Cmd) -> Result<T, Failure> {
        self.link.ask(|mut redis| async move { command.query_async(&mut redis).await }).await
    }
}

fn to_json(value: &impl serde::Serialize) -> String {
    serde_json::to_string(value).expect("every key is text or a number")
}

fn from_json<T: serde::de::DeserializeOwned>(what: &str, json: &[u8]) -> Result<T> {
    serde_json::from_slice(json)
        .map_err(|error| FleetError::damaged(format!("{what} in Redis"), error))
}
