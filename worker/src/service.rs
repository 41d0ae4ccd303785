//! A worker on a fleet: it checks its engine, reports for duty, and gives each engine a channel.

use std::{num::NonZeroU8, path::Path, time::Instant};

use futures_util::{TryStreamExt, stream::FuturesUnordered};
use plytale_chess::{EngineId, Limits, Position, Question};
use plytale_engine::{GaveUp, Searcher};
use plytale_fleet::{FleetError, Haste, Lane, Queue, Servers, Stop, broker::Inbox, state::Role};
use plytale_settings::{Config, ConfigError};
use plytale_telemetry::METRICS;

use crate::jobs::Seat;

/// Why a worker could not start, or had to stop.
#[derive(Debug, thiserror::Error)]
pub enum WorkerError {
    /// Redis or the broker cannot be used.
    #[error(transparent)]
    Fleet(#[from] FleetError),
    /// A setting is bad, as when Maia's weights or the tablebases cannot be opened.
    #[error(transparent)]
    Setting(#[from] ConfigError),
    /// The engine did not start, or failed the first search, which measures its speed.
    #[error(transparent)]
    Engine(#[from] GaveUp),
    /// The engine no longer starts, or has been replaced by another version. The text says which.
    #[error("this worker's engine is broken: {0}")]
    Broken(String),
    /// One search of the worker's own profile could outlast the broker's wait for an ack.
    #[error(
        "a search of the profile {profile} can take {seconds} s here, and the broker waits for {timeout} s: \
         raise its consumer_timeout and the setting `fleet.consumer_timeout_seconds`"
    )]
    TooSlow {
        /// The name of the profile.
        profile: String,
        /// How long a search would take to reach the profile's node cap, at the measured speed.
        seconds: u64,
        /// The setting `fleet.consumer_timeout_seconds`.
        timeout: u32,
    },
}

/// Answers jobs until it is told to stop.
pub async fn serve(
    servers: &Servers,
    path: &Path,
    config: &Config,
    lanes: &[Lane],
    stop: &Stop,
) -> Result<(), WorkerError> {
    let mut first =
        Searcher::configured(path, config)?.counting_faults(|| _ = METRICS.engine_restarts.inc());
    let engine = first.identify().await?;
    let speed = nodes_per_second(&mut first, &engine).await?;
    check_speed(speed, config)?;

    let lanes: Vec<Lane> = Lane::BOTH.into_iter().filter(|lane| lanes.contains(lane)).collect();
    let ahead = Haste::BOTH.into_iter().filter(|_| lanes.contains(&Lane::Users));
    let ahead = ahead.map(|haste| Queue::Ahead(haste, engine.clone()));
    let queues =
        Vec::from_iter(ahead.chain(lanes.iter().map(|lane| Queue::Jobs(*lane, engine.clone()))));
    let engines = config.engine_count().get();
    let names: Vec<String> = queues.iter().map(|queue| servers.broker.queue_name(queue)).collect();
    tracing::info!(%engine, engines, nodes_per_second = speed, queues = names.join(" "), "the worker has started");

    let others: Vec<Searcher> = (1..engines).map(|_| first.another()).collect();
    let seats = std::iter::once(first).chain(others).map(async |searcher| {
        let (mut seat, inbox) =
            (Seat::new(servers, stop, searcher), Inbox::new(&servers.broker, queues.clone()));
        inbox.serve(stop, async |queue, message| seat.handle(queue, message).await).await?;
        Ok::<_, FleetError>(seat.broken)
    });
    let role = Role::Worker { id: Role::fresh_id(), engine: engine.clone(), engines, lanes };
    let broken = tokio::select! {
        // Unlike a join, this polls only the seat whose engine has spoken.
        broken = FuturesUnordered::from_iter(seats).try_collect::<Vec<_>>() => broken?,
        never = servers.state.stay_present(&role) => match never {},
    };
    broken.into_iter().flatten().next().map_or(Ok(()), |why| Err(WorkerError::Broken(why)))
}

async fn nodes_per_second(searcher: &mut Searcher, engine: &EngineId) -> Result<u64, GaveUp> {
    let limits = Limits {
        hash_mb: 16,
        depth: NonZeroU8::MIN.saturating_add(99),
        node_cap: 100_000,
        multipv: NonZeroU8::MIN,
    };
    let question =
        Question::new(engine, limits, &Position::default(), &[]).expect("White has moves");
    let started = Instant::now();
    let nodes = searcher.answer(&question).await?.nodes;
    Ok((nodes as f64 / started.elapsed().as_secs_f64()).max(1.0) as u64)
}

/// The worker's own profile must fit. Another that does not is only slower than it could be.
fn check_speed(speed: u64, config: &Config) -> Result<(), WorkerError> {
    let timeout = config.fleet.consumer_timeout_seconds.get();
    for (name, profile) in &config.profiles {
        let seconds = profile.node_cap / speed;
        let error = WorkerError::TooSlow { profile: name.clone(), seconds, timeout };
        match seconds > timeout.into() {
            true if *name == config.profile => return Err(error),
            true => tracing::warn!("{error}"),
            false => (),
        }
    }
    Ok(())
}
