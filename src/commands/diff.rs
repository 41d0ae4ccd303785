//! `plytale diff`.

use std::collections::HashSet;

use futures_util::future::try_join_all;
use plytale_aggregator::{Found, Stories};
use plytale_fleet::{
    RunId,
    message::Remark,
    store::{Digest, ItemState, READ_AHEAD, Store},
};
use plytale_settings::Config;
use plytale_story::{
    diff::{Comparison, Diff},
    format::{FORMAT, Story},
};
use serde::Serialize;

use crate::{
    args,
    exit::Exit,
    terminal::{self, Remarks, diff::EXAMPLES},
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
    let comparison =
        if args.json { Comparison::default() } else { Comparison::with_examples(EXAMPLES) };
    let (diff, skipped) = compare(Some(&old), &new, comparison).await?;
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
pub async fn compare(
    old: Option<&Stories>,
    new: &Stories,
    mut comparison: Comparison,
) -> anyhow::Result<(Diff, u64)> {
    let mut skipped = 0;
    if let Some(Stories::Run(store, run)) = old {
        let (unreadable, paired) = add_in_pairs(store, run, new, &mut comparison).await?;
        let add = async |story: Story| {
            comparison.add_old(&story);
            Ok(())
        };
        let old = Stories::Run(store.clone(), run.clone());
        skipped += unreadable + each_readable_but(&old, &paired, add).await?;
        for id in comparison.unmatched() {
            if store.is_withdrawn(&id).await? {
                comparison.withdraw(&id);
            }
        }
    } else {
        if let Some(old) = old {
            skipped += each_readable(old, |story| comparison.add_old(story)).await?;
        }
        skipped += each_readable(new, |story| comparison.add_new(story)).await?;
    }
    Ok((comparison.finish(), skipped))
}

/// Looks up each new story's old one as it comes, so that memory does not grow with the run.
/// Returns how many new ones cannot be read, and the keys of the old ones that were found.
async fn add_in_pairs(
    store: &Store,
    run: &RunId,
    new: &Stories,
    comparison: &mut Comparison,
) -> anyhow::Result<(u64, HashSet<Digest>)> {
    store.ended(run).await?;
    let (opened, mut paired, mut waiting) =
        (store.open_run(run).await?, HashSet::new(), Vec::new());
    let mut add = async |stories: Vec<Story>| {
        let keys: Vec<Digest> = stories.iter().map(|story| Digest::of(&story.id)).collect();
        let states = try_join_all(keys.iter().map(|key| store.state_by_key(&opened, key))).await?;
        for ((new, key), state) in stories.iter().zip(keys).zip(states) {
            let told = state.and_then(ItemState::told);
            // One that cannot be read is named with those that are left over.
            let old = told.and_then(|told| serde_json::from_slice::<Story>(&told.json).ok());
            if let Some(old) = old.filter(|old| old.format <= FORMAT && paired.insert(key)) {
                comparison.add_old(&old);
            }
            comparison.add_new(new);
        }
        anyhow::Ok(())
    };
    let gather = async |story| {
        waiting.push(story);
        if waiting.len() < READ_AHEAD { Ok(()) } else { add(std::mem::take(&mut waiting)).await }
    };
    let unreadable = each_readable_but(new, &HashSet::new(), gather).await?;
    add(waiting).await?;
    Ok((unreadable, paired))
}

/// Names the stories that cannot be read, and returns how many there are.
pub async fn each_readable(stories: &Stories, mut take: impl FnMut(&Story)) -> anyhow::Result<u64> {
    let taking = async |story: Story| {
        take(&story);
        Ok(())
    };
    each_readable_but(stories, &HashSet::new(), taking).await
}

async fn each_readable_but(
    stories: &Stories,
    passed_over: &HashSet<Digest>,
    mut take: impl AsyncFnMut(Story) -> anyhow::Result<()>,
) -> anyhow::Result<u64> {
    let (mut remarks, mut skipped) = (Remarks::new("`check --json`"), 0);
    let reading = async |found: Result<Found, Remark>| match found {
        Ok(found) => take(found.story).await,
        Err(remark) => {
            skipped += 1;
            remarks.add(format!("skipped {remark}")).inspect(|text| terminal::warn(text));
            Ok(())
        }
    };
    stories.each_but::<anyhow::Error>(passed_over, reading).await?;
    Ok(skipped)
}
