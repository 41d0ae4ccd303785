//! `plytale stats`.

use std::collections::HashSet;

use plytale_aggregator::Stories;
use plytale_runner::fleet::connect;
use plytale_settings::Config;
use plytale_story::{
    format::Story,
    stats::{Split, Statistics, Tally},
};

use super::diff::each_readable;
use crate::{args::Stats, exit::Exit, terminal};

pub async fn run(args: Stats, config: &Config) -> anyhow::Result<Exit> {
    let (mut tally, mut skipped) = (Tally::default(), 0);
    let (mut seen, mut repeated) = (HashSet::new(), 0);
    for name in &args.stories {
        let stories = super::stories(name, args.fleet, config).await?;
        // A run's own counts save reading it, and are all there is until it ends.
        if let Stories::Run(store, run) = &stories
            && (args.stories.len() == 1 || store.end(run).await?.is_none())
        {
            tally.extend(connect(config)?.tally(run).await?.iter());
            continue;
        }
        let take = |story: &Story| match story.stale || seen.insert((story.id.clone(), story.user))
        {
            true => tally.extend(Tally::of(story).iter()),
            false => repeated += 1,
        };
        skipped += each_readable(&stories, take).await?;
    }
    if repeated > 0 {
        let stories = terminal::count(repeated, "story was", "stories were");
        terminal::warn(&format!("{stories} given again, and only the first telling is counted"));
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
