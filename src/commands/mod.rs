//! What each command does.

pub mod catalogue;
pub mod check;
pub mod concepts;
pub mod diagnose;
pub mod diff;
pub mod explain;
pub mod manage;
pub mod moments;
pub mod open;
pub mod publish;
pub mod puzzles;
pub mod recheck;
pub mod regenerate;
pub mod report;
pub mod roles;
pub mod stats;
pub mod store;
pub mod tell;

use std::path::Path;

use anyhow::bail;
use plytale_aggregator::Stories;
use plytale_fleet::{FleetError, RunId};
use plytale_runner::fleet::connect;
use plytale_settings::Config;

/// A folder or a file if there is one of that name, and else a run in the store.
async fn stories(name: &Path, only_runs: bool, config: &Config) -> anyhow::Result<Stories> {
    let run = name.to_str().and_then(|name| name.parse::<RunId>().ok());
    let Some(run) = run.filter(|_| only_runs || !name.exists()) else {
        return Ok(Stories::at(name));
    };
    let store = connect(config)?.store;
    let run = store.resolve(&run).await?;
    match store.manifest(&run).await {
        Err(FleetError::NoRun(_)) if !only_runs => {
            bail!("{} is no folder, no file and no run in the store", name.display())
        }
        found => Ok(found.map(|_| Stories::Run(store, run))?),
    }
}
