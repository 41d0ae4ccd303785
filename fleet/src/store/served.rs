//! Which telling of a story is served when no run is named.

use std::cmp::Reverse;

use plytale_story::StoredItem;

use super::{Digest, ItemState, Store, StoredRun, Told};
use crate::{Result, RunId};

/// What there is of a story that is asked for by its id alone.
#[derive(Debug)]
pub enum Served {
    /// The newest telling, of those that were asked for and the one that is published.
    Told(Told),
    /// This run is telling it.
    InRun(RunId, Box<StoredItem>),
    /// It is in the catalogue, and no published run has it yet.
    InCatalogue(Box<StoredItem>),
    /// This run ended without it, for this reason.
    NotTold(RunId, Box<StoredItem>, String),
}

impl Store {
    /// The published run, for [`Store::served`].
    pub async fn open_latest(&self) -> Result<Option<StoredRun>> {
        match self.latest().await? {
            Some(latest) => self.find_run(&latest.run).await,
            None => Ok(None),
        }
    }

    /// A night that is not published is never served. `None` if there is no such story.
    pub async fn served(&self, latest: Option<&StoredRun>, key: &Digest) -> Result<Option<Served>> {
        let mut asked = Vec::new();
        for run in self.entry(key).await?.iter().flat_map(|entry| &entry.runs) {
            asked.extend(self.find_run(run).await?);
        }
        let mut runs: Vec<&StoredRun> = latest.into_iter().chain(&asked).collect();
        runs.sort_by_key(|run| Reverse(run.manifest.submitted));

        let mut untold = None;
        for run in runs {
            let why = match self.state_by_key(run, key).await? {
                Some(ItemState::Told(told)) => return Ok(Some(Served::Told(told))),
                Some(ItemState::Untold) if run.end.is_none() => None,
                Some(ItemState::Untold) => Some("the run was cancelled".to_owned()),
                Some(ItemState::Failed(remark)) => Some(remark.reason),
                Some(ItemState::Missing) => Some("the store lacks it".to_owned()),
                Some(ItemState::Erased) | None => continue,
            };
            untold.get_or_insert((run, why));
        }
        if let Some((run, why)) = untold
            && let Some((_, listed)) = self.find_item(run, key).await?
            && let Some(own) = self.item(&listed).await?
        {
            return Ok(Some(match why {
                Some(why) => Served::NotTold(run.id.clone(), own.item.into(), why),
                None => Served::InRun(run.id.clone(), own.item.into()),
            }));
        }
        Ok(self.catalogued(key).await?.map(|source| Served::InCatalogue(source.into())))
    }
}
