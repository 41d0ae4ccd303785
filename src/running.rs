//! From the flags to a runner, and a run that Ctrl-C can stop.

use std::path::Path;

use plytale_aggregator::RunRecord;
use plytale_fleet::{Lane, RunId};
use plytale_runner::{Feed, NothingToRun, Plan, Runner, fleet::connect};
use plytale_settings::Config;

use crate::{
    args::{PlaceFlags, RunFlags},
    exit::{Exit, StopSignals, Stopped, Usage},
    terminal::{Screen, summary},
};

pub fn runner(place: &PlaceFlags, config: &Config) -> anyhow::Result<Runner> {
    runner_on(place.fleet, config)
}

pub fn runner_on(fleet: bool, config: &Config) -> anyhow::Result<Runner> {
    Ok(match fleet {
        true => Runner::on_fleet(connect(config)?, config.clone()),
        false => Runner::here(config.clone()),
    })
}

pub async fn plan(runner: &Runner, flags: &RunFlags) -> anyhow::Result<Plan> {
    runner.plan(flags.lane.unwrap_or(Lane::Users), flags.run.clone()).await
}

/// A run's id and lane mean something only on the fleet, or for a run that is kept in the store.
pub fn refuse_fleet_flags(place: &PlaceFlags) -> Result<(), Usage> {
    if !place.fleet && (place.run.run.is_some() || place.run.lane.is_some()) {
        return Err(Usage::new("--run and --lane go with --fleet"));
    }
    Ok(())
}

/// With `--catalogue`, adds each item to the catalogue as it passes. `run` is given if it will be in the store.
pub fn catalogued(
    feed: Feed,
    run: Option<&RunId>,
    flags: &RunFlags,
    config: &Config,
) -> anyhow::Result<Feed> {
    Ok(if flags.catalogue {
        feed.catalogued_for(connect(config)?.store, run.cloned())
    } else {
        feed
    })
}

/// Tells a feed's stories. Without a folder they are kept in the store, and the record names their run.
pub async fn tell(
    feed: Feed,
    out: Option<&Path>,
    place: &PlaceFlags,
    mut screen: Screen,
    config: &Config,
) -> anyhow::Result<RunRecord> {
    if out.is_some() {
        refuse_fleet_flags(place)?;
    }
    let runner = runner(place, config)?;
    let telling = async |screen: &mut Screen| {
        let plan = plan(&runner, &place.run).await?;
        let feed = catalogued(feed, place.fleet.then_some(&plan.id), &place.run, config)?;
        runner.write(feed, plan, out, screen).await
    };
    let record = watched(&mut screen, place.fleet, telling).await?;
    screen.finish(&record, out);
    Ok(record)
}

/// Shows a run on a screen. If a signal stops it, the error says how to carry on.
pub async fn watched<T>(
    screen: &mut Screen,
    is_on_fleet: bool,
    run: impl AsyncFnOnce(&mut Screen) -> anyhow::Result<T>,
) -> anyhow::Result<T> {
    let outcome = unless_stopped(run(screen), "").await;
    outcome.map_err(|mut error| {
        if let Some(stopped) = error.downcast_mut::<Stopped>() {
            stopped.advice = match screen.submitted_run() {
                Some(run) => advice_for(run),
                None if is_on_fleet => {
                    "The run's input is unfinished: `plytale status` lists it.".to_owned()
                }
                None => {
                    "The searches so far are in the cache: the same command carries on from there."
                        .to_owned()
                }
            };
        }
        match error.downcast_ref() {
            Some(NothingToRun(seal)) => {
                anyhow::anyhow!(summary::nothing_submitted(seal).to_lowercase())
            }
            None => error,
        }
    })
}

/// What to do after stopping the wait for a run on the fleet.
pub fn advice_for(run: &RunId) -> String {
    format!(
        "The run goes on: `plytale fetch {run} --wait` gets it, and `plytale cancel {run}` ends it."
    )
}

pub fn exit_after(record: &RunRecord) -> Exit {
    Exit::after(record.items, record.intake.skipped + record.failed + record.cancelled)
}

pub async fn unless_stopped<T>(
    work: impl Future<Output = anyhow::Result<T>>,
    advice: &str,
) -> anyhow::Result<T> {
    let mut signals = StopSignals::listen()?;
    tokio::select! {
        done = work => done,
        signal = signals.next() => Err(Stopped { signal, advice: advice.to_owned() }.into()),
    }
}
