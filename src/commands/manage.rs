//! Looking after runs on the fleet: `status`, `fetch`, `cancel` and `retry`.

use std::time::Duration;

use plytale_aggregator::RunFolder;
use plytale_fleet::{
    FleetError, Lane, Patience, RunId,
    config::Config,
    run::{Fleet, Stage},
};
use serde_json::json;

use crate::{
    args::{self, OutputFlags},
    exit::{Exit, StopSignals},
    terminal::{self, Screen, count, status},
};

const POLL: Duration = Duration::from_millis(250);

pub fn connect(config: &Config) -> Result<Fleet, FleetError> {
    Fleet::new(
        &config.fleet,
        Patience::Limited(Duration::from_secs(config.fleet.patience_seconds.into())),
    )
}

pub async fn status(args: args::Status, config: &Config) -> anyhow::Result<Exit> {
    let fleet = connect(config)?;
    let Some(run) = args.run else { return overview(&fleet, args.json).await };
    let status = fleet.status(&run).await?;
    if args.json {
        terminal::print_json(&status)?;
    } else {
        terminal::print(&status::of_run(&status));
    }
    Ok(if status.state == Stage::Lost { Exit::NothingDone } else { Exit::Done })
}

async fn overview(fleet: &Fleet, json: bool) -> anyhow::Result<Exit> {
    let (state, mut runs) = (&fleet.servers.state, Vec::new());
    for lane in Lane::BOTH {
        for run in state.live_runs(lane).await? {
            runs.push(fleet.status(&run).await?);
        }
    }
    runs.sort_by(|one, other| one.run.cmp(&other.run));
    let presence = state.presence().await?;
    if json {
        terminal::print_json(&json!({"roles": presence.roles, "runs": runs}))?;
    } else {
        terminal::print(&status::of_fleet(&presence, &runs));
    }
    Ok(Exit::Done)
}

pub async fn fetch(args: args::Fetch, config: &Config) -> anyhow::Result<Exit> {
    let fleet = connect(config)?;
    if !args.wait && fleet.status(&args.run).await?.state.is_live() {
        return Err(FleetError::Conflict(
            args.run,
            "is still going: add --wait to wait for it".to_owned(),
        )
        .into());
    }
    collect(&fleet, &args.run, RunFolder::open(&args.output.out)?, &args.output).await
}

/// Waits for a run to end, and writes it to a folder.
pub async fn collect(
    fleet: &Fleet,
    run: &RunId,
    mut folder: RunFolder,
    output: &OutputFlags,
) -> anyhow::Result<Exit> {
    let (mut stop, mut screen) = (StopSignals::listen()?, Screen::new(output.all));
    let fetching = async {
        wait(fleet, run, &mut screen).await?;
        plytale_aggregator::fleet::fetch(fleet, run, &mut folder, |event| screen.show(event)).await
    };
    let record = tokio::select! {
        record = fetching => record?,
        signal = stop.next() => {
            drop(screen);
            terminal::warn(&format!(
                "Stopped waiting. The run goes on: `plytale fetch {run} --wait` gets it, and `plytale cancel {run}` ends it."
            ));
            return Ok(Exit::Stopped(signal));
        }
    };
    super::tell::conclude(folder, &record, screen)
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

pub async fn cancel(run: &RunId, config: &Config) -> anyhow::Result<Exit> {
    let fleet = connect(config)?;
    let before = fleet.status(run).await?;
    match before.state {
        Stage::Done => {
            return Err(FleetError::Conflict(run.clone(), "has ended already".to_owned()).into());
        }
        Stage::Lost => return Err(FleetError::Lost(run.clone()).into()),
        _ => fleet.cancel(run, before.lane).await?,
    }
    terminal::print(&status::of_run(&fleet.status(run).await?));
    Ok(Exit::Done)
}

pub async fn retry(run: &RunId, config: &Config) -> anyhow::Result<Exit> {
    terminal::print(&match connect(config)?.retry(run).await? {
        0 => format!("The run {run} has no failed items.\n"),
        items => format!("Trying {} of {run} again.\n", count(items as u64, "item", "items")),
    });
    Ok(Exit::Done)
}
