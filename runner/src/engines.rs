//! This machine's engines, shared by every run. A free engine serves the most urgent run that has a job.

use std::{
    collections::BTreeMap,
    sync::{
        Arc,
        atomic::{AtomicU64, Ordering},
    },
};

use async_channel::{Receiver, Sender};
use futures_util::future::select_all;
use plytale_chess::Question;
use plytale_engine::Searcher;
use plytale_fleet::message::Outcome;
use plytale_settings::Lane;
use tokio::sync::watch;

const ENGINES_PER_QUESTION: usize = 2;

/// How soon a run is wanted, the most urgent first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Urgency {
    /// A reader is waiting for the answer to one question.
    Question,
    Batch(Lane),
}

/// Runs that are equally urgent are served in the order in which they began.
type Rank = (Urgency, u64);
type Runs = BTreeMap<Rank, Arc<EngineSide>>;

/// The engines end when this is dropped, or with the runtime.
pub struct Engines {
    runs: watch::Sender<Runs>,
    begun: AtomicU64,
}

struct EngineSide {
    jobs: Receiver<Question>,
    outcomes: Sender<Outcome>,
}

/// One run's way to the engines. Dropping it withdraws the jobs that no engine has taken.
pub struct Connection<'a> {
    pub jobs: Sender<Question>,
    pub outcomes: Receiver<Outcome>,
    engines: &'a Engines,
    rank: Rank,
}

impl Engines {
    pub fn start(searchers: Vec<Searcher>) -> Engines {
        let runs = watch::Sender::default();
        for (seat, searcher) in searchers.into_iter().enumerate() {
            tokio::spawn(serve(seat, searcher, runs.subscribe()));
        }
        Engines { runs, begun: AtomicU64::new(0) }
    }

    pub fn connect(&self, urgency: Urgency) -> Connection<'_> {
        // The scheduler bounds both, by the jobs that it lets out.
        let (jobs, queue) = async_channel::unbounded();
        let (replies, outcomes) = async_channel::unbounded();
        let rank = (urgency, self.begun.fetch_add(1, Ordering::Relaxed));
        let engine_side = Arc::new(EngineSide { jobs: queue, outcomes: replies });
        self.runs.send_modify(|runs| _ = runs.insert(rank, engine_side));
        Connection { jobs, outcomes, engines: self, rank }
    }
}

impl Drop for Connection<'_> {
    fn drop(&mut self) {
        self.engines.runs.send_modify(|runs| _ = runs.remove(&self.rank));
    }
}

async fn serve(seat: usize, mut searcher: Searcher, mut runs: watch::Receiver<Runs>) {
    while let Some((question, run)) = next_job(seat, &mut runs).await {
        let result = searcher.answer(&question).await;
        let result = result.map(Arc::new).map_err(|error| error.to_string());
        // The run may have ended meanwhile.
        let _ = run.outcomes.send(Outcome { question, result }).await;
    }
}

/// `None` once the engines are to end.
async fn next_job(
    seat: usize,
    runs: &mut watch::Receiver<Runs>,
) -> Option<(Question, Arc<EngineSide>)> {
    loop {
        let by_rank = served_by(seat, &runs.borrow_and_update());
        tokio::select! {
            biased;
            changed = runs.changed() => changed.ok()?,
            job = first_job(&by_rank), if !by_rank.is_empty() => return Some(job),
        }
    }
}

/// A question keeps a few engines to itself between its rounds. Otherwise each of its rounds would
/// wait for a search that had begun meanwhile.
fn served_by(seat: usize, runs: &Runs) -> Vec<Arc<EngineSide>> {
    let questions = runs.keys().filter(|(urgency, _)| *urgency == Urgency::Question).count();
    let count = if seat < questions * ENGINES_PER_QUESTION { questions } else { runs.len() };
    runs.values().take(count).cloned().collect()
}

/// Of several runs that have a job, the first in the list is taken.
async fn first_job(runs: &[Arc<EngineSide>]) -> (Question, Arc<EngineSide>) {
    let jobs = runs.iter().map(|run| {
        Box::pin(async move {
            match run.jobs.recv().await {
                Ok(question) => question,
                Err(_) => std::future::pending().await,
            }
        })
    });
    let (question, index, _) = select_all(jobs).await;
    (question, runs[index].clone())
}

#[cfg(test)]
mod tests {
    use std::num::NonZeroU8;

    use plytale_chess::{EngineId, Limits, Position};

    use super::*;

    fn question(depth: u8) -> Question {
        let depth = NonZeroU8::new(depth).unwrap();
        let limits = Limits { hash_mb: 1, depth, node_cap: 1, multipv: NonZeroU8::MIN };
        Question::new(&EngineId::new("Engine", &[]), limits, &Position::default(), &[]).unwrap()
    }

    #[tokio::test]
    async fn questions_go_first_then_users_then_earlier_runs_and_a_dropped_run_not_at_all() {
        let engines = Engines::start(Vec::new());
        let mut seen = engines.runs.subscribe();
        let lanes = [Lane::Nightly, Lane::Users, Lane::Users, Lane::Users];
        let mut runs = Vec::from(lanes.map(|lane| engines.connect(Urgency::Batch(lane))));
        runs.push(engines.connect(Urgency::Question));
        for (run, depth) in runs.iter().zip(1..) {
            run.jobs.try_send(question(depth)).unwrap();
        }
        runs.remove(2);
        assert_eq!(served_by(0, &seen.borrow()).len(), 1, "the question keeps this engine");
        for depth in [5, 2, 4, 1] {
            assert_eq!(next_job(ENGINES_PER_QUESTION, &mut seen).await.unwrap().0, question(depth));
        }
        drop(runs);
        drop(engines);
        assert!(next_job(ENGINES_PER_QUESTION, &mut seen).await.is_none());
    }
}
