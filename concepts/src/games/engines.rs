//! The processes of a Go or shogi engine, which share out a batch of searches.

use std::{
    cell::RefCell,
    ffi::OsStr,
    num::NonZeroUsize,
    path::{Path, PathBuf},
    time::Duration,
};

use anyhow::{Context, anyhow};
use futures_util::future::try_join_all;
use plytale_engine::Process;

/// Loading a large network on a busy machine takes a minute or two.
const PATIENCE: Duration = Duration::from_secs(300);
pub const INSTALL: &str = "Run `make game-engines` in Plytale's source folder";

/// The program that was named, or else the first of its usual places that has one.
pub fn find(name: &str, named: Option<&Path>, usual: &[PathBuf]) -> anyhow::Result<PathBuf> {
    let find = |path: &Path| plytale_engine::discover(Some(path)).ok();
    match named {
        Some(path) => find(path).with_context(|| format!("{} is not a program", path.display())),
        None => usual.iter().find_map(|path| find(path)).with_context(|| {
            format!("found no {name}. {INSTALL}, or name the engine with --engine PATH")
        }),
    }
}

pub struct Engine(Process);

impl Engine {
    /// Sends some lines, and reads until `take` makes something of a line.
    pub async fn ask<T>(
        &mut self,
        lines: &str,
        mut take: impl FnMut(&str) -> anyhow::Result<Option<T>>,
    ) -> anyhow::Result<T> {
        const ENDED: &str = "it has ended without an answer";
        let exchange = async {
            self.0.write(lines).await.map_err(|_| anyhow!(ENDED))?;
            loop {
                if let Some(answer) = take(&self.0.read_line().await?.context(ENDED)?)? {
                    return Ok(answer);
                }
            }
        };
        let timed = tokio::time::timeout(PATIENCE, exchange).await;
        timed.map_err(|_| anyhow!("it has not answered for {} seconds", PATIENCE.as_secs()))?
    }
}

pub struct Engines {
    path: PathBuf,
    all: Vec<Engine>,
}

impl Engines {
    /// Starts so many, or one for each core. `greet` readies each, and gives its name.
    pub async fn start(
        path: PathBuf,
        arguments: &[&OsStr],
        count: Option<NonZeroUsize>,
        greet: impl AsyncFn(&mut Engine) -> anyhow::Result<String>,
    ) -> anyhow::Result<(Engines, String)> {
        let count = count.or(std::thread::available_parallelism().ok()).map_or(1, usize::from);
        let start = async |_| {
            let mut engine = Engine(Process::spawn(&path, arguments)?);
            let name = greet(&mut engine).await?;
            anyhow::Ok((engine, name))
        };
        let started = try_join_all((0..count).map(start)).await;
        let started = started.with_context(|| format!("cannot start {}", path.display()))?;
        let (all, mut names): (_, Vec<_>) = started.into_iter().unzip();
        Ok((Engines { path, all }, names.swap_remove(0)))
    }

    /// The results are in the order of the jobs.
    pub async fn each<J, T>(
        &mut self,
        jobs: &[J],
        work: impl AsyncFn(&mut Engine, &J) -> anyhow::Result<T>,
    ) -> anyhow::Result<Vec<T>> {
        let waiting = RefCell::new(jobs.iter().enumerate());
        let next = || waiting.borrow_mut().next();
        let serve = async |engine: &mut Engine| {
            let mut done = Vec::new();
            while let Some((index, job)) = next() {
                done.push((index, work(engine, job).await?));
            }
            anyhow::Ok(done)
        };
        let done = try_join_all(self.all.iter_mut().map(serve)).await;
        let done =
            done.with_context(|| format!("the engine {} has failed", self.path.display()))?;
        let mut done = Vec::from_iter(done.into_iter().flatten());
        done.sort_by_key(|(index, _)| *index);
        Ok(done.into_iter().map(|(_, result)| result).collect())
    }
}
