//! One round of one item: tell it from its answers, then ask for more or store its story.

use std::sync::Arc;

use plytale_chess::{Answer, Answers, Backed, Question};
use plytale_fleet::{
    FleetError, ItemRef, Result, RunId,
    broker::{Body, Received, Verdict},
    memo::Memo,
    message::{Place, Remark},
    run::Fleet,
    state::{Ask, Finish, Opened, Shelf},
    store::{CHUNK, Task},
    telemetry::{METRICS, Trace},
};
use plytale_story::{
    Item, Settings, Telling,
    stats::{Count, Tally},
    tell,
};
use tracing::Instrument;

/// An aggregator's death counts against every item that it held, so this is generous.
const MOST_TRIES: u64 = 20;

pub struct Rounds<'a> {
    fleet: &'a Fleet,
    /// The chunk of input that was read last, as items are admitted in order.
    chunk: Option<((RunId, i64, u64), Vec<Task>)>,
}

impl<'a> Rounds<'a> {
    pub fn new(fleet: &'a Fleet) -> Rounds<'a> {
        Rounds { fleet, chunk: None }
    }

    pub async fn handle(&mut self, message: Received) -> Result<Verdict> {
        let name = if let Body::Answered(name) = &message.body { name.parse().ok() } else { None };
        let Some(item) = name else {
            return Ok(Verdict::Dead("the message names no item".to_owned()));
        };
        let Some(mut opened) = self.fleet.servers.state.open_item(&item, &message).await? else {
            return Ok(Verdict::Done);
        };
        let mut tally =
            Tally::from_iter([(Count::Searches, opened.searches), (Count::Nodes, opened.nodes)]);
        let (task, outcome) = match self.task(&item, &mut opened).await {
            Ok(task) => {
                // A job that items share is in the trace of only one of them.
                let is_own =
                    |trace: &&Trace| task.trace.as_ref().is_none_or(|own| own.is_same_trace(trace));
                let parent = message.trace.as_ref().filter(is_own).or(task.trace.as_ref());
                let span = Trace::adopt(
                    parent,
                    tracing::info_span!("tell", run = %item.run, item = task.item.id),
                );
                let outcome = self.advance(&item, &task, opened, &mut tally).instrument(span).await;
                (Some(task), outcome)
            }
            Err(error) => (None, Err(error)),
        };
        let failure = match outcome {
            Ok(Outcome::Waiting) => return Ok(Verdict::Done),
            Ok(Outcome::Told) => None,
            Ok(Outcome::Failed(reason)) => Some(reason),
            // Trying again would not mend it, and a run must end.
            Err(error @ FleetError::Damaged { .. }) => Some(error.to_string()),
            Err(error) => return Err(error),
        };
        let earlier = task.as_ref().and_then(|task| task.item.earlier.as_ref());
        if let Some(earlier) = earlier.filter(|_| failure.is_some()) {
            self.store(&item, Memo::new(earlier.stale(), 0), &mut tally).await?;
        }
        let remark = failure.map(|reason| match task {
            Some(task) => Remark { place: task.place, id: Some(task.item.id), reason },
            None => Remark {
                place: Place { file: item.run.to_string(), line: item.index + 1 },
                id: None,
                reason,
            },
        });
        self.finish(&item, remark, &tally).await.map(|()| Verdict::Done)
    }

    async fn task(&mut self, item: &ItemRef, opened: &mut Opened) -> Result<Task> {
        if let Some(task) = opened.task.take() {
            return Ok(task);
        }
        let key = (item.run.clone(), opened.manifest.submitted, item.index / CHUNK);
        if self.chunk.as_ref().is_none_or(|(held, _)| *held != key) {
            self.chunk = self.fleet.store.chunk(&item.run, key.2).await?.map(|tasks| (key, tasks));
        }
        let task =
            self.chunk.as_ref().and_then(|(_, tasks)| tasks.get((item.index % CHUNK) as usize));
        let cause = "the aggregator's store lacks it; every role must have the same `fleet.store`";
        task.cloned().ok_or_else(|| FleetError::damaged("the item", cause))
    }

    /// Goes on for as long as the cache has every answer, and writes nothing until it has not.
    async fn advance(
        &self,
        name: &ItemRef,
        task: &Task,
        opened: Opened,
        tally: &mut Tally,
    ) -> Result<Outcome> {
        let too_often = (opened.tries > MOST_TRIES)
            .then(|| format!("{MOST_TRIES} aggregators took it up, and none finished"));
        self.keep_expensive(task, &opened.manifest.settings, opened.answers.iter()).await?;
        if let Some(reason) = opened.failure.or(too_often) {
            return Ok(Outcome::Failed(reason));
        }
        let (state, settings) = (&self.fleet.servers.state, opened.manifest.settings);
        // After its first search an item is past what the cache had for it.
        let mut shelf = Shelf::default();
        if opened.searches == 0 {
            if let Some(memo) = state.memo(&Memo::key(&task.item, &settings)).await? {
                METRICS.cache_hits.inc_by(memo.answers);
                tally.extend([(Count::CacheHits, memo.answers)]);
                return self.store(name, memo, tally).await;
            }
            shelf = state.shelf(&task.item.id, &settings).await?;
        }
        let item =
            Item::try_from(&task.item).map_err(|error| FleetError::damaged("the item", error))?;
        let (given, mut answers) = (Arc::new((item, settings, shelf)), opened.answers);
        let mut found = Vec::new();
        loop {
            let (telling, shelved);
            (telling, (answers, shelved)) = match tell_aside(given.clone(), answers).await {
                Ok(told) => told,
                Err(crash) => return Ok(Outcome::Failed(format!("telling it crashed: {crash}"))),
            };
            METRICS.cache_hits.inc_by(shelved.len() as u64);
            found.extend(shelved);
            let needs = match telling {
                Telling::Needs(needs) => needs,
                Telling::Told(story) => {
                    tally.extend([(
                        Count::CacheHits,
                        (answers.count() as u64).saturating_sub(opened.searches),
                    )]);
                    let found = found.iter().map(|(question, answer)| (question, &**answer));
                    self.keep_expensive(task, &given.1, found).await?;
                    if given.2.count() != answers.count() {
                        state.shelve(&task.item.id, &given.1, &answers).await?;
                    }
                    let memo = Memo::new(*story, answers.count());
                    state.put_memo(&Memo::key(&task.item, &given.1), &memo).await?;
                    return self.store(name, memo, tally).await;
                }
            };
            let (cached, mut questions) = (state.cached(&needs.questions).await?, Vec::new());
            for (question, mut answer) in needs.questions.into_iter().zip(cached) {
                if answer.is_none() && task.is_expensive(&question, &given.1) {
                    answer = self.fleet.store.answer(&question).await?;
                }
                match answer.map(Arc::new) {
                    Some(answer) if answers.insert(question.clone(), answer.clone()).is_ok() => {
                        METRICS.cache_hits.inc();
                        found.push((question, answer));
                    }
                    _ => questions.push(question),
                }
            }
            if !questions.is_empty() {
                let ask = Ask {
                    item: name,
                    task,
                    questions: &questions,
                    found: &found,
                    progress: needs.progress.0,
                };
                return self.fleet.servers.ask(ask).await.map(|()| Outcome::Waiting);
            }
        }
    }

    async fn keep_expensive(
        &self,
        task: &Task,
        settings: &Settings,
        answers: impl Iterator<Item = (&Question, &Answer)>,
    ) -> Result<()> {
        for (question, answer) in
            answers.filter(|(question, _)| task.is_expensive(question, settings))
        {
            self.fleet.store.keep_answer(question, answer).await?;
        }
        Ok(())
    }

    async fn store(&self, name: &ItemRef, told: Memo, tally: &mut Tally) -> Result<Outcome> {
        self.fleet.store.put_story(&name.run, &told.story.id, told.json).await?;
        tally.extend(Tally::of(&told.story).iter());
        Ok(Outcome::Told)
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

enum Outcome {
    Waiting,
    /// Its story is in the store.
    Told,
    Failed(String),
}

/// Off the runtime, which must stay free for heartbeats.
async fn tell_aside(
    given: Arc<(Item, Settings, Shelf)>,
    answers: Answers,
) -> Result<(Telling, (Answers, Vec<(Question, Arc<Answer>)>)), tokio::task::JoinError> {
    tokio::task::spawn_blocking(move || {
        let (item, settings, shelf) = &*given;
        let answers = Backed::new(answers, |question: &Question| shelf.get(question));
        (tell(item, settings, &answers), answers.into_parts())
    })
    .await
}
