//! Taking things out of the store: `plytale erase` and `plytale prune`.

use std::time::Duration;

use plytale_fleet::store::{Erased, Retention};
use plytale_runner::fleet::connect;
use plytale_settings::Config;

use crate::{
    args::{Erase, Prune},
    exit::Exit,
    running,
    terminal::{self, count},
};

const DAY: u64 = 86_400;

pub async fn erase(args: Erase, config: Config) -> anyhow::Result<Exit> {
    let config = Config { cache: args.cache.or(config.cache), ..config };
    let fleet = connect(&config)?;
    let erasing = plytale_runner::erase(&fleet, &args.players, args.fleet, &config);
    let advice = "The erasure is unfinished: run the same command again.";
    let Erased { stories, mentions } = running::unless_stopped(erasing, advice).await?;
    let (stories, others) =
        (count(stories, "story", "stories"), count(mentions, "other", "others"));
    terminal::print(&format!("Erased {stories}, and took the name out of {others}.\n"));
    Ok(Exit::Done)
}

pub async fn prune(args: Prune, config: &Config) -> anyhow::Result<Exit> {
    let age = Duration::from_secs(u64::from(args.keep_days) * DAY);
    let (store, retention) = (connect(config)?.store, Retention { publications: args.keep, age });
    let pruned = store.prune(retention, args.dry_run).await?;
    if args.json {
        terminal::print_json(&pruned)?;
        return Ok(Exit::Done);
    }
    terminal::print(&format!(
        "{} {} and {:.1} MB in {}, leaving {}.\n",
        if args.dry_run { "Would delete" } else { "Deleted" },
        count(pruned.runs.len() as u64, "run", "runs"),
        pruned.bytes as f64 / 1e6,
        count(pruned.objects, "object", "objects"),
        count(pruned.runs_left, "run", "runs"),
    ));
    Ok(Exit::Done)
}
