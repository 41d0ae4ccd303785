//! The life of a long-running process: its probes, and how it is stopped.

use std::time::Duration;

use anyhow::Context;
use plytale_fleet::{Servers, Stop, probes::serve_probes};
use plytale_settings::Config;
use tokio::time::{sleep, timeout};

use crate::exit::{Exit, StopSignals};

/// How long handing back may take. After that the closing connection does it.
const HAND_BACK: Duration = Duration::from_secs(3);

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
