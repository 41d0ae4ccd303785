//! An item whose answers have come: run its round, then ask for more or store its story.

use std::sync::Arc;

use plytale_cache::Memo;
use plytale_fleet::{
    FleetError, ItemRef, Result, RunId,
    broker::{Body, Handled, Received},
    message::{Place, Remark},
    run::Fleet,
    state::{Ask, Finish, Opened},
    store::{CHUNK, RunItem},
};
use plytale_story::{
    Item,
    stats::{Tally, Total},
    task::step_packed,
};
use plytale_telemetry::{METRICS, Trace};
use tracing::Instrument;

use super::cache::OnServers;
use crate::round::{self, Given, RoundEnd};

/// An aggregator's death counts against every item that it held, so this is generous.
const MOST_TRIES: u64 = 20;

pub struct Rounds<'a> {
    fleet: &'a Fleet,
    /// The chunk of input that was read last, as items are admitted in order.
    chunk: Option<((RunId, i64, u64), Vec<RunItem>)>,
}

impl<'a> Rounds<'a> {
    pub fn new(fleet: &'a Fleet) -> Rounds<'a> {
        Rounds { fleet, chunk: None }
    }

    pub async fn handle(&mut self, message: Received) -> Result<Handled> {
        let name = if let Body::Answered(name) = &message.body { name.parse().ok() } else { None };
        let Some(item) = name else {
            return Ok(Handled::Dead("the message names no item".to_owned()));
        };
        let Some(mut opened) = self.fleet.servers.state.open_item(&item, &message).await? else {
            return Ok(Handled::Done);
        };
        let mut tally =
            Tally::from_iter([(Total::Searches, opened.searches), (Total::Nodes, opened.nodes)]);
        let (run_item, outcome) = match self.run_item(&item, &mut opened).await {
            Ok(run_item) => {
                // A job that items share is in the trace of only one of them.
                let is_own = |trace: &&Trace| {
                    run_item.trace.as_ref().is_none_or(|own| own.is_same_trace(trace))
                };
                let parent = message.trace.as_ref().filter(is_own).or(run_item.trace.as_ref());
                let span = Trace::adopt(
                    parent,
                    tracing::info_span!("tell", run = %item.run, item = run_item.item.id),
                );
                let outcome =
                    self.advance(&item, &run_item, opened, &mut tally).instrument(span).await;
                (Some(run_item), outcome)
            }
            Err(error) => (None, Err(error)),
        };
        let failure = match outcome {
            Ok(Advance::Waiting) => return Ok(Handled::Done),
            Ok(Advance::Told) => None,
            Ok(Advance::Failed(reason)) => Some(reason),
            // Trying again would not mend it, and a run must end.
            Err(error @ FleetError::Damaged { .. }) => Some(error.to_string()),
            Err(error) => return Err(error),
        };
        let earlier = run_item.as_ref().and_then(|run_item| run_item.item.earlier.as_ref());
        if let Some(earlier) = earlier.filter(|_| failure.is_some()) {
            self.store(&item, Memo::new(earlier.stale(), 0), &mut tally).await?;
        }
        let remark = failure.map(|reason| match run_item {
            Some(run_item) => Remark { place: run_item.place, id: Some(run_item.item.id), reason },
            None => Remark {
                place: Place { file: item.run.to_string(), line: item.index + 1 },
                id: None,
                reason,
            },
        });
        self.finish(&item, remark, &tally).await.map(|()| Handled::Done)
    }

    async fn run_item(&mut self, item: &ItemRef, opened: &mut Opened) -> Result<RunItem> {
        if let Some(run_item) = opened.task.take() {
            return Ok(run_item);
        }
        let key = (item.run.clone(), opened.manifest.submitted, item.index / CHUNK);
        if self.chunk.as_ref().is_none_or(|(held, _)| *held != key) {
            self.chunk = self.fleet.store.chunk(&item.run, key.2).await?.map(|tasks| (key, tasks));
        }
        let run_item =
            self.chunk.as_ref().and_then(|(_, tasks)| tasks.get((item.index % CHUNK) as usize));
        let cause = "the aggregator's store lacks it; every role must have the same `fleet.store`";
        run_item.cloned().ok_or_else(|| FleetError::damaged("the item", cause))
    }

    async fn advance(
        &self,
        name: &ItemRef,
        run_item: &RunItem,
        opened: Opened,
        tally: &mut Tally,
    ) -> Result<Advance> {
        let too_often = (opened.tries > MOST_TRIES)
            .then(|| format!("{MOST_TRIES} aggregators took it up, and none finished"));
        let settings = Arc::new(opened.manifest.settings);
        let mut cache = OnServers::new(self.fleet, run_item, &settings);
        cache.keep_expensive(opened.answers.iter()).await?;
        if let Some(reason) = opened.failure.or(too_often) {
            return Ok(Advance::Failed(reason));
        }
        let item = Item::try_from(&run_item.item)
            .map_err(|error| FleetError::damaged("the item", error))?;
        let given = Arc::new(Given { item, settings: settings.clone(), step: step_packed });
        // After its first search an item is past what the cache had for it.
        let round = round::run(&given, opened.answers, opened.searches == 0, &mut cache).await?;
        METRICS.cache_hits.inc_by(round.cache_hits);
        match round.end {
            RoundEnd::Crashed(reason) => Ok(Advance::Failed(reason)),
            RoundEnd::Done(memo) => {
                tally.extend([(Total::CacheHits, memo.answers.saturating_sub(opened.searches))]);
                self.store(name, *memo, tally).await
            }
            RoundEnd::Needs(needs) => {
                let ask = Ask {
                    item: name,
                    task: run_item,
                    questions: &needs.questions,
                    found: &round.cached,
                    progress: needs.progress.0,
                };
                self.fleet.servers.ask(ask).await.map(|()| Advance::Waiting)
            }
        }
    }

    async fn store(&self, name: &ItemRef, told: Memo, tally: &mut Tally) -> Result<Advance> {
        self.fleet.store.put_story(&name.run, &told.story.id, told.json).await?;
        tally.extend(Tally::of(&told.story).iter());
        Ok(Advance::Told)
    }

    async fn finish(&self, item: &ItemRef, failure: Option<Remark>, tally: &Tally) -> Result<()> {
        let how = failure.as_ref().map_or(Finish::Told, Finish::Failed);
        let admission = self.fleet.servers.state.finish(item, how, tally).await?;
        if admission.is_some() {
            METRICS.items(item.lane, failure.is_none()).inc();
            failure
                .inspect(|remark| tracing::error!(run = %item.run, %remark, "an item has failed"));
        }
        self.fleet.follow(&item.run, item.lane, admission).await
    }
}

enum Advance {
    Waiting,
    /// Its story is in the store.
    Told,
    Failed(String),
}
