//! `plytale tell` and `plytale submit`.

use plytale_engine::discover;
use plytale_fleet::store::Manifest;
use plytale_runner::{Feed, Plan, Runner, fleet};
use plytale_settings::Config;

use crate::{
    args::{Submit, Tell},
    exit::{Exit, Usage},
    input, running,
    terminal::{self, Remarks, summary},
};

pub async fn tell(args: Tell, config: Config) -> anyhow::Result<Exit> {
    let Tell { input, output, search, place } = args;
    let config = place.over(search.over(config));
    config.check_for_stories().map_err(Usage::new)?;
    if !place.fleet {
        // Before any download.
        discover(config.engine.as_deref())?;
    }
    let feed = Feed::of_batches(input::batches(input, Some(&output.out), &config)?);
    let record = running::tell(feed, Some(&output.out), &place, output.screen(), &config).await?;
    Ok(running::exit_after(&record))
}

pub async fn submit(args: Submit, config: Config) -> anyhow::Result<Exit> {
    let config = args.search.over(config);
    config.check_for_stories().map_err(Usage::new)?;
    let player = args.input.player.as_ref().and_then(|name| name.parse().ok());
    let feed = Feed::of_batches(input::batches(args.input, None, &config)?);
    let servers = fleet::connect(&config)?;
    let runner = Runner::on_fleet(servers.clone(), config.clone());
    let Plan { id: run, lane, settings } = running::plan(&runner, &args.run).await?;
    let feed = running::catalogued(feed, Some(&run), &args.run, &config)?;
    let mut remarks = Remarks::new("run.json");
    let manifest = Manifest::new(lane, settings).owned_by(player.as_ref());
    let seal = fleet::submit(&servers, feed, &run, manifest, |entry| remarks.warn(entry)).await?;
    terminal::warn(&summary::submitted(&run, &seal));
    if seal.items > 0 {
        terminal::print(&format!("{run}\n"));
    }
    Ok(Exit::after(seal.items, seal.intake.skipped))
}
