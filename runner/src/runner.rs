//! The runner, and the ways to give it tasks.

use std::{collections::HashMap, path::Path};

use anyhow::{anyhow, ensure};
use plytale_aggregator::{Event, RunFolder, RunRecord};
use plytale_chess::EngineId;
use plytale_fleet::{
    RunId,
    message::{Entry, Place},
    run::{Fleet, Status},
    store::{Manifest, Seal},
};
use plytale_settings::{Config, Lane};
use plytale_story::{Settings, task::Portable};
use tokio::sync::{Mutex, OnceCell};

use crate::{
    Feed, Observer, Plan, fleet,
    here::{self, Machine},
};

/// Runs tasks, with this machine's engines or on the fleet. Both give the same output.
pub struct Runner {
    config: Config,
    site: Site,
    /// The last plan's settings. Naming Maia's networks means reading them, which takes too long
    /// to do for every question.
    pinned: Mutex<Option<Settings>>,
}

enum Site {
    Here(OnceCell<Machine>),
    Fleet(Box<Fleet>),
}

/// A run for the fleet had no item. The seal says what was in the input.
#[derive(Debug, thiserror::Error)]
#[error("nothing was submitted")]
pub struct NothingToRun(pub Seal);

impl Runner {
    /// One that uses this machine's engines and its cache file.
    pub fn here(config: Config) -> Runner {
        Runner { config, site: Site::Here(OnceCell::new()), pinned: Mutex::default() }
    }

    /// One that hands its tasks to a fleet, which [`fleet::connect`] gives.
    pub fn on_fleet(fleet: Fleet, config: Config) -> Runner {
        Runner { config, site: Site::Fleet(Box::new(fleet)), pinned: Mutex::default() }
    }

    /// A run with this runner's settings, and a new id unless one is given.
    pub async fn plan(&self, lane: Lane, id: Option<RunId>) -> anyhow::Result<Plan> {
        let id = id.unwrap_or_else(RunId::fresh);
        let engine = self.engine(lane, &id).await?;
        let mut pinned = self.pinned.lock().await;
        let settings = match pinned.take().filter(|settings| settings.engine == engine) {
            Some(settings) => settings,
            None => self.config.pin(engine)?,
        };
        *pinned = Some(settings.clone());
        Ok(Plan { id, lane, settings })
    }

    /// Runs one task, in the `users` lane.
    pub async fn one<T: Portable>(&self, task: T) -> anyhow::Result<T::Output> {
        self.one_as(task, self.plan(Lane::Users, None).await?).await
    }

    /// Runs one task, by a plan of the caller's.
    pub async fn one_as<T: Portable>(&self, task: T, plan: Plan) -> anyhow::Result<T::Output> {
        let (mut outputs, record) = self.all(vec![task], plan, &mut ()).await?;
        outputs.pop().flatten().ok_or_else(|| match record.failed_items.first() {
            Some(failure) => anyhow!("{}", failure.reason),
            None => anyhow!("the run was cancelled"),
        })
    }

    /// Runs several tasks side by side. The outputs are in their order, with `None` for a task
    /// that failed. The record says why it did.
    pub async fn all<T: Portable>(
        &self,
        tasks: Vec<T>,
        plan: Plan,
        observer: &mut impl Observer,
    ) -> anyhow::Result<(Vec<Option<T::Output>>, RunRecord)> {
        let (mut index_of, mut entries, mut outputs) = (HashMap::new(), Vec::new(), Vec::new());
        for (index, task) in tasks.into_iter().enumerate() {
            let item = Box::new(task.pack());
            ensure!(
                index_of.insert(item.id.clone(), index).is_none(),
                "two tasks have the id {:?}",
                item.id
            );
            let place = Place { file: "task".to_owned(), line: index as u64 + 1 };
            entries.push(Entry::Item { item, place, share_read: None });
            outputs.push(None);
        }
        let take = |id: &str, output| {
            if let Some(&index) = index_of.get(id) {
                outputs[index] = Some(output);
            }
        };
        let record = self.each::<T>(Feed::of_entries(entries), plan, observer, take).await?;
        Ok((outputs, record))
    }

    /// Takes each item of a feed as a task of type `T`, and hands on each id and output, in order.
    pub async fn each<T: Portable>(
        &self,
        feed: Feed,
        mut plan: Plan,
        observer: &mut impl Observer,
        mut take: impl FnMut(&str, T::Output),
    ) -> anyhow::Result<RunRecord> {
        plan.settings.rules.work = T::WORK;
        let on_event = |event: &Event| {
            if let Event::Told(record) = event {
                take(&record.id, T::unpack_output((*record).clone()));
            }
        };
        self.run(feed, &plan, None, &mut Tapped { observer, on_event }).await
    }

    /// Tells a feed's items, and writes the stories to a folder. Without one they are kept in
    /// the store, and the record names their run.
    pub async fn write(
        &self,
        feed: Feed,
        plan: Plan,
        out: Option<&Path>,
        observer: &mut impl Observer,
    ) -> anyhow::Result<RunRecord> {
        match (out, &self.site) {
            (Some(out), _) => self.write_to(out, feed, &plan, observer).await,
            (None, Site::Fleet(_)) => self.run(feed, &plan, None, observer).await,
            (None, Site::Here(_)) => {
                // A run joins the store only when it is whole.
                let scratch = tempfile::tempdir()?;
                let feed = feed.kept_in(fleet::connect(&self.config)?.store, true);
                let mut record = self.write_to(scratch.path(), feed, &plan, observer).await?;
                if record.items + record.stale > 0 {
                    let keeping =
                        here::keep(scratch.path(), Some(&record), Some(plan.id), &self.config);
                    record.run = Some(keeping.await?);
                }
                Ok(record)
            }
        }
    }

    async fn write_to(
        &self,
        out: &Path,
        feed: Feed,
        plan: &Plan,
        observer: &mut impl Observer,
    ) -> anyhow::Result<RunRecord> {
        let mut folder = RunFolder::open(out)?;
        let record = self.run(feed, plan, Some(&mut folder), observer).await?;
        folder.finish(&record)?;
        Ok(record)
    }

    pub(crate) async fn run(
        &self,
        feed: Feed,
        plan: &Plan,
        folder: Option<&mut RunFolder>,
        observer: &mut impl Observer,
    ) -> anyhow::Result<RunRecord> {
        match &self.site {
            Site::Here(machine) => {
                let machine = self.started(machine).await?;
                machine.run(feed, plan, folder, &self.config, |event| observer.event(event)).await
            }
            Site::Fleet(fleet) => {
                let manifest = Manifest::new(plan.lane, plan.settings.clone());
                let observe = |entry: &Entry| observer.event(Event::Input(entry));
                let seal = fleet::submit(fleet, feed, &plan.id, manifest, observe).await?;
                if seal.items == 0 {
                    return Err(NothingToRun(seal).into());
                }
                observer.submitted(&plan.id, &seal);
                fleet::collect(fleet, &plan.id, folder, observer).await
            }
        }
    }

    pub(crate) fn config(&self) -> &Config {
        &self.config
    }

    async fn engine(&self, lane: Lane, run: &RunId) -> anyhow::Result<EngineId> {
        match &self.site {
            Site::Here(machine) => self.started(machine).await?.engine(&self.config).await,
            Site::Fleet(fleet) => fleet::engine(fleet, run, lane, &self.config).await,
        }
    }

    async fn started<'a>(&self, machine: &'a OnceCell<Machine>) -> anyhow::Result<&'a Machine> {
        machine.get_or_try_init(|| Machine::start(&self.config)).await
    }
}

/// An observer whose events are seen by a function first.
struct Tapped<'a, O, F> {
    observer: &'a mut O,
    on_event: F,
}

impl<O: Observer, F: FnMut(&Event)> Observer for Tapped<'_, O, F> {
    fn event(&mut self, event: Event) {
        (self.on_event)(&event);
        self.observer.event(event);
    }

    fn submitted(&mut self, run: &RunId, seal: &Seal) {
        self.observer.submitted(run, seal);
    }

    fn waiting(&mut self, status: &Status) {
        self.observer.waiting(status);
    }
}
