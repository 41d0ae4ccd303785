//! The fleet: submit, wait and fetch.

use std::time::Duration;

use plytale_aggregator::{RunFolder, RunRecord, fleet::fetch};
use plytale_chess::EngineId;
use plytale_fleet::{
    FleetError, Lane, Patience, RunId,
    config::Config,
    message::Entry,
    run::{Fleet, Stage},
    store::{Manifest, Seal},
};
use plytale_producer::Submission;

use super::{here::identify, unless_stopped};
use crate::{
    args::RunFlags,
    feed::Feed,
    terminal::{Remarks, Screen},
};

const POLL: Duration = Duration::from_millis(250);

/// Only the store is opened at once, so this serves one machine too.
pub fn connect(config: &Config) -> Result<Fleet, FleetError> {
    Fleet::new(
        &config.fleet,
        Patience::Limited(Duration::from_secs(config.fleet.patience_seconds.into())),
    )
}

/// With `--catalogue`, adds each item to the catalogue as it passes.
pub fn catalogued(feed: Feed, flags: &RunFlags, config: &Config) -> Result<Feed, FleetError> {
    if !flags.catalogue {
        return Ok(feed);
    }
    let store = connect(config)?.store;
    Ok(feed.through(async move |item| Ok(store.add_source((&*item).into()).await.map(drop)?)))
}

pub async fn submit(
    fleet: &Fleet,
    feed: Feed,
    flags: &RunFlags,
    config: &Config,
) -> anyhow::Result<(RunId, Seal)> {
    let (run, lane) =
        (flags.run.clone().unwrap_or_else(RunId::fresh), flags.lane.unwrap_or(Lane::Users));
    let manifest = Manifest::new(lane, config.pin(engine(fleet, &run, lane, config).await?)?);
    let mut remarks = Remarks::new("run.json");
    let seal = submit_as(fleet, feed, &run, manifest, |entry| remarks.warn(entry)).await?;
    Ok((run, seal))
}

pub async fn submit_as(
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
pub async fn engine(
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
    let identified = identify(config).await.map(|(engine, _)| engine);
    identified.map_err(|error| match config.engine {
        Some(_) => error,
        None => error.context("no worker has started yet, so the run's engine must be found here"),
    })
}

/// Waits for a run to end, and writes it to a folder if there is one.
pub async fn collect(
    fleet: &Fleet,
    run: &RunId,
    mut folder: Option<RunFolder>,
    screen: &mut Screen,
) -> anyhow::Result<RunRecord> {
    let fetching = async {
        wait(fleet, run, screen).await?;
        Ok(fetch(&fleet.store, run, folder.as_mut(), |event| screen.show(event)).await?)
    };
    let advice = format!(
        "The run goes on: `plytale fetch {run} --wait` gets it, and `plytale cancel {run}` ends it."
    );
    let record = unless_stopped(fetching, &advice).await?;
    folder.map(|folder| folder.finish(&record)).transpose()?;
    Ok(record)
}

async fn wait(fleet: &Fleet, run: &RunId, screen: &mut Screen) -> Result<(), FleetError> {
    loop {
        let status = fleet.status(run).await?;
        match status.state {
            Stage::Done | Stage::Cancelled => return Ok(()),
            Stage::Lost => return Err(FleetError::Lost(run.clone())),
            Stage::Submitting | Stage::Running => screen.waiting(&status),
        }
        tokio::time::sleep(POLL).await;
    }
}
