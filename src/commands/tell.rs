//! `plytale tell` and `plytale submit`.

use plytale_fleet::config::Config;
use plytale_worker::discover;

use crate::{
    args::{Submit, Tell},
    exit::{Exit, Usage},
    feed::{self, Feed},
    runner::{self, fleet},
    terminal::{self, Screen, summary},
};

pub async fn tell(args: Tell, config: Config) -> anyhow::Result<Exit> {
    let Tell { input, output, search, place } = args;
    let config = place.over(search.over(config));
    config.chosen_profile().map_err(Usage::new)?;
    if !place.fleet {
        // Before any download.
        discover(config.engine.as_deref())?;
    }
    let feed = Feed::of_batches(feed::batches(input, Some(&output.out), &config)?);
    let record =
        runner::run(feed, Some(&output.out), &place, Screen::new(output.detail()), &config).await?;
    Ok(runner::exit_after(&record))
}

pub async fn submit(args: Submit, config: Config) -> anyhow::Result<Exit> {
    let config = args.search.over(config);
    config.chosen_profile().map_err(Usage::new)?;
    let (servers, feed) =
        (fleet::connect(&config)?, Feed::of_batches(feed::batches(args.input, None, &config)?));
    let feed = fleet::catalogued(feed, &args.run, &config)?;
    let (run, seal) = fleet::submit(&servers, feed, &args.run, &config).await?;
    terminal::warn(&summary::submitted(&run, &seal));
    if seal.items > 0 {
        terminal::print(&format!("{run}\n"));
    }
    Ok(Exit::after(seal.items, seal.intake.skipped))
}
