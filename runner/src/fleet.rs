//! The fleet: submit, wait and fetch.

use std::time::Duration;

use anyhow::Context;
use plytale_aggregator::{RunFolder, RunRecord, fleet::fetch};
use plytale_chess::EngineId;
use plytale_engine::{Searcher, discover};
use plytale_fleet::{
    FleetError, Lane, Patience, RunId,
    message::Entry,
    run::{Fleet, RunState},
    store::{Manifest, Seal},
};
use plytale_producer::Submission;
use plytale_settings::Config;

use crate::{Feed, Observer};

const POLL: Duration = Duration::from_millis(250);

/// Only the store is opened at once, so this serves one machine too.
pub fn connect(config: &Config) -> Result<Fleet, FleetError> {
    Fleet::new(
        &config.fleet,
        Patience::Limited(Duration::from_secs(config.fleet.patience_seconds.into())),
    )
}

/// Starts a run, or adds to the one with this id what it lacks. It does not wait for the engines.
pub async fn submit(
    fleet: &Fleet,
    feed: Feed,
    run: &RunId,
    manifest: Manifest,
    observe: impl FnMut(&Entry),
) -> anyhow::Result<Seal> {
    let mut submission = Submission::new(fleet, run, manifest);
    feed.drain(async |entries| Ok(submission.take(entries, observe).await?)).await?;
    Ok(submission.seal().await?)
}

/// The one that was named, else the run's own, else the workers', else this machine's.
pub(crate) async fn engine(
    fleet: &Fleet,
    run: &RunId,
    lane: Lane,
    config: &Config,
) -> anyhow::Result<EngineId> {
    if config.engine.is_none() {
        match fleet.store.manifest(run).await {
            Ok(earlier) => return Ok(earlier.settings.engine),
            Err(FleetError::NoRun(_)) => (),
            Err(error) => return Err(error.into()),
        }
        if let Some(engine) = fleet.servers.state.presence().await?.usual_engine(lane) {
            return Ok(engine.clone());
        }
    }
    let identified = identify(config).await;
    identified.map_err(|error| match config.engine {
        Some(_) => error,
        None => error.context("no worker has started yet, so the run's engine must be found here"),
    })
}

/// Waits for a run to end, and writes its stories to a folder if there is one. The caller finishes the folder.
pub async fn collect(
    fleet: &Fleet,
    run: &RunId,
    folder: Option<&mut RunFolder>,
    observer: &mut impl Observer,
) -> anyhow::Result<RunRecord> {
    loop {
        let status = fleet.status(run).await?;
        match status.state {
            RunState::Done | RunState::Cancelled => break,
            RunState::Lost => return Err(FleetError::Lost(run.clone()).into()),
            RunState::Submitting | RunState::Running => observer.waiting(&status),
        }
        tokio::time::sleep(POLL).await;
    }
    Ok(fetch(&fleet.store, run, folder, |event| observer.event(event)).await?)
}

/// Starts this machine's engine for a moment, to learn which one it is.
pub async fn identify(config: &Config) -> anyhow::Result<EngineId> {
    let program = discover(config.engine.as_deref())?;
    let identified = Searcher::new(&program, config.driver).identify().await;
    identified.with_context(|| format!("cannot use {}", program.display()))
}
