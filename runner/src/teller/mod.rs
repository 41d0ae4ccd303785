//! Telling the store's runs on this machine, as a server with no fleet does. It goes game by game,
//! so that users take turns and each story is stored as soon as it is told.

mod game;
mod turns;

use std::{
    collections::{BTreeMap, HashMap},
    convert::Infallible,
    pin::pin,
    sync::{Mutex, MutexGuard, PoisonError},
    time::Duration,
};

use futures_util::future::{join, join_all, pending};
use plytale_fleet::{
    Lane, Result, RunId,
    message::Remark,
    run::{Fleet, Status},
    store::{Manifest, Unfinished},
};
use plytale_story::{
    stats::{Tally, Total},
    task::Preview,
};
use tokio::sync::Notify;
use tokio_util::sync::CancellationToken;
use turns::Turns;

use crate::Runner;

/// The earlier game has first call on the engines, and the others fill its gaps.
const LEAST_AT_ONCE: usize = 2;
const ENGINES_PER_GAME: usize = 2;
/// How long to wait for a store that takes no writes.
const PAUSE: Duration = Duration::from_secs(5);

/// Tells the runs that are added to it, and knows how they stand.
pub struct Teller {
    fleet: Fleet,
    state: Mutex<State>,
    added: Notify,
}

#[derive(Default)]
struct State {
    runs: HashMap<RunId, Live>,
    turns: [Turns; 2],
    games_begun: u64,
}

struct Live {
    manifest: Manifest,
    /// The games that are waiting or in hand.
    left: Unfinished,
    in_hand: BTreeMap<u64, InHand>,
    failed: BTreeMap<u64, Remark>,
    /// The counts of its finished games' searches, and of their moments.
    effort: Tally,
    moments: u64,
    stop: CancellationToken,
    problem: Option<String>,
}

#[derive(Default)]
struct InHand {
    /// The games that were begun earlier go first.
    number: u64,
    progress: f64,
    searches: u64,
    preview: Option<Preview>,
}

impl Teller {
    /// One with no runs. It uses only the fleet's store.
    pub fn new(fleet: Fleet) -> Teller {
        Teller { fleet, state: Mutex::default(), added: Notify::new() }
    }

    /// Tells whatever is added, for ever. It begins with the runs that an earlier stop left.
    pub async fn serve(&self, runner: &Runner) -> Infallible {
        let at_once = (runner.config().engine_count().get() / ENGINES_PER_GAME).max(LEAST_AT_ONCE);
        let lanes = Lane::BOTH.into_iter().flat_map(|lane| std::iter::repeat_n(lane, at_once));
        let abandoned_after = runner.config().fleet.abandon_seconds.get().into();
        join(
            self.resume(abandoned_after),
            join_all(lanes.map(|lane| self.tell_games(lane, runner))),
        )
        .await;
        pending().await
    }

    /// Takes on a run of the store, unless it is not for this machine or has nothing left to tell.
    pub async fn add(&self, run: &RunId) -> Result<()> {
        let (store, manifest) = (&self.fleet.store, self.fleet.store.manifest(run).await?);
        if !manifest.local || self.fleet.final_end(run).await?.is_some() {
            return Ok(());
        }
        let Some(seal) = store.seal(run).await? else { return Ok(()) };
        let indices: Vec<u64> = match store.end(run).await? {
            Some(before_retry) => before_retry.failed.into_keys().collect(),
            None => (0..seal.items).collect(),
        };
        let mut state = self.state();
        if !state.runs.contains_key(run) {
            let turns = &mut state.turns[manifest.lane as usize];
            indices.iter().for_each(|index| turns.add(run, manifest.owner, *index));
            let (in_hand, failed, effort, moments, stop, problem) = Default::default();
            let left = Unfinished { from: seal.items, others: indices.into_iter().collect() };
            let live = Live { manifest, left, in_hand, failed, effort, moments, stop, problem };
            state.runs.insert(run.clone(), live);
            self.added.notify_waiters();
        }
        Ok(())
    }

    /// Starts a finished run's failed items again, and returns how many there are.
    pub async fn retry(&self, run: &RunId) -> Result<usize> {
        let end = self.fleet.begin_retry(run).await?;
        self.add(run).await.map(|()| end.failed.len())
    }

    /// Stops work on a run, which the caller has ended in the store.
    pub fn drop_run(&self, run: &RunId) {
        let mut state = self.state();
        if let Some(live) = state.runs.remove(run) {
            live.stop.cancel();
            state.turns[live.manifest.lane as usize].remove(run);
        }
    }

    /// Adds to the store's word on a run what only its teller knows.
    pub fn complete(&self, status: &mut Status) {
        let state = self.state();
        let Some(live) = state.runs.get(&status.run).filter(|_| status.state.is_live()) else {
            return;
        };
        let in_hand = || live.in_hand.values();
        status.searches =
            live.effort.get(Total::Searches) + in_hand().map(|it| it.searches).sum::<u64>();
        (status.failed, status.moments) = (live.failed.len() as u64, live.moments);
        status.failed_items = live.failed.values().cloned().collect();
        status.problems.extend(live.problem.clone());
        status.place = state.place(&status.run, live).filter(|_| status.lane == Lane::Users);
        status.advance(in_hand().map(|own| own.progress).sum());
    }

    /// The items of a run that it has yet to finish. `None` if it is not telling the run.
    pub fn unfinished(&self, run: &RunId) -> Option<Unfinished> {
        self.change(run, |live| live.left.clone())
    }

    /// What is ready of a run's stories that are being told, by their items' indices.
    pub fn previews(&self, run: &RunId) -> Vec<(u64, Preview)> {
        let state = self.state();
        let in_hand = state.runs.get(run).into_iter().flat_map(|live| &live.in_hand);
        in_hand.filter_map(|(index, own)| Some((*index, own.preview.clone()?))).collect()
    }

    async fn resume(&self, abandoned_after: i64) {
        let runs = loop {
            match self.fleet.store.runs().await {
                Ok(runs) => break runs,
                Err(error) => tracing::error!(%error, "cannot look for unfinished runs"),
            }
            tokio::time::sleep(PAUSE).await;
        };
        for run in runs {
            let taking = async {
                let manifest = self.fleet.store.manifest(&run).await?;
                let is_old = chrono::Utc::now().timestamp() - manifest.submitted > abandoned_after;
                if manifest.local && is_old && self.fleet.store.seal(&run).await?.is_none() {
                    self.fleet.cancel(&run, manifest.lane).await?;
                }
                self.add(&run).await
            };
            if let Err(error) = taking.await {
                tracing::warn!(%run, %error, "passing over a run");
            }
        }
    }

    async fn tell_games(&self, lane: Lane, runner: &Runner) {
        loop {
            let mut added = pin!(self.added.notified());
            added.as_mut().enable();
            let next = self.state().begin(lane);
            let Some((run, index, manifest, stop)) = next else {
                added.await;
                continue;
            };
            let telling = game::Game { teller: self, run: &run, index, manifest }.tell(runner);
            let Some(failure) = stop.run_until_cancelled(telling).await else { continue };
            let is_last = self.change(&run, |live| {
                live.in_hand.remove(&index);
                live.failed.extend(failure.map(|remark| (index, remark)));
                live.left.others.remove(&index);
                live.left.others.is_empty()
            });
            if is_last == Some(true) {
                self.end(&run).await;
            }
        }
    }

    async fn end(&self, run: &RunId) {
        while let Some((effort, failed)) =
            self.change(run, |live| (live.effort.clone(), live.failed.clone()))
        {
            let Err(error) = self.fleet.end_local(run, false, effort, failed).await else {
                return self.drop_run(run);
            };
            tracing::error!(%run, %error, "cannot end a run");
            if matches!(error, plytale_fleet::FleetError::NoRun(_)) {
                return self.drop_run(run);
            }
            self.change(run, |live| {
                live.problem = Some(format!("its end cannot be stored: {error}"))
            });
            tokio::time::sleep(PAUSE).await;
        }
    }

    /// `None` if the run has been dropped.
    fn change<T>(&self, run: &RunId, change: impl FnOnce(&mut Live) -> T) -> Option<T> {
        self.state().runs.get_mut(run).map(change)
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl State {
    fn begin(&mut self, lane: Lane) -> Option<(RunId, u64, Manifest, CancellationToken)> {
        let (run, index) = self.turns[lane as usize].next()?;
        let live = self.runs.get_mut(&run)?;
        self.games_begun += 1;
        live.in_hand.insert(index, InHand { number: self.games_begun, ..InHand::default() });
        Some((run, index, live.manifest.clone(), live.stop.clone()))
    }

    fn place(&self, run: &RunId, live: &Live) -> Option<u64> {
        let in_lane = self.runs.values().filter(|own| own.manifest.lane == live.manifest.lane);
        let in_hand = in_lane.flat_map(|own| own.in_hand.values());
        let place = match live.in_hand.values().map(|own| own.number).min() {
            Some(first) => in_hand.filter(|own| own.number < first).count(),
            None => in_hand.count() + self.turns[live.manifest.lane as usize].place(run)?,
        };
        Some(place as u64)
    }
}
