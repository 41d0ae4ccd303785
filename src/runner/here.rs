//! One machine: the three roles in one process, joined by channels.

use std::path::Path;

use anyhow::Context;
use async_channel::{Receiver, Sender};
use plytale_aggregator::{
    Event, RunFolder, RunRecord, Stories,
    fleet::deposit,
    local::{self, Channels},
};
use plytale_chess::{EngineId, Question};
use plytale_fleet::{
    Lane, RunId, cache::SqliteCache, config::Config, message::Outcome, store::Manifest,
};
use plytale_worker::{Searcher, discover, maia::Maia, tables::Tables, work};

use super::fleet::{connect, submit_as};
use crate::feed::Feed;

pub async fn tell(
    feed: Feed,
    out: &Path,
    config: &Config,
    observe: impl FnMut(Event),
) -> anyhow::Result<RunRecord> {
    let (engine, first) = identify(config).await?;
    let first = first
        .with(Maia::open(config.maia.as_deref())?)
        .with_tables(Tables::open(config.syzygy.as_deref())?);
    let (settings, cache) = (config.pin(engine)?, SqliteCache::open(&config.cache_file()?)?);
    let (mut folder, (jobs, outcomes)) = (RunFolder::open(out)?, start_workers(first, config));
    let telling = async |entries| {
        let channels = Channels { entries, jobs, outcomes, engines: config.engine_count() };
        Ok(local::run(&settings, channels, &cache, &mut folder, observe).await?)
    };
    let record = feed.drain(telling).await?;
    folder.finish(&record)?;
    Ok(record)
}

/// Copies a run's folder into the store, as a run that has ended.
pub async fn keep(
    folder: &Path,
    record: Option<&RunRecord>,
    run: Option<RunId>,
    config: &Config,
) -> anyhow::Result<RunId> {
    let (fleet, run, stories) =
        (connect(config)?, run.unwrap_or_else(RunId::fresh), Stories::at(folder));
    let settings = stories
        .settings()
        .await?
        .with_context(|| format!("{} has no run.json", folder.display()))?;
    let sources = Feed::of_stories(&stories)?.through(async |item| {
        item.earlier = None;
        Ok(())
    });
    let manifest = Manifest { local: true, ..Manifest::new(Lane::Nightly, settings) };
    let seal = submit_as(&fleet, sources, &run, manifest, |_| ()).await?;
    anyhow::ensure!(seal.items > 0, "{} holds no story", folder.display());
    if fleet.store.end(&run).await?.is_none() {
        deposit(&fleet.store, &run, &stories, record).await?;
    }
    Ok(run)
}

/// Finds this machine's engine and starts it.
pub async fn identify(config: &Config) -> anyhow::Result<(EngineId, Searcher)> {
    let path = discover(config.engine.as_deref())?;
    let mut searcher = Searcher::new(&path, config.driver);
    let id = searcher.identify().await.with_context(|| format!("cannot use {}", path.display()))?;
    Ok((id, searcher))
}

/// The workers end when the channels close or with the runtime, and their engines with them.
fn start_workers(first: Searcher, config: &Config) -> (Sender<Question>, Receiver<Outcome>) {
    let others: Vec<Searcher> = (1..config.engine_count().get()).map(|_| first.another()).collect();
    // The aggregator bounds both, by the jobs that it lets out.
    let ((jobs, queue), (replies, outcomes)) =
        (async_channel::unbounded(), async_channel::unbounded());
    for searcher in std::iter::once(first).chain(others) {
        tokio::spawn(work(searcher, queue.clone(), replies.clone()));
    }
    (jobs, outcomes)
}
