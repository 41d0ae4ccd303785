//! `plytale serve`: an HTTP API for a site's own service.
//!
//! Handlers read the store and Redis themselves. A batch is handed to one loop, so that a client
//! which hangs up cannot leave it half submitted.

mod access;
mod batches;
mod connections;
mod error;
mod explain;
mod language;
mod local;
mod openapi;
mod routes;
mod uploads;

use std::sync::Arc;

use anyhow::Context;
use plytale_fleet::{Lane, run::Fleet};
use plytale_runner::{Runner, fleet::connect};
use plytale_settings::Config;
use tokio::net::TcpListener;

use crate::{
    args::Serve,
    exit::{Exit, Usage},
    service::until_stopped,
};

struct Api {
    fleet: Fleet,
    config: Config,
    /// Whether this process tells the batches itself.
    is_local: bool,
    uploads: uploads::Uploads,
    batches: async_channel::Sender<batches::Request>,
    questions: async_channel::Sender<explain::Request>,
}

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
    let uploads = uploads::Uploads::new(&config.api);
    let (questions, asked) = async_channel::bounded(explain::AT_ONCE);
    let api = Arc::new(Api { fleet, config, uploads, batches, questions, is_local: !args.fleet });

    let listener =
        TcpListener::bind(address).await.with_context(|| format!("cannot listen on {address}"))?;
    tracing::info!(api = %listener.local_addr()?, "serving the API");
    let servers = args.fleet.then(|| api.fleet.servers.clone());
    let untold = local::Untold::default();
    until_stopped(servers, &api.config, async |stop| {
        let (routes, limits) = (routes::all(api.clone()), api.config.api.clone());
        tokio::select! {
            served = tokio::spawn(connections::serve(listener, routes, limits, stop.drain.clone())) => Ok(served?),
            taken = batches::take_all(&api, requests, &runner, &untold) => taken,
            () = explain::answer_all(asked, &runner, &explaining) => Ok(()),
            told = untold.tell_all(&api.fleet.store, &runner), if api.is_local => told,
        }
    })
    .await
}
