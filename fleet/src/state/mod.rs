//! Redis: the cache, and the live state of runs. Every change is one script, and so is atomic.

mod answers;
mod connection;
mod erase;
mod items;
mod jobs;
mod keys;
mod link;
mod presence;
mod previews;
mod runs;
mod shards;
mod told;
mod turns;
mod waits;

pub(crate) use answers::pack;
use futures_util::future::try_join_all;
pub use items::{Ask, Finish, Gathered, Opened, Workload};
pub(crate) use jobs::Outcome;
pub use jobs::{JobClaim, Settlement};
use keys::Keys;
use link::Link;
use plytale_settings::FleetSettings;
use presence::RecentStaff;
pub use presence::{Presence, Role};
use redis::{Cmd, FromRedisValue, Pipeline, ScriptInvocation};
pub use runs::{Admission, Snapshot};
use shards::Shards;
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
    shards: Shards,
    staff: RecentStaff,
    settings: FleetSettings,
}

impl State {
    pub(crate) fn new(settings: &FleetSettings, patience: Patience) -> Result<State> {
        let place = settings.sentinels.as_ref().unwrap_or(&settings.redis);
        Ok(State {
            link: Link::new(settings)?,
            retry: Retry::new(Server::Redis, place, patience),
            shards: Shards::new(settings),
            staff: RecentStaff::default(),
            settings: settings.clone(),
        })
    }

    /// Whether Redis answers a ping, in one attempt.
    pub async fn is_reachable(&self) -> bool {
        self.attempt::<()>(&redis::cmd("PING")).await.is_ok()
    }

    /// Why Redis takes no writes, if it does not.
    pub(crate) async fn refusal(&self) -> Option<String> {
        for keys in self.shards.all() {
            // Nothing has this key, so the write is checked like any other and changes nothing.
            if let Err(Failure::Passing(cause) | Failure::Final(cause)) =
                self.attempt::<()>(redis::cmd("SET").arg((keys.unused(), "", "XX"))).await
            {
                return Some(self.retry.error(&cause).to_string());
            }
        }
        None
    }

    /// Whether Redis is set to evict keys that have no lifetime, as a run's have not.
    pub async fn evicts_live_state(&self) -> Result<bool> {
        let asking = async |keys| self.on_server(keys, redis::cmd("INFO").arg("memory")).await;
        let memories: Vec<String> = try_join_all(self.shards.all().iter().map(asking)).await?;
        Ok(memories.iter().any(|memory| memory.contains("maxmemory_policy:allkeys")))
    }

    /// The messages that a queue has lost. They count as sent again at the time returned.
    pub async fn overdue(&self, queue: &Queue, is_empty: bool) -> Result<(Millis, Vec<String>)> {
        let (mut earliest, mut all) = (Millis::MAX, Vec::new());
        for keys in self.shards.all() {
            let mut call = script!("overdue");
            call.key((keys.sent(queue), keys.marks()));
            call.arg((keys.queue(queue), is_empty, self.lease(), BATCH));
            let (at, lost): (Millis, Vec<String>) = self.invoke(&call).await?;
            earliest = earliest.min(at);
            all.extend(lost);
        }
        Ok((earliest, all))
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

    /// For a command that names no key.
    async fn on_server<T: FromRedisValue>(&self, shard: &Keys, command: &Cmd) -> Result<T> {
        let key = &shard.unused();
        let attempt = || self.link.ask(|mut redis| async move { redis.beside(key, command).await });
        self.retry.run(attempt).await
    }

    /// The commands' keys must all be of one shard.
    async fn pipeline(&self, commands: &Pipeline) -> Result<()> {
        let attempt =
            || self.link.ask(|mut redis| async move { commands.exec_async(&mut redis).await });
        self.retry.run(attempt).await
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
