//! An aggregator on a fleet. What it remembers only saves time, so any number can run and any can die.

mod cache;
mod fetch;
mod held;
mod items;
mod older_workers;
mod sweep;

use std::{convert::Infallible, time::Duration};

pub use fetch::{deposit, fetch};
use futures_util::future::try_join_all;
use items::Rounds;
use plytale_chess::EngineId;
use plytale_fleet::{
    Lane, Queue, Result, Stop, broker::Inbox, pulse, run::Fleet, state::Role, store::Store,
};
use plytale_telemetry::METRICS;

/// Items in hand at once. Most of an item's time here is spent waiting for the servers.
const CHANNELS: usize = 4;

/// Tells items until it is told to stop. It keeps the queues of `engine` declared, as it does
/// those of every engine that a worker has had.
pub async fn serve(fleet: &Fleet, engine: Option<EngineId>, stop: &Stop) -> Result<()> {
    let rounds = Rounds::new(fleet);
    let channels = (0..CHANNELS).map(async |_| {
        let inbox = Inbox::new(&fleet.servers.broker, Lane::BOTH.map(Queue::Answered).into());
        inbox.serve(stop, async |_, message| rounds.handle(message).await).await
    });
    let role = Role::Aggregator { id: Role::fresh_id() };
    let pause = Duration::from_secs(fleet.servers.settings.sweep_seconds.get().into());
    tracing::info!("the aggregator has started");
    tokio::select! {
        served = try_join_all(channels) => served.map(drop),
        never = pulse::watched("the sweep", sweep::forever(fleet, engine)) => match never {},
        never = fleet.servers.broker.replace_leaderless_queues(pause) => match never {},
        never = watch_publications(&fleet.store, pause) => match never {},
        never = fleet.servers.state.stay_present(&role) => match never {},
    }
}

/// Keeps the metrics that the alerts about nights rest on.
pub async fn watch_publications(store: &Store, pause: Duration) -> Infallible {
    let look = async || -> Result<()> {
        let submitted = match store.latest().await? {
            Some(latest) => Some(store.manifest(&latest.run).await?.submitted),
            None => None,
        };
        let age = submitted.map(|time| chrono::Utc::now().timestamp() - time);
        METRICS.set_published(age, store.has_held_back().await?);
        Ok(())
    };
    loop {
        if let Err(error) = look().await {
            tracing::error!(%error, "cannot look at the latest run");
        }
        tokio::time::sleep(pause).await;
    }
}
