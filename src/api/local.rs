//! Without a fleet, the server tells its runs itself. Each lane's go in turn, and the two lanes share the engines.

use std::sync::Arc;

use async_channel::{Receiver, Sender};
use futures_util::future::join_all;
use plytale_aggregator::{Stories, fleet::deposit};
use plytale_fleet::{Lane, RunId, store::Store};
use plytale_runner::{Feed, Runner};
use plytale_story::Settings;

/// The runs that are stored and not yet told, by lane.
pub struct Untold([(Sender<RunId>, Receiver<RunId>); 2]);

impl Default for Untold {
    fn default() -> Untold {
        Untold(Lane::BOTH.map(|_| async_channel::unbounded()))
    }
}

impl Untold {
    pub fn add(&self, lane: Lane, run: RunId) {
        // The channel has no bound, and both its ends are here.
        let _ = self.0[lane as usize].0.try_send(run);
    }

    /// Begins with the runs that an earlier stop left.
    pub async fn tell_all(&self, store: &Arc<Store>, runner: &Runner) -> anyhow::Result<()> {
        for run in store.runs().await? {
            // A damaged one is named when its turn comes.
            let lane = store.manifest(&run).await.map_or(Lane::Nightly, |manifest| manifest.lane);
            self.add(lane, run);
        }
        let lanes = Lane::BOTH.map(async |lane| {
            while let Ok(run) = self.0[lane as usize].1.recv().await {
                if let Err(error) = tell(&run, lane, store, runner).await {
                    let error = format!("{error:#}");
                    tracing::error!(%run, error, "cannot tell a run; submitting it again retries it");
                }
            }
        });
        join_all(lanes).await;
        Ok(())
    }
}

async fn tell(run: &RunId, lane: Lane, store: &Arc<Store>, runner: &Runner) -> anyhow::Result<()> {
    let (manifest, is_over) = (store.manifest(run).await?, store.end(run).await?.is_some());
    let Some(seal) = store.seal(run).await?.filter(|_| manifest.local && !is_over) else {
        return Ok(());
    };
    // The engine may have been upgraded since the run was stored.
    let mut plan = runner.plan(lane, Some(run.clone())).await?;
    plan.settings = Settings { engine: plan.settings.engine, ..manifest.settings };

    let scratch = tempfile::tempdir()?;
    let feed = Feed::of_run(store.clone(), run.clone(), seal.items);
    let record = runner.write(feed, plan, Some(scratch.path()), &mut ()).await?;
    Ok(deposit(store, run, &Stories::at(scratch.path()), Some(&record)).await?)
}
