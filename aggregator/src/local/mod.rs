//! A run on one machine: a window of items, each stepped again when its questions are answered.

mod threads;
mod waiting;

use std::{collections::BTreeMap, num::NonZeroUsize, sync::Arc, time::Instant};

use async_channel::{Receiver, Sender};
use plytale_cache::{CacheError, Memo, SqliteCache};
use plytale_chess::{Answers, Question};
use plytale_fleet::message::{Entry, Outcome, Place, Remark};
use plytale_story::{Earlier, Item, Settings, task::step_packed};
use threads::{Returned, Threads};
use waiting::{Index, Waiting};

use crate::{
    Event, FolderError, RunError, RunFolder, RunRecord,
    given::{Given, Keeping, StepFn},
    round::{Round, RoundEnd},
};

/// Enough that the engines have work while the oldest item is in its last, narrow rounds.
const ITEMS_PER_ENGINE: usize = 8;
/// How many items at the input's end take turns. More would only hold back their stories.
const LAST_ITEMS_PER_ENGINE: usize = 2;
/// One being searched and one ready, so that no engine waits while a story is told.
const JOBS_PER_ENGINE: usize = 2;
/// More would only wait for the one thread that reads the input.
const MOST_THREADS: usize = 16;

/// What joins a run on one machine to its input and its engines.
pub struct Channels {
    /// The input, in order. It is complete when this channel closes.
    pub entries: Receiver<Entry>,
    /// Takes the questions that the cache cannot answer to the engines.
    pub jobs: Sender<Question>,
    /// Brings back each job's answer or failure, in any order.
    pub outcomes: Receiver<Outcome>,
    /// How many engines take the jobs, which decides how many items and jobs are open at once.
    pub engines: NonZeroUsize,
}

/// Runs every entry's task. With a folder the outputs are written there, and it is left for the
/// caller to finish.
pub async fn run<'a>(
    settings: &Settings,
    channels: Channels,
    cache: &SqliteCache,
    folder: impl Into<Option<&'a mut RunFolder>>,
    observe: impl FnMut(Event),
) -> Result<RunRecord, RunError> {
    run_keeping(None, settings, channels, cache, folder.into(), observe).await
}

/// The same, and with the answers that a store keeps for each story.
pub async fn run_keeping(
    keeping: Option<Keeping>,
    settings: &Settings,
    channels: Channels,
    cache: &SqliteCache,
    folder: Option<&mut RunFolder>,
    observe: impl FnMut(Event),
) -> Result<RunRecord, RunError> {
    let threads = Threads::new(cache, channels.engines.get().min(MOST_THREADS))?;
    drive(Run { keeping, ..Run::new(settings, cache, threads) }, channels, folder, observe).await
}

async fn drive(
    mut run: Run<'_>,
    channels: Channels,
    mut folder: Option<&mut RunFolder>,
    mut observe: impl FnMut(Event),
) -> Result<RunRecord, RunError> {
    let started = Instant::now();
    let (engines, mut reading) = (channels.engines.get(), true);
    while reading || !run.window.is_empty() {
        let has_room = reading && run.window.len() < engines.saturating_mul(ITEMS_PER_ENGINE);
        tokio::select! {
            biased;
            outcome = channels.outcomes.recv() => run.settle(outcome.map_err(|_| RunError::NoWorkers)?)?,
            Some(returned) = run.threads.next() => run.follow(returned?, &mut observe)?,
            entry = channels.entries.recv(), if has_room => match entry {
                Ok(entry) => {
                    if let (Entry::Item { place, .. }, Some(folder)) = (&entry, &mut folder) {
                        folder.has_input(&place.file);
                    }
                    run.admit(entry, &mut observe);
                }
                Err(_) => {
                    reading = false;
                    let last = engines.saturating_mul(LAST_ITEMS_PER_ENGINE) as Index;
                    run.waiting.take_turns(run.admitted.saturating_sub(last));
                }
            },
        }
        run.write_finished(folder.as_deref_mut(), &mut observe)?;
        while let Some(job) = run.next_job(engines.saturating_mul(JOBS_PER_ENGINE)) {
            channels.jobs.send(job).await.map_err(|_| RunError::NoWorkers)?;
        }
        observe(Event::Progress(run.progress()));
        observe(Event::Searches(run.record.searches));
        // A run from the cache never waits, and must still let a signal through.
        tokio::task::yield_now().await;
    }
    run.record.seconds = (started.elapsed().as_secs_f64() * 100.0).round() / 100.0;
    Ok(run.record)
}

struct Run<'a> {
    step: StepFn,
    keeping: Option<Keeping>,
    settings: Arc<Settings>,
    cache: &'a SqliteCache,
    /// The items that are admitted and not yet written.
    window: BTreeMap<Index, Slot>,
    waiting: Waiting,
    threads: Threads,
    record: RunRecord,
    admitted: Index,
    admitted_weight: f64,
    share_read: Option<f64>,
}

enum Slot {
    Open(Box<Open>),
    /// It is in a round, and this much of its weight is left.
    Telling(f64),
    Told(Box<Memo>),
    /// With its last story, if it has one.
    Failed(Remark, Option<Earlier>),
}

struct Open {
    given: Arc<Given>,
    place: Place,
    answers: Answers,
    /// How many questions this round has, and how many of them are still out.
    asked: usize,
    unanswered: usize,
    /// The share of the item's work that is done at the start and at the end of this round.
    round: (f64, f64),
}

impl Open {
    fn weight_left(&self) -> f64 {
        let (from, to) = self.round;
        let done = to - (to - from) * self.unanswered as f64 / self.asked.max(1) as f64;
        (1.0 - done) * self.given.item.weight() as f64
    }
}

impl<'a> Run<'a> {
    fn new(settings: &Settings, cache: &'a SqliteCache, threads: Threads) -> Run<'a> {
        Run {
            step: step_packed,
            keeping: None,
            settings: Arc::new(settings.clone()),
            cache,
            window: BTreeMap::new(),
            waiting: Waiting::default(),
            threads,
            record: RunRecord::new(settings),
            admitted: 0,
            admitted_weight: 0.0,
            share_read: None,
        }
    }

    fn admit(&mut self, entry: Entry, observe: &mut impl FnMut(Event)) {
        match entry {
            Entry::Item { item, place, share_read } => {
                let index = self.admitted;
                self.admitted += 1;
                self.admitted_weight += item.weight() as f64;
                self.share_read = share_read;
                let answers = Answers::default();
                let given =
                    Given::new(*item, self.settings.clone(), self.step, self.keeping.clone());
                let open = Open {
                    given: Arc::new(given),
                    place,
                    answers,
                    asked: 0,
                    unanswered: 0,
                    round: (0.0, 0.0),
                };
                self.advance(index, Box::new(open));
            }
            other => {
                observe(Event::Input(&other));
                self.record.intake.count(other);
            }
        }
    }

    /// Has an item told again once it waits for nothing.
    fn advance(&mut self, index: Index, open: Box<Open>) {
        if open.unanswered > 0 {
            self.window.insert(index, Slot::Open(open));
        } else {
            self.window.insert(index, Slot::Telling(open.weight_left()));
            self.threads.add(index, open);
        }
    }

    fn follow(
        &mut self,
        Returned { index, mut open, round }: Returned,
        observe: &mut impl FnMut(Event),
    ) -> Result<(), CacheError> {
        let Round { end, answers, cache_hits, .. } = round;
        open.answers = answers;
        self.record.cache_hits += cache_hits;
        let needs = match end {
            RoundEnd::Done(memo) => {
                self.window.insert(index, Slot::Told(memo));
                return Ok(());
            }
            RoundEnd::Crashed(reason) => {
                self.fail(index, *open, reason);
                return Ok(());
            }
            RoundEnd::Needs(needs) => needs,
        };
        if let Some(preview) = &needs.preview {
            observe(Event::Preview(&open.given.item.id, preview));
        }
        (open.asked, open.round) = (needs.questions.len(), needs.progress);
        for (question, stage) in needs.questions.into_iter().zip(needs.stages) {
            // It may have been answered for another item while this one was being told.
            let cached = self.cache.get(&question)?.map(Arc::new);
            if cached.is_some_and(|answer| open.answers.insert(question.clone(), answer).is_ok()) {
                self.record.cache_hits += 1;
            } else {
                open.unanswered += 1;
                self.waiting.join(question, stage, index);
            }
        }
        self.advance(index, open);
        Ok(())
    }

    fn settle(&mut self, Outcome { question, result }: Outcome) -> Result<(), CacheError> {
        let Some((stage, waiters)) = self.waiting.settle(&question) else { return Ok(()) };
        if let Ok(answer) = &result {
            self.cache.put(&question, answer)?;
            self.record.count_search(stage, answer.nodes);
        }
        for index in waiters {
            let mut open = match self.window.remove(&index) {
                Some(Slot::Open(open)) => open,
                failed_before => {
                    self.window.extend(failed_before.map(|slot| (index, slot)));
                    continue;
                }
            };
            let taken = result.clone().and_then(|answer| {
                open.answers.insert(question.clone(), answer).map_err(|misfit| misfit.to_string())
            });
            match taken {
                Ok(()) => {
                    open.unanswered -= 1;
                    self.advance(index, open);
                }
                Err(reason) => self.fail(index, *open, reason),
            }
        }
        Ok(())
    }

    fn fail(&mut self, index: Index, open: Open, reason: String) {
        let Item { id, earlier, .. } = &open.given.item;
        let remark = Remark { place: open.place, id: Some(id.clone()), reason };
        self.window.insert(index, Slot::Failed(remark, earlier.clone()));
    }

    fn next_job(&mut self, most: usize) -> Option<Question> {
        self.waiting.next_job(most, |index| matches!(self.window.get(&index), Some(Slot::Open(_))))
    }

    fn write_finished(
        &mut self,
        mut folder: Option<&mut RunFolder>,
        observe: &mut impl FnMut(Event),
    ) -> Result<(), FolderError> {
        while let Some(oldest) = self.window.first_entry() {
            match oldest.get() {
                Slot::Open(_) | Slot::Telling(_) => break,
                Slot::Told(memo) => {
                    if let Some(folder) = &mut folder {
                        folder.append_json(&memo.json)?;
                    }
                    self.record.count(&memo.story);
                    observe(Event::Told(&memo.story));
                }
                Slot::Failed(remark, earlier) => {
                    if let Some(story) = earlier.as_ref().map(Earlier::stale) {
                        if let Some(folder) = &mut folder {
                            folder.append(&story)?;
                        }
                        self.record.count(&story);
                    }
                    observe(Event::Failed(remark));
                    self.record.count_failure(remark.clone());
                }
            }
            oldest.remove();
        }
        Ok(())
    }

    fn progress(&self) -> Option<f64> {
        let left = self.window.values().map(|slot| match slot {
            Slot::Open(open) => open.weight_left(),
            Slot::Telling(left) => *left,
            Slot::Told(_) | Slot::Failed(..) => 0.0,
        });
        Some(self.share_read? * (1.0 - left.sum::<f64>() / self.admitted_weight.max(1.0)))
    }
}

#[cfg(test)]
mod tests {
    use plytale_chess::{EngineId, Recall};
    use plytale_settings::Config;
    use plytale_story::{format::Story, task::Stepped};

    use super::*;

    fn tell_or_crash(item: &Item, settings: &Settings, answers: &dyn Recall) -> Stepped<Story> {
        assert!(item.id != "second", "a slip in the story logic");
        step_packed(item, settings, answers)
    }

    #[tokio::test]
    async fn a_panic_fails_only_its_item() {
        let scratch = tempfile::tempdir().unwrap();
        let cache = SqliteCache::open(&scratch.path().join("cache")).unwrap();
        let settings = Config::default().pin(EngineId::new("Engine", &[])).unwrap();
        let ((input, entries), (jobs, _queue), (_replies, outcomes)) =
            (async_channel::unbounded(), async_channel::unbounded(), async_channel::unbounded());
        for id in ["first", "second", "third"] {
            let item = Box::new(Item { id: id.to_owned(), ..Item::default() });
            let place = Place { file: "games".to_owned(), line: 1 };
            input.try_send(Entry::Item { item, place, share_read: None }).unwrap();
        }
        drop(input);
        let channels = Channels { entries, jobs, outcomes, engines: NonZeroUsize::MIN };
        let run = Run::new(&settings, &cache, Threads::new(&cache, 1).unwrap());
        let record =
            drive(Run { step: tell_or_crash, ..run }, channels, None, |_| ()).await.unwrap();
        assert_eq!((record.items, record.failed), (2, 1));
        assert!(record.failed_items[0].reason.ends_with("a slip in the story logic"));
    }
}
