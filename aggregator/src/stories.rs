//! Stories that have been told, read back from a folder or from the store.

use std::{
    collections::HashSet,
    fs::File,
    io::{self, BufRead, BufReader, Read},
    path::{Path, PathBuf},
    sync::Arc,
};

use futures_util::{StreamExt, stream};
use plytale_fleet::{
    FleetError, RunId,
    message::{Place, Remark},
    store::{CHUNK, Digest, ItemState, READ_AHEAD, Store},
};
use plytale_story::{
    Settings,
    format::{FORMAT, Story, refusal},
};
use serde::Deserialize;

use crate::{RunError, folder};

/// As for any input.
const LONGEST_LINE: u64 = 32 << 20;

/// Where to read told stories from.
pub enum Stories {
    /// A file with one story on each line, such as a run's `stories.jsonl`.
    File(PathBuf),
    /// A run in the store that has ended.
    Run(Arc<Store>, RunId),
}

/// One story that has been read back.
pub struct Found {
    /// Its line in the file, or for a run in the store, its item's place in that run's input.
    pub place: Place,
    /// The story, parsed from `json`.
    pub story: Story,
    /// The story's JSON as it is stored, without a line end.
    pub json: Vec<u8>,
}

impl Stories {
    /// The stories at a path, which is a run's folder or a file of stories.
    pub fn at(path: &Path) -> Stories {
        Stories::File(if path.is_dir() { path.join(folder::STORIES) } else { path.into() })
    }

    /// The settings that the stories were told with, if those are on record.
    pub async fn settings(&self) -> Result<Option<Settings>, RunError> {
        #[derive(Deserialize)]
        struct Record {
            settings: Settings,
        }
        Ok(match self {
            Stories::Run(store, run) => Some(store.manifest(run).await?.settings),
            Stories::File(file) => {
                let json = std::fs::read(file.with_file_name(folder::RECORD))
                    .ok()
                    .filter(|_| file.ends_with(folder::STORIES));
                json.and_then(|json| serde_json::from_slice::<Record>(&json).ok())
                    .map(|record| record.settings)
            }
        })
    }

    /// Passes each story to `take` in order, with a remark in place of one that cannot be read.
    pub async fn each<E: From<RunError> + From<FleetError>>(
        &self,
        take: impl AsyncFnMut(Result<Found, Remark>) -> Result<(), E>,
    ) -> Result<(), E> {
        self.each_but(&HashSet::new(), take).await
    }

    /// The same, but a run's stories with these keys are not read.
    pub async fn each_but<E: From<RunError> + From<FleetError>>(
        &self,
        passed_over: &HashSet<Digest>,
        mut take: impl AsyncFnMut(Result<Found, Remark>) -> Result<(), E>,
    ) -> Result<(), E> {
        match self {
            Stories::File(file) => {
                let failed = |error: io::Error| RunError::Read(file.clone(), error);
                let mut lines = BufReader::new(File::open(file).map_err(failed)?);
                for line in 1.. {
                    let mut json = Vec::new();
                    match (&mut lines)
                        .take(LONGEST_LINE)
                        .read_until(b'\n', &mut json)
                        .map_err(failed)? as u64
                    {
                        0 => break,
                        LONGEST_LINE => _ = lines.skip_until(b'\n').map_err(failed)?,
                        _ => (),
                    }
                    let json =
                        json.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&json).trim_ascii();
                    if !json.is_empty() {
                        take(read(Place { file: file.display().to_string(), line }, json.to_vec()))
                            .await?;
                    }
                }
            }
            Stories::Run(store, run) => {
                let (items, opened) = (store.ended(run).await?.items, store.open_run(run).await?);
                let missing = |what| {
                    FleetError::damaged(format!("the run {run}"), format!("the store lacks {what}"))
                };
                for number in 0..items.div_ceil(CHUNK) {
                    let chunk = store.listed(run, number).await?;
                    let chunk = chunk.ok_or_else(|| missing("part of its input".to_owned()))?;
                    let wanted = || {
                        (number * CHUNK..)
                            .zip(&chunk)
                            .filter(|(_, own)| !passed_over.contains(&own.key))
                    };
                    let states = wanted().map(|(index, own)| store.state(&opened, index, own));
                    let mut states =
                        stream::iter(states).buffered(READ_AHEAD).zip(stream::iter(wanted()));
                    while let Some((state, (_, listed))) = states.next().await {
                        match state? {
                            ItemState::Told(told) => {
                                take(read(listed.place.clone(), told.json)).await?
                            }
                            ItemState::Missing => {
                                return Err(
                                    missing(format!("the story of {}", listed.place)).into()
                                );
                            }
                            ItemState::Untold | ItemState::Failed(_) | ItemState::Erased => (),
                        }
                    }
                }
            }
        }
        Ok(())
    }
}

fn read(place: Place, json: Vec<u8>) -> Result<Found, Remark> {
    #[derive(Deserialize)]
    struct Header {
        format: u32,
    }
    let reason = match (serde_json::from_slice::<Story>(&json), || {
        serde_json::from_slice::<Header>(&json)
    }) {
        (Ok(story), _) if story.format <= FORMAT => return Ok(Found { place, story, json }),
        (read, header) => match (header(), read) {
            (Ok(Header { format }), _) if let Some(refusal) = refusal(format) => refusal,
            (_, read) => {
                let cause = read.err().map(|error| error.to_string().replace(" line 1 ", " "));
                format!("this is no told story: {:.200}", cause.unwrap_or_default())
            }
        },
    };
    Err(Remark { place, id: None, reason })
}
