//! `plytale stats`.

use plytale_aggregator::Stories;
use plytale_runner::fleet::connect;
use plytale_settings::Config;
use plytale_story::stats::{Split, Statistics, Tally};

use super::diff::each_readable;
use crate::{args::Stats, exit::Exit, terminal};

pub async fn run(args: Stats, config: &Config) -> anyhow::Result<Exit> {
    let (mut tally, mut skipped) = (Tally::default(), 0);
    for name in &args.stories {
        match super::stories(name, args.fleet, config).await? {
            Stories::Run(_, run) => tally.extend(connect(config)?.tally(&run).await?.iter()),
            file => {
                skipped +=
                    each_readable(&file, |story| tally.extend(Tally::of(story).iter())).await?
            }
        }
    }
    let splits = match &args.by[..] {
        [] if args.json || args.csv => &Split::EVERY[..],
        [] => &[Split::All],
        asked => asked,
    };
    let statistics = Statistics::of(&tally, splits);
    if args.json {
        terminal::print_json(&statistics)?;
    } else {
        terminal::print(&if args.csv { terminal::stats::csv } else { terminal::stats::text }(
            &statistics,
        ));
    }
    Ok(Exit::after(statistics.stories, skipped))
}
