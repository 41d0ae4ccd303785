//! What the handlers share, and the few things that differ with and without a fleet.

use std::{sync::Arc, time::Duration};

use plytale_fleet::{
    ItemRef, Lane, Result, RunId,
    message::Intake,
    run::{Fleet, Status},
    store::StoredRun,
};
use plytale_runner::Teller;
use plytale_settings::Config;
use plytale_story::{StoredItem, task::Preview};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use tokio::sync::{Mutex, Semaphore, oneshot};
use tokio_util::sync::CancellationToken;

use super::{
    erasures::Erasures,
    errands::Errands,
    error::{ApiError, Reply},
    uploads::{Upload, Uploads},
};

/// Of a run's open items, so many are shown as they are told.
const MOST_PREVIEWED: usize = 4;
const UPGRADE_PAUSE: Duration = Duration::from_secs(10);

pub struct Api {
    pub fleet: Fleet,
    pub config: Config,
    /// The same, with the profile for questions.
    pub explaining: Config,
    /// `None` where the fleet tells the batches.
    pub teller: Option<Teller>,
    pub uploads: Uploads,
    pub batches: async_channel::Sender<Posted>,
    pub questions: Errands,
    pub surveys: Errands,
    /// Held during a download, as both sites ask for one request at a time.
    pub downloads: Arc<Mutex<()>>,
    pub erasures: Erasures,
    /// A permit for each event stream.
    pub streams: Arc<Semaphore>,
    /// Cancelled once the stories of an earlier release can be listed by user.
    pub upgraded: CancellationToken,
    /// Cancelled when the server begins to drain.
    pub stopping: CancellationToken,
}

#[derive(Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Options {
    /// How deep to search. The default is the server's.
    pub profile: Option<String>,
    /// Only this player's games, told to them as "you".
    pub player: Option<String>,
    /// The default is `users`.
    pub lane: Option<Lane>,
    /// Whether the items join the catalogue, to be regenerated. The default is true.
    pub catalogue: Option<bool>,
}

/// A batch on its way to the loop that owns the runner.
pub struct Posted {
    pub run: RunId,
    pub content: Content,
    pub reply: oneshot::Sender<Reply<Accepted>>,
}

pub enum Content {
    Body(Options, Upload),
    /// A game that the store has already.
    Stored(Box<StoredItem>),
}

#[derive(Serialize, JsonSchema)]
pub struct Accepted {
    pub run: RunId,
    pub items: u64,
    /// The ids of its stories, in input order.
    pub ids: Vec<String>,
    #[serde(flatten)]
    pub intake: Intake,
}

impl Api {
    /// The run that a path names. `latest` stands for the published one.
    pub async fn resolve(&self, run: &str) -> Reply<RunId> {
        let run =
            run.parse().map_err(|error| ApiError::bad(format!("this is no run's id: {error}")))?;
        Ok(self.fleet.store.resolve(&run).await?)
    }

    pub async fn status(&self, run: &RunId) -> Result<Status> {
        let mut status = self.fleet.status(run).await?;
        self.teller.iter().for_each(|teller| teller.complete(&mut status));
        Ok(status)
    }

    pub async fn open_run(&self, run: &RunId) -> Result<StoredRun> {
        let unfinished = self.teller.as_ref().and_then(|teller| teller.unfinished(run));
        let mut opened = self.fleet.open_run(run).await?;
        unfinished.into_iter().for_each(|own| opened.unfinished = own);
        Ok(opened)
    }

    /// What is ready of the stories that are being told, by their items' indices.
    pub async fn previews(&self, run: &StoredRun) -> Result<Vec<(u64, Preview)>> {
        if run.manifest.local {
            return Ok(self.teller.iter().flat_map(|teller| teller.previews(&run.id)).collect());
        }
        let mut previews = Vec::new();
        for &index in
            run.unfinished.others.iter().take(MOST_PREVIEWED).filter(|_| run.end.is_none())
        {
            let item = ItemRef { lane: run.manifest.lane, run: run.id.clone(), index };
            previews.extend(self.fleet.servers.state.preview(&item).await?.map(|it| (index, it)));
        }
        Ok(previews)
    }

    /// Has a run's end reported, if there is a webhook.
    pub async fn expect_end(&self, run: &RunId) -> Result<()> {
        match self.config.api.webhook_url {
            Some(_) => self.fleet.store.add_notice(run).await,
            None => Ok(()),
        }
    }

    pub async fn upgrade(&self) {
        while let Err(error) = self.fleet.store.upgrade().await {
            tracing::error!(%error, "cannot list the stored stories by user yet");
            tokio::time::sleep(UPGRADE_PAUSE).await;
        }
        self.upgraded.cancel();
    }
}
