//! An item whose answers have come: run its round, then ask for more or store its story.

use std::sync::atomic::Ordering;

use plytale_cache::Memo;
use plytale_fleet::{
    FleetError, ItemRef, Lane, Result,
    broker::{Body, Handled, Received},
    message::{Place, Remark},
    run::Fleet,
    state::{Ask, Finish, Gathered, Opened, Workload},
    store::Manifest,
};
use plytale_story::{
    stats::{Tally, Total},
    task::Preview,
};
use plytale_telemetry::{METRICS, Trace};
use tracing::Instrument;

use super::{
    cache::OnServers,
    held::{Held, HeldItem},
    older_workers,
};
use crate::round::{self, RoundEnd};

/// An aggregator's death counts against every item that it held, so this is generous.
const MOST_TRIES: u64 = 20;

pub struct Rounds<'a> {
    fleet: &'a Fleet,
    held: Held,
}

enum Advance {
    Waiting,
    /// Its story is in the store.
    Told,
    Failed(String),
    /// Its user has been erased, so there is nothing to tell.
    Erased,
}

impl<'a> Rounds<'a> {
    pub fn new(fleet: &'a Fleet) -> Rounds<'a> {
        let most = fleet.servers.settings.held_items.get() as usize;
        Rounds { fleet, held: Held::new(fleet.store.clone(), most) }
    }

    pub async fn handle(&self, message: Received) -> Result<Handled> {
        let name = if let Body::Answered(name) = &message.body { name.parse().ok() } else { None };
        let Some(item) = name else {
            return Ok(Handled::Dead("the message names no item".to_owned()));
        };
        let mut gathered = self.held.take_answers(&item);
        let reopening = self.fleet.servers.state.reopen_item(&item, &message, &mut gathered);
        let Some((opened, workload)) = reopening.await? else {
            return Ok(Handled::Done);
        };
        let manifest = opened.manifest.clone();
        let mut tally =
            Tally::from_iter([(Total::Searches, opened.searches), (Total::Nodes, opened.nodes)]);
        let outcome = match self.held.item(&item, &manifest).await {
            Ok(Some(held)) => {
                let (own, id) = (held.run_item.trace.as_ref(), &held.run_item.item.id);
                // A job that items share is in the trace of only one of them.
                let is_own = |trace: &&Trace| own.is_none_or(|own| own.is_same_trace(trace));
                let parent = message.trace.as_ref().filter(is_own).or(own);
                let span =
                    Trace::adopt(parent, tracing::info_span!("tell", run = %item.run, item = id));
                self.advance(&item, &held, opened, (workload, gathered.packs), &mut tally)
                    .instrument(span)
                    .await
            }
            Ok(None) => Ok(Advance::Erased),
            Err(error) => Err(error),
        };
        let advance = match outcome {
            // Trying again would not mend it, and a run must end.
            Err(error @ FleetError::Damaged { .. }) => Advance::Failed(error.to_string()),
            outcome => outcome?,
        };
        if !matches!(advance, Advance::Waiting) {
            self.held.release(&item);
            self.finish(&item, &manifest, advance, &tally).await?;
        }
        Ok(Handled::Done)
    }

    async fn advance(
        &self,
        name: &ItemRef,
        held: &HeldItem,
        opened: Opened,
        (workload, packs): (Workload, u64),
        tally: &mut Tally,
    ) -> Result<Advance> {
        let too_often = (opened.tries > MOST_TRIES)
            .then(|| format!("{MOST_TRIES} aggregators took it up, and none finished"));
        let mut cache = OnServers::new(self.fleet, &held.run_item, &held.given);
        cache.keep_expensive(opened.answers.iter()).await?;
        if let Some(reason) = opened.failure.or(too_often) {
            return Ok(Advance::Failed(reason));
        }
        // After its first search an item is past what the cache had for it.
        let mut round =
            round::run(&held.given, opened.answers, opened.searches == 0, &mut cache).await?;
        if self.fleet.servers.state.has_older_workers(&held.given.settings.engine).await? {
            round = older_workers::go_on(round, &held.given, &mut cache).await?;
        }
        METRICS.cache_hits.inc_by(round.cache_hits);
        match round.end {
            RoundEnd::Crashed(reason) => Ok(Advance::Failed(reason)),
            RoundEnd::Done(memo) => {
                let listed = self.held.listed(name, &opened.manifest).await?;
                self.fleet
                    .store
                    .add_story((&name.run, &opened.manifest), &listed, &memo.json)
                    .await?;
                tally.extend([(Total::CacheHits, memo.answers.saturating_sub(opened.searches))]);
                tally.extend(Tally::of(&memo.story).iter());
                Ok(Advance::Told)
            }
            RoundEnd::Needs(needs) => {
                if let Some(preview) = needs.preview.as_ref().filter(|_| name.lane == Lane::Users) {
                    self.show(name, held, preview).await?;
                }
                let ask = Ask {
                    item: name,
                    task: &held.run_item,
                    questions: &needs.questions,
                    found: &round.cached,
                    progress: needs.progress.0,
                };
                self.fleet.servers.ask_under(ask, workload).await?;
                held.put_answers(Gathered { answers: round.answers, packs });
                Ok(Advance::Waiting)
            }
        }
    }

    async fn show(&self, name: &ItemRef, held: &HeldItem, preview: &Preview) -> Result<()> {
        let parts = 1 + preview.moments.len();
        if held.previewed.swap(parts, Ordering::Relaxed) < parts {
            self.fleet.servers.state.put_preview(name, preview).await?;
        }
        Ok(())
    }

    async fn finish(
        &self,
        item: &ItemRef,
        manifest: &Manifest,
        advance: Advance,
        tally: &Tally,
    ) -> Result<()> {
        let (servers, is_told) = (&self.fleet.servers, matches!(advance, Advance::Told));
        let failure = match advance {
            Advance::Failed(reason) => self.fail(item, manifest, reason).await?,
            _ => None,
        };
        let how = failure.as_ref().map_or(Finish::Told, Finish::Failed);
        let admission = servers.state.finish(item, how, tally).await?;
        let is_first = admission.is_some();
        if is_first && is_told {
            METRICS.items(item.lane, true).inc();
            METRICS.count_story(item.lane, chrono::Utc::now().timestamp() - manifest.submitted);
        } else if let Some(remark) = failure.filter(|_| is_first) {
            METRICS.items(item.lane, false).inc();
            tracing::error!(run = %item.run, %remark, "an item has failed");
        }
        if is_first && item.lane == Lane::Users {
            servers.give_turn_after(Some(item)).await?;
        }
        self.fleet.follow(&item.run, item.lane, admission).await
    }

    /// Lets an item's last story stand in, and names the item. It is read anew, as it may have been
    /// erased, and then this gives `None`.
    async fn fail(
        &self,
        item: &ItemRef,
        manifest: &Manifest,
        reason: String,
    ) -> Result<Option<Remark>> {
        let (store, place) =
            (&self.fleet.store, Place { file: item.run.to_string(), line: item.index + 1 });
        let mut remark = Remark { place, id: None, reason };
        let naming = async {
            self.held.forget_chunk(item, manifest);
            let listed = self.held.listed(item, manifest).await?;
            remark.place = listed.place.clone();
            let Some(run_item) = store.item(&listed).await? else { return Ok(false) };
            if let Some(earlier) = store.earlier(&listed).await? {
                store
                    .put_story(&item.run, &run_item.item.id, Memo::new(earlier.stale(), 0).json)
                    .await?;
            }
            remark.id = Some(run_item.item.id);
            Ok(true)
        };
        match naming.await {
            Ok(false) => Ok(None),
            Ok(true) | Err(FleetError::Damaged { .. }) => Ok(Some(remark)),
            Err(error) => Err(error),
        }
    }
}
