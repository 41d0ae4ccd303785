//! One machine: the three roles in one process, joined by channels.

use std::{
    path::{Path, PathBuf},
    time::SystemTime,
};

use anyhow::Context;
use plytale_aggregator::{
    Event, RunFolder, RunRecord, Stories,
    fleet::deposit,
    local::{self, Channels},
};
use plytale_cache::SqliteCache;
use plytale_chess::EngineId;
use plytale_engine::{Searcher, discover};
use plytale_fleet::{Lane, RunId, store::Manifest};
use plytale_settings::Config;
use plytale_telemetry::METRICS;
use tokio::sync::Mutex;

use crate::{
    Feed, Plan,
    engines::{Engines, Urgency},
    fleet::{connect, submit},
};

pub(crate) struct Machine {
    engines: Engines,
    program: PathBuf,
    /// What the program said it was, and when its file had last been changed then.
    known: Mutex<(EngineId, Option<SystemTime>)>,
}

impl Machine {
    pub(crate) async fn start(config: &Config) -> anyhow::Result<Machine> {
        let program = discover(config.engine.as_deref())?;
        let changed = last_change(&program);
        let mut first = Searcher::configured(&program, config)?
            .counting_faults(|| _ = METRICS.engine_restarts.inc());
        let id = name_of(&mut first, &program).await?;
        let others: Vec<_> = (1..config.engine_count().get()).map(|_| first.another()).collect();
        let engines = Engines::start(std::iter::once(first).chain(others).collect());
        Ok(Machine { engines, program, known: Mutex::new((id, changed)) })
    }

    /// The program may be upgraded between two runs. An old process then fails its next search, and is replaced.
    pub(crate) async fn engine(&self, config: &Config) -> anyhow::Result<EngineId> {
        let mut known = self.known.lock().await;
        let changed = last_change(&self.program);
        if changed != known.1 {
            let mut searcher = Searcher::new(&self.program, config.driver);
            *known = (name_of(&mut searcher, &self.program).await?, changed);
        }
        Ok(known.0.clone())
    }

    pub(crate) async fn run(
        &self,
        feed: Feed,
        plan: &Plan,
        folder: Option<&mut RunFolder>,
        config: &Config,
        observe: impl FnMut(Event),
    ) -> anyhow::Result<RunRecord> {
        let cache = SqliteCache::open(&config.cache_file()?)?;
        let connection = self.engines.connect(match plan.settings.rules.work {
            work if work.is_awaited() => Urgency::Question,
            _ => Urgency::Batch(plan.lane),
        });
        let keeping = feed.keeping.clone();
        let running = async |entries| {
            let channels = Channels {
                entries,
                jobs: connection.jobs.clone(),
                outcomes: connection.outcomes.clone(),
                engines: config.engine_count(),
            };
            Ok(local::run_keeping(keeping, &plan.settings, channels, &cache, folder, observe)
                .await?)
        };
        feed.drain(running).await
    }
}

fn last_change(file: &Path) -> Option<SystemTime> {
    file.metadata().and_then(|metadata| metadata.modified()).ok()
}

async fn name_of(searcher: &mut Searcher, program: &Path) -> anyhow::Result<EngineId> {
    searcher.identify().await.with_context(|| format!("cannot use {}", program.display()))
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
    // Each item has its own story as its earlier one, so the run needs no pointers.
    let sources = Feed::of_stories(&stories)?;
    let manifest = Manifest { local: true, ..Manifest::new(Lane::Nightly, settings) };
    let seal = submit(&fleet, sources, &run, manifest, |_| ()).await?;
    anyhow::ensure!(seal.items > 0, "{} holds no story", folder.display());
    if fleet.store.end(&run).await?.is_none() {
        deposit(&fleet.store, &run, &stories, record).await?;
    }
    Ok(run)
}
