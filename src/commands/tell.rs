//! `plytale tell`. On one machine, the three roles run in one process, joined by channels.

use anyhow::Context;
use async_channel::{Receiver, Sender};
use plytale_aggregator::{
    RunFolder, RunRecord,
    local::{self, Channels},
};
use plytale_chess::{EngineId, Question};
use plytale_fleet::{cache::SqliteCache, config::Config, message::Outcome};
use plytale_worker::{Searcher, discover, work};

use super::{manage, submit};
use crate::{
    args::{InputFlags, OutputFlags, Tell},
    exit::{Exit, StopSignals, Usage},
    inputs::{self, Producer},
    terminal::{self, Screen, summary},
};

pub async fn run(args: Tell, config: Config) -> anyhow::Result<Exit> {
    let Tell { input, output, search, place } = args;
    let config = place.over(search.over(config));
    config.chosen_profile().map_err(Usage::new)?;
    if !place.fleet {
        if place.run.run.is_some() || place.run.lane.is_some() {
            return Err(Usage::new("--run and --lane go with --fleet").into());
        }
        return here(input, &output, &config).await;
    }
    let (fleet, batches) =
        (manage::connect(&config)?, inputs::batches(input, Some(&output.out), &config)?);
    let folder = RunFolder::open(&output.out)?;
    let (run, seal) = submit::submit(&fleet, batches, &place.run, &config).await?;
    terminal::warn(&summary::submitted(&run, &seal));
    if seal.items == 0 {
        Ok(Exit::NothingDone)
    } else {
        manage::collect(&fleet, &run, folder, &output).await
    }
}

async fn here(input: InputFlags, output: &OutputFlags, config: &Config) -> anyhow::Result<Exit> {
    let (engine, first) = identify(config).await?;
    let (settings, batches) =
        (config.pin(engine)?, inputs::batches(input, Some(&output.out), config)?);
    let cache = SqliteCache::open(&config.cache_file()?)?;
    let mut stop = StopSignals::listen()?;
    let mut folder = RunFolder::open(&output.out)?;

    let ((producer, entries), (jobs, outcomes)) =
        (Producer::start(batches), start_workers(first, config));
    let channels = Channels { entries, jobs, outcomes, engines: config.engine_count() };
    let mut screen = Screen::new(output.all);
    let telling = local::run(&settings, channels, &cache, &mut folder, |event| screen.show(event));
    let record = tokio::select! {
        record = telling => record?,
        signal = stop.next() => {
            drop(screen);
            terminal::warn("Stopped. The searches so far are in the cache: the same command carries on from there.");
            return Ok(Exit::Stopped(signal));
        }
    };
    producer.finish()?;
    conclude(folder, &record, screen)
}

pub fn conclude(folder: RunFolder, record: &RunRecord, screen: Screen) -> anyhow::Result<Exit> {
    let stories_file = folder.stories_file();
    folder.finish(record)?;
    screen.finish(record, &stories_file);
    Ok(Exit::after(record.items, record.intake.skipped + record.failed + record.cancelled))
}

/// Finds this machine's engine and starts it.
pub async fn identify(config: &Config) -> anyhow::Result<(EngineId, Searcher)> {
    let path = discover(config.engine.as_deref())?;
    let mut searcher = Searcher::new(&path, config.driver);
    let id = searcher.identify().await.with_context(|| format!("cannot use {}", path.display()))?;
    Ok((id, searcher))
}

/// The workers end with the runtime, and their engines with them.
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
