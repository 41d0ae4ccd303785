//! `plytale diff`.

use plytale_aggregator::{Found, Stories};
use plytale_fleet::message::Remark;
use plytale_settings::Config;
use plytale_story::{
    diff::{Comparison, Diff},
    format::Story,
};
use serde::Serialize;

use crate::{
    args,
    exit::Exit,
    terminal::{self, Remarks},
};

pub async fn run(args: args::Diff, config: &Config) -> anyhow::Result<Exit> {
    #[derive(Serialize)]
    struct Report<'a> {
        #[serde(flatten)]
        diff: &'a Diff,
        exceeded: &'a [String],
    }
    let (old, new) = (
        super::stories(&args.old, args.fleet, config).await?,
        super::stories(&args.new, args.fleet, config).await?,
    );
    let (diff, skipped) = compare(Some(&old), &new).await?;
    let exceeded = diff.exceeds(&args.gate.over(config.gate));
    if args.json {
        terminal::print_json(&Report { diff: &diff, exceeded: &exceeded })?;
    } else {
        terminal::print(&terminal::diff::text(&diff));
    }
    anyhow::ensure!(exceeded.is_empty(), "{}", exceeded.join("; "));
    Ok(Exit::after(diff.old_stories.min(diff.new_stories), skipped))
}

/// Also counts the stories that cannot be read.
pub async fn compare(old: Option<&Stories>, new: &Stories) -> anyhow::Result<(Diff, u64)> {
    let (mut comparison, mut skipped) = (Comparison::default(), 0);
    if let Some(old) = old {
        skipped += each_readable(old, |story| comparison.add_old(story)).await?;
    }
    skipped += each_readable(new, |story| comparison.add_new(story)).await?;
    if let Some(Stories::Run(store, _)) = old {
        for id in comparison.unmatched() {
            if store.is_withdrawn(&id).await? {
                comparison.withdraw(&id);
            }
        }
    }
    Ok((comparison.finish(), skipped))
}

/// Names the stories that cannot be read, and returns how many there are.
pub async fn each_readable(stories: &Stories, mut take: impl FnMut(&Story)) -> anyhow::Result<u64> {
    let (mut remarks, mut skipped) = (Remarks::new("`check --json`"), 0);
    let reading = async |found: Result<Found, Remark>| {
        match found {
            Ok(found) => take(&found.story),
            Err(remark) => {
                skipped += 1;
                remarks.add(format!("skipped {remark}")).inspect(|text| terminal::warn(text));
            }
        }
        Ok(())
    };
    stories.each::<anyhow::Error>(reading).await?;
    Ok(skipped)
}
