//! `plytale submit`.

use plytale_chess::EngineId;
use plytale_fleet::{
    FleetError, Lane, RunId,
    config::Config,
    run::Fleet,
    store::{Manifest, Seal},
};
use plytale_producer::{Batch, Submission};

use super::{manage::connect, tell::identify};
use crate::{
    args::{RunFlags, Submit},
    exit::{Exit, Usage},
    inputs::{self, Producer},
    terminal::{self, Remarks, summary},
};

pub async fn run(args: Submit, config: Config) -> anyhow::Result<Exit> {
    let config = args.search.over(config);
    config.chosen_profile().map_err(Usage::new)?;
    let (fleet, batches) = (connect(&config)?, inputs::batches(args.input, None, &config)?);
    let (run, seal) = submit(&fleet, batches, &args.run, &config).await?;
    terminal::warn(&summary::submitted(&run, &seal));
    if seal.items > 0 {
        terminal::print(&format!("{run}\n"));
    }
    Ok(Exit::after(seal.items, seal.intake.skipped))
}

pub async fn submit(
    fleet: &Fleet,
    batches: Vec<Batch>,
    flags: &RunFlags,
    config: &Config,
) -> anyhow::Result<(RunId, Seal)> {
    let (run, lane) =
        (flags.run.clone().unwrap_or_else(RunId::fresh), flags.lane.unwrap_or(Lane::Users));
    let manifest = Manifest::new(lane, config.pin(engine(fleet, &run, lane, config).await?)?);
    let (mut submission, mut remarks) =
        (Submission::new(fleet, &run, manifest), Remarks::new("run.json"));
    let (producer, entries) = Producer::start(batches);
    submission
        .take(entries, |entry| {
            remarks.about(entry).into_iter().for_each(|text| terminal::warn(&text))
        })
        .await?;
    producer.finish()?;
    let seal = submission.seal().await?;
    Ok((run, seal))
}

/// The one that was named, else the run's own, else the workers', else this machine's.
async fn engine(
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
