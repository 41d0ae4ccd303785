//! Items into a run on the fleet. They wait in the store, and only a window of them is live, so
//! a producer never waits for the engines and the backlog stays bounded.

use async_channel::Receiver;
use plytale_chess::{Answers, Question};
use plytale_fleet::{
    FleetError, ItemRef, Queue, Result, RunId,
    message::{Entry, Intake, Place},
    run::Fleet,
    state::{Admission, Ask, Workload},
    store::{CHUNK, Manifest, RunItem, Seal},
};
use plytale_story::{Item, StoredItem, Telling, tell};
use plytale_telemetry::Trace;
use tracing::Instrument;

/// The adding of one input's items to a run. Submitting the same input under the same run id again
/// adds only what is missing.
pub struct Submission<'a> {
    fleet: &'a Fleet,
    run: &'a RunId,
    manifest: Manifest,
    /// Nothing is written until there is an item.
    begun: bool,
    /// How many items an earlier, complete submission had.
    sealed_at: Option<u64>,
    stored: u64,
    chunk: Vec<(Item, Place)>,
    intake: Intake,
}

impl<'a> Submission<'a> {
    /// Prepares to submit items to a run. Nothing is written until there is an item.
    pub fn new(fleet: &'a Fleet, run: &'a RunId, manifest: Manifest) -> Submission<'a> {
        let (chunk, intake) = Default::default();
        Submission { fleet, run, manifest, begun: false, sealed_at: None, stored: 0, chunk, intake }
    }

    /// Takes entries until their channel closes. `observe` sees those that are not items.
    pub async fn take(
        &mut self,
        entries: Receiver<Entry>,
        mut observe: impl FnMut(&Entry),
    ) -> Result<()> {
        while let Ok(entry) = entries.recv().await {
            match entry.into_item() {
                Ok((item, place, _)) => self.chunk.push((item, place)),
                Err(other) => {
                    observe(&other);
                    self.intake.count(other);
                }
            }
            if self.chunk.len() as u64 == CHUNK {
                self.store_chunk().await?;
            }
        }
        Ok(())
    }

    /// Says that the input is complete. With no items, no run has been made.
    pub async fn seal(mut self) -> Result<Seal> {
        if !self.chunk.is_empty() {
            self.store_chunk().await?;
        }
        let seal = Seal { items: self.stored, intake: std::mem::take(&mut self.intake) };
        if self.begun {
            let store = &self.fleet.store;
            if store.chunk(self.run, self.stored.div_ceil(CHUNK)).await?.is_some() {
                return Err(self.other_input());
            }
            store.add_seal(self.run, &seal).await?;
            self.fleet.follow(self.run, self.manifest.lane, self.feed(true).await?).await?;
        }
        Ok(seal)
    }

    async fn begin(&mut self) -> Result<()> {
        let (Fleet { servers, store }, run, lane) = (self.fleet, self.run, self.manifest.lane);
        if run.is_latest() {
            return Err(self.conflict("cannot be made: that name stands for the published run"));
        }
        // Both servers are tried first, so that a wrong address leaves no trace of a run.
        let (local, mut is_new) = (self.manifest.local, false);
        if !local {
            is_new = servers.state.snapshot(run, lane).await?.is_none();
            servers
                .broker
                .waiting_in(&Queue::Jobs(lane, self.manifest.settings.engine.clone()))
                .await?;
        }
        match store.add_manifest(run, &self.manifest).await? {
            Some(earlier)
                if (earlier.lane, earlier.local, &earlier.settings)
                    != (lane, local, &self.manifest.settings) =>
            {
                return Err(self.conflict("was submitted with other settings: use another id"));
            }
            Some(earlier) => self.manifest = earlier,
            None => (),
        }
        self.sealed_at = store.seal(run).await?.map(|seal| seal.items);
        if is_new && store.end(run).await?.is_none() {
            servers.state.begin(run, &self.manifest, None).await?;
        }
        Ok(())
    }

    async fn store_chunk(&mut self) -> Result<()> {
        if !std::mem::replace(&mut self.begun, true) {
            self.begin().await?;
        }
        let (first, mut items, mut tasks) = (self.stored, Vec::new(), Vec::new());
        for (item, place) in std::mem::take(&mut self.chunk) {
            let span = tracing::info_span!(parent: None, "submit", run = %self.run, item = item.id);
            tasks.push(RunItem {
                item: (&item).into(),
                place,
                trace: span.in_scope(Trace::current),
            });
            items.push((item, span));
        }
        self.stored += tasks.len() as u64;
        if self.sealed_at.is_some_and(|items| self.stored > items) {
            return Err(self.other_input());
        }
        let earlier = self.fleet.store.add_chunk(self.run, first / CHUNK, &tasks).await?;
        if earlier.is_some_and(|earlier| !is_same_input(&earlier, &tasks)) {
            return Err(self.other_input());
        }

        let Some(Admission { at, items: admitted, .. }) = self.feed(false).await? else {
            return Ok(());
        };
        let (servers, mut others) = (&self.fleet.servers, Vec::new());
        let open_items = admitted.len() as u64;
        for name in admitted {
            let own = name
                .index
                .checked_sub(first)
                .and_then(|index| items.iter().zip(&tasks).nth(index as usize));
            let round =
                own.map(|own| (own, tell(&own.0.0, &self.manifest.settings, &Answers::default())));
            let Some((((_, span), task), Telling::Needs(needs))) = round else {
                others.push(name);
                continue;
            };
            let workload = Workload { open_items, ..Workload::default() };
            let asking = self.ask_first(&name, task, needs.questions, workload);
            if !asking.instrument(span.clone()).await? {
                others.push(name);
            }
        }
        servers.announce(&others, at).await
    }

    /// Sends an item's first jobs. False if the item is for an aggregator to start, as it may have
    /// its answers in the cache or the store, or need them in another form for older workers.
    async fn ask_first(
        &self,
        item: &ItemRef,
        task: &RunItem,
        questions: Vec<Question>,
        workload: Workload,
    ) -> Result<bool> {
        let (Fleet { servers, store }, settings) = (self.fleet, &self.manifest.settings);
        if questions.iter().any(|own| own.steady().is_some() || task.is_expensive(own, settings))
            || store.has_kept_answers(&task.item.id, settings).await?
        {
            return Ok(false);
        }
        let (cached, mut missing, mut found) =
            (servers.state.cached(&questions).await?, Vec::new(), Vec::new());
        for (question, answer) in questions.into_iter().zip(cached) {
            match answer {
                Some(answer) => found.push((question, answer.into())),
                None => missing.push(question),
            }
        }
        let ask = Ask { item, task, questions: &missing, found: &found, progress: 0.0 };
        match servers.ask_under(ask, workload).await {
            Err(FleetError::Damaged { .. }) => Ok(false),
            asked => asked.map(|()| !missing.is_empty()),
        }
    }

    /// `None` when the run has been told to its end already, or is not the fleet's to tell.
    async fn feed(&self, sealed: bool) -> Result<Option<Admission>> {
        if self.manifest.local {
            return Ok(None);
        }
        let fed = self
            .fleet
            .servers
            .state
            .feed(self.run, self.manifest.lane, self.stored, sealed)
            .await?;
        if fed.is_some() {
            return Ok(fed);
        }
        match self.fleet.store.end(self.run).await? {
            Some(end) if end.cancelled => Err(self.conflict("was cancelled: use another id")),
            Some(_) => Ok(None),
            None => Err(FleetError::Lost(self.run.clone())),
        }
    }

    fn other_input(&self) -> FleetError {
        self.conflict("was submitted with other input: use another id")
    }

    fn conflict(&self, why: &str) -> FleetError {
        FleetError::Conflict(self.run.clone(), why.to_owned())
    }
}

/// An item may have been re-checked since it was first submitted, or erased.
fn is_same_input(stored: &[RunItem], given: &[RunItem]) -> bool {
    let is_same =
        |(RunItem { item: one, .. }, RunItem { item: other, .. }): (&RunItem, &RunItem)| {
            *one == StoredItem::default()
                || one.id == other.id && one.has_source_of(other) && one.earlier == other.earlier
        };
    stored.len() == given.len() && stored.iter().zip(given).all(is_same)
}
