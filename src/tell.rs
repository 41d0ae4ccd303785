//! `plytale tell` on one machine: the three roles in one process, joined by channels.

use std::{path::Path, thread};

use anyhow::{Context, anyhow};
use async_channel::{Receiver, Sender};
use plytale_aggregator::{Channels, RunFolder};
use plytale_chess::{EngineId, Question};
use plytale_fleet::{cache::SqliteCache, config::Config, message::Outcome};
use plytale_producer::{Input, Player, produce};
use plytale_worker::{Searcher, discover, work};

use crate::{
    args::Tell,
    exit::{Exit, StopSignals, Usage},
    terminal::{self, Screen},
};

/// How far the producer reads ahead of the aggregator's window.
const READ_AHEAD: usize = 16;

pub async fn run(args: Tell, config: Config) -> anyhow::Result<Exit> {
    let config = args.search.over(config);
    config.chosen_profile().map_err(Usage::new)?;
    let inputs = args.inputs.iter().map(|path| Input::new(path)).collect::<Result<Vec<_>, _>>()?;
    let player = args.player.as_deref().map(Player::new);
    if let Some(absent) =
        player.as_ref().map(|player| player.look_for(&inputs)).transpose()?.flatten()
    {
        return Err(absent.into());
    }
    let (engine, jobs, outcomes) =
        start_workers(&discover(config.engine.as_deref())?, &config).await?;
    let settings = config.pin(engine)?;
    let cache = SqliteCache::open(&config.cache_file()?)?;
    let mut stop = StopSignals::listen()?;
    let mut folder = RunFolder::open(&args.out)?;

    let (sender, entries) = async_channel::bounded(READ_AHEAD);
    let producer = thread::spawn(move || produce(&inputs, player.as_ref(), &sender));
    let channels = Channels { entries, jobs, outcomes, engines: config.engine_count() };
    let mut screen = Screen::new(args.all);
    let telling = plytale_aggregator::run(&settings, channels, &cache, &mut folder, |event| {
        screen.show(event)
    });
    let record = tokio::select! {
        record = telling => record?,
        signal = stop.next() => {
            drop(screen);
            terminal::warn("Stopped. The searches so far are in the cache: the same command carries on from there.");
            return Ok(Exit::Stopped(signal));
        }
    };
    producer.join().map_err(|_| anyhow!("the input reader crashed"))??;

    let stories_file = folder.stories_file();
    folder.finish(&record)?;
    screen.finish(&record, &stories_file);
    Ok(match (record.items, record.skipped + record.failed) {
        (0, _) => Exit::NothingDone,
        (_, 0) => Exit::Done,
        _ => Exit::Partly,
    })
}

/// The workers end with the runtime, and their engines with them.
async fn start_workers(
    engine: &Path,
    config: &Config,
) -> anyhow::Result<(EngineId, Sender<Question>, Receiver<Outcome>)> {
    let mut first = Searcher::new(engine, config.driver);
    let id = first.identify().await.with_context(|| format!("cannot use {}", engine.display()))?;
    let others = (1..config.engine_count().get()).map(|_| Searcher::new(engine, config.driver));
    // The aggregator bounds both, by the jobs that it lets out.
    let ((jobs, queue), (replies, outcomes)) =
        (async_channel::unbounded(), async_channel::unbounded());
    for searcher in std::iter::once(first).chain(others) {
        tokio::spawn(work(searcher, queue.clone(), replies.clone()));
    }
    Ok((id, jobs, outcomes))
}
