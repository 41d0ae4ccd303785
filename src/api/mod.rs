//! `plytale serve`: an HTTP API for a site's own service.
//!
//! Handlers read the store and Redis themselves. A batch is handed to one loop, so that a client
//! which hangs up cannot leave it half submitted.

mod access;
mod batches;
mod connections;
mod erasures;
mod error;
mod events;
mod explain;
mod language;
mod openapi;
mod parameters;
mod routes;
mod runs;
mod state;
mod stories;
mod uploads;
mod webhook;

use std::{future::pending, sync::Arc, time::Duration};

use anyhow::Context;
use plytale_aggregator::fleet::watch_publications;
use plytale_fleet::Lane;
use plytale_runner::{Runner, Teller, fleet::connect};
use plytale_settings::Config;
use state::Api;
use tokio::{net::TcpListener, sync::Semaphore};
use webhook::Webhook;

use crate::{
    args::Serve,
    exit::{Exit, Usage},
    service::until_stopped,
};

pub async fn serve(args: Serve, config: Config) -> anyhow::Result<Exit> {
    let mut config = args.search.over(config);
    config.check_for_stories().map_err(Usage::new)?;
    let explaining = config.clone().for_explaining();
    explaining.chosen_profile().map_err(Usage::new)?;
    let address = args.listen.unwrap_or(config.api.listen);
    // A blank token guards nothing.
    config.api.token.take_if(|token| token.reveal().trim().is_empty());
    if !address.ip().is_loopback() && config.api.token.is_none() {
        return Err(Usage::new(format!(
            "{address} is not loopback, so the setting `api.token` is required"
        ))
        .into());
    }
    let webhook = Webhook::of(&config.api).map_err(Usage::new)?;
    // A client is better served by a quick 503 than by a long wait.
    config.fleet.patience_seconds = config.fleet.patience_seconds.min(5);
    let fleet = connect(&config)?;
    let runner = match args.fleet {
        true => Runner::on_fleet(fleet.clone(), config.clone()),
        false => Runner::here(config.clone()),
    };
    if !args.fleet {
        // This starts the engine, so that a broken one is named before any batch comes.
        runner.plan(Lane::Users, None).await?;
    }
    // The bounds on connections and on buffered bytes keep this short.
    let (batches, requests) = async_channel::unbounded();
    let (questions, asked) = async_channel::bounded(explain::AT_ONCE);
    let api = Arc::new(Api {
        teller: (!args.fleet).then(|| Teller::new(fleet.clone())),
        uploads: uploads::Uploads::new(&config.api),
        // A stream holds its connection, and other requests must still find one.
        streams: Semaphore::new(config.api.max_connections.get().div_ceil(2)).into(),
        erasures: Default::default(),
        upgraded: Default::default(),
        stopping: Default::default(),
        fleet,
        config,
        batches,
        questions,
    });

    let listener =
        TcpListener::bind(address).await.with_context(|| format!("cannot listen on {address}"))?;
    tracing::info!(api = %listener.local_addr()?, "serving the API");
    let servers = args.fleet.then(|| api.fleet.servers.clone());
    let telling = async {
        let Some(teller) = &api.teller else { return pending().await };
        // On a fleet the aggregators watch them.
        let pause = Duration::from_secs(api.config.fleet.sweep_seconds.get().into());
        tokio::join!(teller.serve(&runner), watch_publications(&api.fleet.store, pause)).0
    };
    until_stopped(servers, &api.config, async |stop| {
        let (routes, limits) = (routes::all(api.clone()), api.config.api.clone());
        let closing = async {
            stop.drain.cancelled().await;
            api.stopping.cancel();
        };
        let chores = async { tokio::join!(closing, api.upgrade(), webhook::report_all(webhook, &api), api.erasures.serve(&api.fleet, args.fleet, &api.config)) };
        tokio::select! {
            served = tokio::spawn(connections::serve(listener, routes, limits, stop.drain.clone())) => Ok(served?),
            taken = batches::take_all(&api, requests, &runner) => taken,
            () = explain::answer_all(asked, &runner, &explaining) => Ok(()),
            never = telling => match never {},
            (.., never) = chores => match never {},
        }
    })
    .await
}
