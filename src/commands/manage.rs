//! Looking after runs on the fleet: `status`, `fetch`, `cancel` and `retry`.

use plytale_aggregator::RunFolder;
use plytale_fleet::{
    FleetError, Lane, RunId,
    run::{Fleet, RunState},
};
use plytale_runner::fleet::{collect, connect};
use plytale_settings::Config;
use serde_json::json;

use crate::{
    args,
    exit::Exit,
    running,
    terminal::{self, count, status},
};

pub async fn status(args: args::Status, config: &Config) -> anyhow::Result<Exit> {
    let fleet = connect(config)?;
    let Some(run) = args.run else { return overview(&fleet, args.json).await };
    let status = fleet.status(&fleet.store.resolve(&run).await?).await?;
    if args.json {
        terminal::print_json(&status)?;
    } else {
        terminal::print(&status::of_run(&status));
    }
    Ok(if status.state == RunState::Lost { Exit::NothingDone } else { Exit::Done })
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
    let backlogs = fleet.backlogs(&runs).await?;
    if json {
        terminal::print_json(&json!({"roles": presence.roles, "runs": runs, "backlog": backlogs}))?;
    } else {
        terminal::print(&status::of_fleet(&presence, &backlogs, &runs));
    }
    Ok(Exit::Done)
}

pub async fn fetch(args: args::Fetch, config: &Config) -> anyhow::Result<Exit> {
    let fleet = connect(config)?;
    let run = fleet.store.resolve(&args.run).await?;
    if !args.wait && fleet.status(&run).await?.state.is_live() {
        return Err(FleetError::Conflict(
            run,
            "is still going: add --wait to wait for it".to_owned(),
        )
        .into());
    }
    let (out, mut screen) = (&args.output.out, args.output.screen());
    let mut folder = RunFolder::open(out)?;
    let collecting = collect(&fleet, &run, Some(&mut folder), &mut screen);
    let record = running::unless_stopped(collecting, &running::advice_for(&run)).await?;
    folder.finish(&record)?;
    screen.finish(&record, Some(out));
    Ok(running::exit_after(&record))
}

pub async fn cancel(run: &RunId, config: &Config) -> anyhow::Result<Exit> {
    let fleet = connect(config)?;
    fleet.cancel_if_live(run).await?;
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
