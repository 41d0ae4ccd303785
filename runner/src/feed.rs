//! A run's items: from files and sites, from stories that have been told, or from the store.

use std::{path::PathBuf, sync::Arc, thread};

use anyhow::anyhow;
use async_channel::{Receiver, Sender};
use futures_util::{
    FutureExt, TryStreamExt,
    future::{LocalBoxFuture, try_join},
};
use plytale_aggregator::{Found, Keeping, RunError, Stories};
use plytale_fleet::{
    FleetError, RunId,
    message::{Entry, Place, Remark},
    store::{CHUNK, Digest, ItemState, Store},
};
use plytale_producer::{Batch, Input, Selection, produce, read_positions};
use plytale_story::{Item, StoredItem};

/// How far a feed reads ahead of whoever takes its items.
const READ_AHEAD: usize = 16;

/// A stream of items, which is read only as fast as a run takes them.
pub struct Feed {
    entries: Receiver<Entry>,
    /// A closed channel alone does not show that all the input was read.
    filling: LocalBoxFuture<'static, anyhow::Result<()>>,
    /// The store that its items come from, which may have their answers.
    pub(crate) keeping: Option<Keeping>,
}

impl Feed {
    fn new(fill: impl AsyncFnOnce(Sender<Entry>) -> anyhow::Result<()> + 'static) -> Feed {
        let (sender, entries) = async_channel::bounded(READ_AHEAD);
        Feed { entries, filling: async move { fill(sender).await }.boxed_local(), keeping: None }
    }

    /// Has a run on one machine use the answers that a store keeps, and with `writes` add to them.
    pub(crate) fn kept_in(self, store: Arc<Store>, writes: bool) -> Feed {
        Feed { keeping: Some(Keeping { store, writes }), ..self }
    }

    /// On its own thread, as the runtime would wait for a read of standard input at exit.
    fn of_reader(read: impl FnOnce(&Sender<Entry>) -> anyhow::Result<()> + Send + 'static) -> Feed {
        Feed::new(async move |sender| {
            let (done, result) = tokio::sync::oneshot::channel();
            thread::spawn(move || done.send(read(&sender)));
            result.await.map_err(|_| anyhow!("the input reader crashed"))?
        })
    }

    /// The games and story sets in files or downloads.
    pub fn of_batches(batches: Vec<Batch>) -> Feed {
        Feed::of_reader(move |sender| Ok(produce(&batches, sender)?))
    }

    /// Files of positions, or `-` for standard input.
    pub fn of_positions(paths: &[PathBuf]) -> anyhow::Result<Feed> {
        let inputs = Feed::files_of_positions(paths)?;
        Ok(Feed::of_reader(move |sender| {
            read_positions(&inputs, |entry| sender.send_blocking(entry).is_ok());
            Ok(())
        }))
    }

    /// The inputs that [`Feed::of_positions`] would read.
    pub fn files_of_positions(paths: &[PathBuf]) -> anyhow::Result<Vec<Input>> {
        let mut inputs = Vec::new();
        for path in paths {
            anyhow::ensure!(
                !path.is_dir(),
                "{} is a folder: name the files of positions",
                path.display()
            );
            inputs.extend(Input::all_at(path, None)?);
        }
        Ok(inputs)
    }

    /// Entries that have been read already.
    pub fn of_entries(entries: Vec<Entry>) -> Feed {
        Feed::new(async move |sender| {
            let total = entries.len() as f64;
            for (mut entry, number) in entries.into_iter().zip(1u32..) {
                if let Entry::Item { share_read, .. } = &mut entry {
                    *share_read = Some(f64::from(number) / total);
                }
                sender.send(entry).await?;
            }
            Ok(())
        })
    }

    /// Items that a store has.
    pub fn of_stored(items: Vec<StoredItem>) -> Feed {
        let place = |line| Place { file: "store".to_owned(), line };
        let entries =
            items.iter().zip(1..).map(|(item, line)| entry(item, place(line), 0.0, |_| ()));
        Feed::of_entries(entries.collect())
    }

    /// Each with its story to fall back on. A file may be any story set.
    pub fn of_stories(stories: &Stories) -> anyhow::Result<Feed> {
        let (store, run) = match stories {
            Stories::Run(store, run) => (store.clone(), run.clone()),
            Stories::File(file) => {
                let batch =
                    Batch { inputs: vec![Input::new(file)?], selection: Selection::default() };
                return Ok(Feed::of_batches(vec![batch]));
            }
        };
        let source = store.clone();
        let feed = Feed::new(async move |sender| {
            let (items, mut read) = (store.ended(&run).await?.items as f64, 0.0);
            let sending = async |found: Result<Found, Remark>| {
                read += 1.0;
                let entry = found.map_or_else(Entry::Skipped, |Found { story, place, .. }| {
                    entry(&StoredItem::from(&story), place, read / items, |item| {
                        item.remember(story)
                    })
                });
                sender.send(entry).await.map_err(|_| RunError::NoWorkers)
            };
            Ok(Stories::Run(store, run).each::<RunError>(sending).await?)
        });
        Ok(feed.kept_in(source, false))
    }

    /// Each source with its story in the latest run, if that is of the same game and moments.
    pub fn of_catalogue(store: Arc<Store>) -> Feed {
        let source = store.clone();
        let feed = Feed::new(async move |sender| {
            let (latest, (count, sources)) = (store.open_latest().await?, store.catalogue().await?);
            anyhow::ensure!(count > 0, "the catalogue is empty: `plytale catalogue add` fills it");
            let (mut sources, mut line) = (std::pin::pin!(sources), 0);
            while let Some(source) = sources.try_next().await? {
                line += 1;
                let place = Place { file: "catalogue".to_owned(), line };
                let entry = match source {
                    Err(error) => {
                        Entry::Skipped(Remark { place, id: None, reason: error.to_string() })
                    }
                    Ok(source) => {
                        let state = match &latest {
                            Some(latest) => {
                                store.state_by_key(latest, &Digest::of(&source.id)).await
                            }
                            None => Ok(None),
                        };
                        // A damaged story is what a regeneration is there to replace.
                        let told = match state {
                            Err(FleetError::Damaged { .. }) => None,
                            state => state?.and_then(ItemState::told),
                        };
                        let story = told.and_then(|told| serde_json::from_slice(&told.json).ok());
                        let story =
                            story.filter(|story| StoredItem::from(story).has_source_of(&source));
                        entry(&source, place, line as f64 / count as f64, |item| {
                            story.into_iter().for_each(|story| item.remember(story))
                        })
                    }
                };
                sender.send(entry).await?;
            }
            Ok(())
        });
        feed.kept_in(source, false)
    }

    /// The input of a run that is in the store.
    pub fn of_run(store: Arc<Store>, run: RunId, items: u64) -> Feed {
        Feed::new(async move |sender| {
            for number in 0..items.div_ceil(CHUNK) {
                let tasks = store
                    .chunk(&run, number)
                    .await?
                    .ok_or_else(|| anyhow!("the store lacks part of the run {run}"))?;
                for task in tasks.into_iter().filter(|task| task.item != StoredItem::default()) {
                    sender.send(entry(&task.item, task.place, 0.0, |_| ())).await?;
                }
            }
            Ok(())
        })
    }

    /// Adds each item to the store's catalogue as it passes.
    pub fn catalogued(self, store: Arc<Store>) -> Feed {
        self.catalogued_for(store, None)
    }

    /// The same, for a run in the store, from which their stories are then served by id and by user.
    pub fn catalogued_for(self, store: Arc<Store>, run: Option<RunId>) -> Feed {
        self.through(async move |item| {
            let mut source = StoredItem::from(&*item);
            store.take_in(&mut source, run.as_ref()).await?;
            (item.id, item.checks) = (source.id, source.checks);
            Ok(())
        })
    }

    /// Changes each item on its way, or does something with it.
    pub fn through(
        self,
        mut each: impl AsyncFnMut(&mut Item) -> anyhow::Result<()> + 'static,
    ) -> Feed {
        let keeping = self.keeping.clone();
        let feed = Feed::new(async move |sender| {
            let passing = async |entries: Receiver<Entry>| {
                while let Ok(mut entry) = entries.recv().await {
                    if let Entry::Item { item, .. } = &mut entry {
                        each(item).await?;
                    }
                    sender.send(entry).await?;
                }
                Ok(())
            };
            self.drain(passing).await
        });
        Feed { keeping, ..feed }
    }

    /// Succeeds only when `take` has, and all of the input has been read.
    pub async fn drain<T>(
        self,
        take: impl AsyncFnOnce(Receiver<Entry>) -> anyhow::Result<T>,
    ) -> anyhow::Result<T> {
        let _keeps_open = self.entries.clone();
        Ok(try_join(take(self.entries), self.filling).await?.0)
    }
}

fn entry(
    stored: &StoredItem,
    place: Place,
    share_read: f64,
    complete: impl FnOnce(&mut Item),
) -> Entry {
    match Item::try_from(stored) {
        Ok(mut item) => {
            complete(&mut item);
            Entry::Item { item: Box::new(item), place, share_read: Some(share_read) }
        }
        Err(error) => {
            Entry::Skipped(Remark { place, id: Some(stored.id.clone()), reason: error.to_string() })
        }
    }
}
