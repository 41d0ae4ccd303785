//! The fleet's long-running roles: `plytale worker` and `plytale aggregator`.

use plytale_engine::discover;
use plytale_fleet::{Patience, Servers, run::Fleet};
use plytale_runner::fleet::identify;
use plytale_settings::Config;

use crate::{
    args::Worker,
    exit::{Exit, Usage},
    service::until_stopped,
};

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
        let engine = identify(&config).await.ok();
        Ok(plytale_aggregator::fleet::serve(&fleet, engine, stop).await?)
    })
    .await
}
