//! `/metrics`, `/healthz` and `/readyz`.

use std::{
    io,
    net::{Ipv4Addr, SocketAddr},
    time::Duration,
};

use axum::{
    Router,
    http::{StatusCode, header::CONTENT_TYPE},
    routing::get,
};
use plytale_telemetry::METRICS;
use tokio::{net::TcpListener, time::timeout};

use crate::{Servers, Stop, pulse};

const USUAL_PORT: u16 = 9464;
const OPEN_METRICS: &str = "application/openmetrics-text; version=1.0.0; charset=utf-8";
const CHECK_TIMEOUT: Duration = Duration::from_secs(2);

/// One request to a server is given up after a few time-outs at most.
const STUCK_TIMEOUTS: u32 = 6;

/// Serves in the background. Without an address it is loopback, on any free port if need be.
pub async fn serve_probes(
    listen: Option<SocketAddr>,
    servers: Option<Servers>,
    stop: Stop,
) -> io::Result<()> {
    let listener =
        match TcpListener::bind(listen.unwrap_or((Ipv4Addr::LOCALHOST, USUAL_PORT).into())).await {
            Err(_) if listen.is_none() => TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).await?,
            bound => bound?,
        };
    tracing::info!(address = %listener.local_addr()?, "serving metrics and probes");
    let limit = servers
        .as_ref()
        .map(|servers| STUCK_TIMEOUTS * servers.settings.timeout() + servers.settings.lease());
    let alive = move || async move {
        match limit.and_then(pulse::stuck_for) {
            None => (StatusCode::OK, "alive".to_owned()),
            Some(name) => (StatusCode::SERVICE_UNAVAILABLE, format!("stuck in {name}")),
        }
    };
    let ready = async move || match timeout(CHECK_TIMEOUT, readiness(servers.as_ref(), &stop)).await
    {
        Ok(Ok(())) => (StatusCode::OK, "ready"),
        Ok(Err(why)) => (StatusCode::SERVICE_UNAVAILABLE, why),
        Err(_) => (StatusCode::SERVICE_UNAVAILABLE, "a server does not answer"),
    };
    // A server's outage is no reason to restart a role, so liveness does not look at them.
    let routes = Router::new()
        .route("/metrics", get(async || ([(CONTENT_TYPE, OPEN_METRICS)], METRICS.text())))
        .route("/healthz", get(alive))
        .route(
            "/readyz",
            get(move || {
                let ready = ready.clone();
                async move { ready().await }
            }),
        );
    tokio::spawn(axum::serve(listener, routes).into_future());
    Ok(())
}

async fn readiness(servers: Option<&Servers>, stop: &Stop) -> Result<(), &'static str> {
    (!stop.drain.is_cancelled()).then_some(()).ok_or("draining")?;
    let Some(servers) = servers else { return Ok(()) };
    servers.state.is_reachable().await.then_some(()).ok_or("Redis cannot be reached")?;
    servers.broker.is_reachable().await.then_some(()).ok_or("RabbitMQ cannot be reached")
}
