//! `plytale serve`: an HTTP API for a site's own service, and the review app.
//!
//! Handlers read the store and Redis themselves. A batch is handed to one loop, so that a client
//! which hangs up cannot leave it half submitted.

mod access;
mod app;
mod batches;
mod caller;
mod connections;
mod erasures;
mod errands;
mod error;
mod events;
mod explain;
mod language;
mod openapi;
mod parameters;
mod progress;
mod routes;
mod runs;
mod server;
mod state;
mod stories;
mod tokens;
mod uploads;
mod webhook;

use anyhow::Context;
pub use app::add_game;
use plytale_settings::Config;
pub use server::Server;
use tokio::net::TcpListener;

use crate::{
    args::Serve,
    exit::{Exit, Usage},
    service::until_stopped,
};

pub async fn serve(args: Serve, config: Config) -> anyhow::Result<Exit> {
    let mut config = args.search.over(config);
    let address = args.listen.unwrap_or(config.api.listen);
    // A blank token guards nothing.
    config.api.token.take_if(|token| token.reveal().trim().is_empty());
    if !address.ip().is_loopback() && config.api.token.is_none() {
        return Err(Usage::new(format!(
            "{address} is not loopback, so the setting `api.token` is required"
        ))
        .into());
    }
    let server = Server::start(config.clone(), args.fleet).await?;
    let listener =
        TcpListener::bind(address).await.with_context(|| format!("cannot listen on {address}"))?;
    tracing::info!(api = %listener.local_addr()?, "serving the API");
    let servers = server.fleet_servers();
    until_stopped(servers, &config, async |stop| server.run(listener, stop.drain.clone()).await)
        .await
}
