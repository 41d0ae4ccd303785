//! The fleet's long-running roles: `plytale worker` and `plytale aggregator`.

use std::time::Duration;

use anyhow::Context;
use plytale_fleet::{Patience, Servers, Stop, config::Config, run::Fleet, telemetry::serve_probes};
use plytale_worker::discover;
use tokio::time::{sleep, timeout};

use crate::{
    args::Worker,
    exit::{Exit, StopSignals, Usage},
    runner::here::identify,
};

/// How long handing back may take. After that the closing connection does it.
const HAND_BACK: Duration = Duration::from_secs(3);

pub async fn worker(args: Worker, config: Config) -> anyhow::Result<Exit> {
    let config = Config {
        engine: args.engine.or(config.engine),
        maia: args.maia.or(config.maia),
        syzygy: args.syzygy.or(config.syzygy),
        engines: args.engines.or(config.engines),
        ..config
    };
    config.chosen_profile().map_err(Usage::new)?;
    let (engine, servers) =
        (discover(config.engine.as_deref())?, Servers::new(&config.fleet, Patience::Endless)?);
    until_stopped(Some(servers.clone()), &config, async |stop| {
        Ok(plytale_worker::serve(&servers, &engine, &config, &args.lanes, stop).await?)
    })
    .await
}

pub async fn aggregator(config: Config) -> anyhow::Result<Exit> {
    let fleet = Fleet::new(&config.fleet, Patience::Endless)?;
    until_stopped(Some(fleet.servers.clone()), &config, async |stop| {
        // An autoscaler must find the queues before the first worker has ever run.
        let engine = identify(&config).await.ok().map(|(engine, _)| engine);
        Ok(plytale_aggregator::fleet::serve(&fleet, engine, stop).await?)
    })
    .await
}

/// The first signal drains, for a set time. A second one, or the end of that time, hands back.
pub async fn until_stopped(
    servers: Option<Servers>,
    config: &Config,
    role: impl AsyncFnOnce(&Stop) -> anyhow::Result<()>,
) -> anyhow::Result<Exit> {
    let (stop, mut signals) = (Stop::default(), StopSignals::listen()?);
    let probes = serve_probes(config.telemetry.listen, servers, stop.clone());
    probes.await.context("cannot listen on `telemetry.listen`")?;
    let stopping = async {
        stop.drain.run_until_cancelled(signals.next()).await;
        tracing::info!(seconds = config.fleet.drain_seconds, "draining");
        stop.drain.cancel();
        let _ =
            timeout(Duration::from_secs(config.fleet.drain_seconds.into()), signals.next()).await;
        stop.now.cancel();
        sleep(HAND_BACK).await;
    };
    tokio::select! {
        ended = role(&stop) => ended?,
        () = stopping => (),
    }
    tracing::info!("stopped");
    Ok(Exit::Done)
}
