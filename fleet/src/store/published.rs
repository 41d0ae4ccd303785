//! Which run is the latest: a log under `published/` that is only added to. One write publishes,
//! and of two at once only one succeeds.

use object_store::path::Path;
use serde::{Deserialize, Serialize};

use super::{Store, now, records::FIRST_FORMAT};
use crate::{FleetError, Result, RunId};

/// One entry in the log of which run is `latest`. Publishing adds one, and so does a rollback.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Publication {
    /// The version of the store's records that it was written in.
    pub format: u32,
    /// Its place in the log, counting from 1. The highest is in force.
    pub number: u64,
    /// The run that it makes the latest.
    pub run: RunId,
    /// The number of the publication that a rollback goes back to. `None` if there is no way back.
    pub replaces: Option<u64>,
    /// When it was made, in seconds of Unix time.
    pub published: i64,
}

/// The last run that the gate refused, unless one has been published since.
const HELD_BACK: &str = "published/held-back";

impl Store {
    /// The publication that is in force. `None` if no run has been published.
    pub async fn latest(&self) -> Result<Option<Publication>> {
        match self.publications().await?.first() {
            Some(number) => self.publication(*number).await,
            None => Ok(None),
        }
    }

    /// The numbers of all publications, the newest first.
    pub async fn publications(&self) -> Result<Vec<u64>> {
        let names = self.names_in(&"published".into()).await?;
        let mut numbers: Vec<u64> =
            names.iter().filter_map(|name| name.strip_suffix(".json")?.parse().ok()).collect();
        numbers.sort_by(|one, other| other.cmp(one));
        Ok(numbers)
    }

    /// The publication with this number, if there is one.
    pub async fn publication(&self, number: u64) -> Result<Option<Publication>> {
        self.read(&path(number)).await
    }

    /// Notes that the gate has refused a run, for the alert.
    pub async fn hold_back(&self, run: &RunId) -> Result<()> {
        self.put(&HELD_BACK.into(), run.to_string().into_bytes()).await
    }

    /// Whether the gate has refused a run since the last publication.
    pub async fn has_held_back(&self) -> Result<bool> {
        self.has(&HELD_BACK.into()).await
    }

    /// The run itself, or for the name `latest` the one that is published.
    pub async fn resolve(&self, run: &RunId) -> Result<RunId> {
        if !run.is_latest() {
            return Ok(run.clone());
        }
        self.latest().await?.map(|latest| latest.run).ok_or(FleetError::NothingPublished)
    }

    /// Makes a run the latest. Fails if `latest`, which it was compared with, no longer is.
    pub async fn publish(&self, run: &RunId, latest: Option<&Publication>) -> Result<()> {
        self.append(run, latest, latest.map(|latest| latest.number)).await
    }

    /// Undoes a publication, and returns the run that is the latest again. Each call goes one
    /// further back. It fails, and changes nothing, if that run is no longer whole.
    pub async fn roll_back(&self) -> Result<RunId> {
        let latest = self.latest().await?.ok_or(FleetError::NothingPublished)?;
        let earlier: Option<Publication> = match latest.replaces {
            Some(number) => self.read(&path(number)).await?,
            None => None,
        };
        let earlier = earlier.ok_or_else(|| {
            FleetError::Conflict(latest.run.clone(), "is the first that was published".to_owned())
        })?;
        if let Some(part) = self.lacks(&earlier.run).await? {
            let why = format!("cannot be the latest again, as the store lacks {part}");
            return Err(FleetError::Conflict(earlier.run, why));
        }
        self.append(&earlier.run, Some(&latest), earlier.replaces).await.map(|()| earlier.run)
    }

    async fn append(
        &self,
        run: &RunId,
        latest: Option<&Publication>,
        replaces: Option<u64>,
    ) -> Result<()> {
        let number = latest.map_or(1, |latest| latest.number + 1);
        let entry = Publication {
            format: FIRST_FORMAT,
            number,
            run: run.clone(),
            replaces,
            published: now(),
        };
        let before = self.sparing(run, self.write_once(&path(number), &entry)).await?;
        match before {
            Some(other) if other.run != *run => Err(FleetError::Conflict(
                other.run,
                "was published meanwhile: try again".to_owned(),
            )),
            _ => self.delete(&HELD_BACK.into()).await,
        }
    }
}

fn path(number: u64) -> Path {
    format!("published/{number:08}.json").into()
}
