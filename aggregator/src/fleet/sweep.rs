//! Finishing what a crash left half done, so that every run ends.

use std::{
    collections::{HashMap, HashSet},
    convert::Infallible,
    time::{Duration, Instant},
};

use plytale_chess::EngineId;
use plytale_fleet::{
    Bundle, Haste, Lane, Queue, Result, RunId, Servers, broker::Body, pulse, run::Fleet,
    state::Snapshot,
};
use plytale_telemetry::METRICS;

/// A run that has not moved for this many leases has its items asked again.
const STALLED_LEASES: u32 = 10;

struct Sweep<'a> {
    fleet: &'a Fleet,
    own_engine: Option<EngineId>,
    nudged: HashMap<RunId, Instant>,
    has_warned: bool,
}

pub async fn forever(fleet: &Fleet, own_engine: Option<EngineId>) -> Infallible {
    let mut sweep = Sweep { fleet, own_engine, nudged: HashMap::new(), has_warned: false };
    loop {
        if let Err(error) = sweep.once().await {
            tracing::error!(%error, "the sweep has failed");
        }
        let pause = Duration::from_secs(fleet.servers.settings.sweep_seconds.get().into());
        pulse::resting(tokio::time::sleep(pause)).await;
    }
}

impl Sweep<'_> {
    async fn once(&mut self) -> Result<()> {
        let Servers { state, broker, .. } = &self.fleet.servers;
        if !std::mem::replace(&mut self.has_warned, true)
            && state.evicts_live_state().await.unwrap_or(false)
        {
            tracing::warn!("Redis may evict live runs: set its maxmemory-policy to volatile-lru");
        }
        let presence = state.presence().await?;
        let serving = presence.engines.iter().map(|own| presence.engines_for(own, Lane::Users));
        state.tend_turns(serving.sum()).await?;
        let mut engines: HashSet<EngineId> = presence.engines.into_iter().collect();
        engines.extend(self.own_engine.clone());
        for lane in Lane::BOTH {
            let (runs, mut idle) = (state.live_runs(lane).await?, Duration::ZERO);
            for run in &runs {
                // One damaged run must not keep the others from being looked after.
                match self.tend(run, lane).await {
                    Ok(Some(live)) => {
                        idle = idle.max(live.idle);
                        engines.insert(live.manifest.settings.engine);
                    }
                    Ok(None) => (),
                    Err(error) => tracing::error!(%run, %error, "cannot look after a run"),
                }
            }
            METRICS.set_runs(lane, runs.len(), idle.as_secs());
        }
        for lane in Lane::BOTH {
            self.resend(&Queue::Answered(lane), Body::Answered).await?;
            for engine in &engines {
                self.resend(&Queue::Jobs(lane, engine.clone()), Body::Job).await?;
            }
        }
        // Nothing is sent to these again. Looking at them also has them watched for a lost leader.
        let ahead = engines
            .iter()
            .flat_map(|own| Haste::BOTH.map(|haste| Queue::Ahead(haste, own.clone())));
        for queue in ahead.chain([Queue::Dead]) {
            METRICS.set_queue(broker.queue_name(&queue), broker.waiting_in(&queue).await?);
        }
        Ok(())
    }

    async fn tend(&mut self, run: &RunId, lane: Lane) -> Result<Option<Snapshot>> {
        let (fleet, Servers { state, settings, .. }) = (self.fleet, &self.fleet.servers);
        let Some(live) = state.snapshot(run, lane).await? else {
            return self.clear_remains(run, lane).await.map(|()| None);
        };
        // The producer may have died, or Redis forgotten, just after the seal was stored.
        let seal = if live.sealed { None } else { fleet.store.seal(run).await? };
        let abandoned = !live.sealed
            && seal.is_none()
            && live.unfed.as_secs() > settings.abandon_seconds.get().into();
        if live.cancelled || abandoned {
            return fleet.cancel(run, lane).await.map(|()| None);
        }
        let fed = state
            .feed(run, lane, seal.as_ref().map_or(0, |seal| seal.items), seal.is_some())
            .await?;
        fleet.follow(run, lane, fed).await?;

        // Asking again repairs whatever else may have been lost, and sends no job that is queued.
        let stalled = STALLED_LEASES * Duration::from_secs(settings.lease_seconds.get().into());
        self.nudged.retain(|_, when| when.elapsed() < stalled);
        let is_due = live.idle > stalled && !live.open.is_empty() && !self.nudged.contains_key(run);
        if is_due && fleet.servers.broker.waiting_in(&Queue::Answered(lane)).await? == 0 {
            tracing::info!(%run, idle_seconds = live.idle.as_secs(), "a run is not moving; asking again");
            self.nudged.insert(run.clone(), Instant::now());
            let items: Vec<_> = live.open.iter().map(|(item, _)| item.clone()).collect();
            fleet.servers.announce(&items, live.at).await?;
        }
        Ok(Some(live))
    }

    /// In a Redis Cluster, some shards can still have a run that has ended or is lost. Those of a
    /// lost run are kept for a while, as they save work if it is submitted again.
    async fn clear_remains(&self, run: &RunId, lane: Lane) -> Result<()> {
        let Fleet { servers, store } = self.fleet;
        servers.state.forget(run, lane, u64::MAX).await?;
        if !servers.settings.cluster {
            return Ok(());
        }
        match store.end(run).await? {
            Some(end) => servers.state.forget(run, lane, end.round).await,
            None => servers.state.forget_abandoned(run, lane).await,
        }
    }

    /// An older worker gives up a bundle that it cannot read, and would do so again. Such bundles
    /// are withdrawn, so that their items ask in a form that it knows. This returns the others.
    async fn readable(&self, queue: &Queue, lost: Vec<String>) -> Result<Vec<String>> {
        let servers = &self.fleet.servers;
        let Queue::Jobs(_, engine) = queue else { return Ok(lost) };
        if !servers.state.has_older_workers(engine).await? {
            return Ok(lost);
        }
        let mut readable = Vec::new();
        for text in lost {
            match text.parse::<Bundle>() {
                Ok(bundle) if !bundle.is_plain() => servers.withdraw(&bundle).await?,
                _ => readable.push(text),
            }
        }
        Ok(readable)
    }

    async fn resend(&self, queue: &Queue, body: fn(String) -> Body) -> Result<()> {
        let Servers { state, broker, .. } = &self.fleet.servers;
        let waiting = broker.waiting_in(queue).await?;
        METRICS.set_queue(broker.queue_name(queue), waiting);
        let mut is_empty = waiting == 0;
        loop {
            let (at, lost) = state.overdue(queue, std::mem::take(&mut is_empty)).await?;
            if lost.is_empty() {
                return Ok(());
            }
            tracing::warn!(
                queue = broker.queue_name(queue),
                count = lost.len(),
                "sending lost messages again"
            );
            METRICS.resent.inc_by(lost.len() as u64);
            let lost = self.readable(queue, lost).await?;
            broker.publish(queue, lost.into_iter().map(body).collect(), at).await?;
        }
    }
}
