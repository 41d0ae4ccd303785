//! An aggregator on a fleet. It keeps nothing of its own, so any number can run and any can die.

mod cache;
mod fetch;
mod items;
mod sweep;

use std::time::Duration;

pub use fetch::{deposit, fetch};
use futures_util::future::try_join_all;
use items::Rounds;
use plytale_chess::EngineId;
use plytale_fleet::{Lane, Queue, Result, Stop, broker::Inbox, pulse, run::Fleet, state::Role};

/// Items in hand at once. Most of an item's time here is spent waiting for the servers.
const CHANNELS: usize = 4;

/// Tells items until it is told to stop. It keeps the queues of `engine` declared, as it does
/// those of every engine that a worker has had.
pub async fn serve(fleet: &Fleet, engine: Option<EngineId>, stop: &Stop) -> Result<()> {
    let channels = (0..CHANNELS).map(async |_| {
        let (mut rounds, queues) = (Rounds::new(fleet), Lane::BOTH.map(Queue::Answered));
        let inbox = Inbox::new(&fleet.servers.broker, queues.into());
        inbox.serve(stop, async |_, message| rounds.handle(message).await).await
    });
    let role = Role::Aggregator { id: Role::fresh_id() };
    let pause = Duration::from_secs(fleet.servers.settings.sweep_seconds.get().into());
    tracing::info!("the aggregator has started");
    tokio::select! {
        served = try_join_all(channels) => served.map(drop),
        never = pulse::watched("the sweep", sweep::forever(fleet, engine)) => match never {},
        never = fleet.servers.broker.replace_leaderless_queues(pause) => match never {},
        never = fleet.servers.state.stay_present(&role) => match never {},
    }
}
