//! From a request's body to a run.

use async_channel::Receiver;
use axum::http::StatusCode;
use futures_util::StreamExt;
use plytale_fleet::{
    Lane, RunId,
    message::{Entry, Intake},
    store::Manifest,
};
use plytale_producer::{Batch, Input, Player, Selection, produce};
use plytale_runner::{Feed, Runner, fleet};
use plytale_settings::Config;
use plytale_story::{Item, Settings, StoredItem};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use tokio::sync::oneshot;

use super::{Api, error::ApiError, local::Untold, uploads::Upload};

/// So many batches are read and stored side by side, so that a large one holds up no other.
const AT_ONCE: usize = 4;

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Options {
    /// How deep to search. The default is the server's.
    profile: Option<String>,
    /// Only this player's games, told to them as "you".
    player: Option<String>,
    /// The default is `users`.
    lane: Option<Lane>,
    /// Whether the items join the catalogue, to be regenerated. The default is true.
    catalogue: Option<bool>,
}

pub struct Request {
    pub run: RunId,
    pub options: Options,
    pub body: Upload,
    pub reply: oneshot::Sender<Result<Accepted, ApiError>>,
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

pub async fn take_all(
    api: &Api,
    requests: Receiver<Request>,
    runner: &Runner,
    untold: &Untold,
) -> anyhow::Result<()> {
    let accept = async |Request { run, options, mut body, reply }| {
        let lane = options.lane.unwrap_or(Lane::Users);
        let accepted = take(api, run, options, std::mem::take(&mut body.bytes), runner).await;
        if let (Ok(accepted), true) = (&accepted, api.is_local) {
            untold.add(lane, accepted.run.clone());
        }
        // The client may have gone, and can ask again with the same key.
        let _ = reply.send(accepted);
    };
    requests.for_each_concurrent(AT_ONCE, accept).await;
    Ok(())
}

async fn take(
    api: &Api,
    run: RunId,
    options: Options,
    body: Vec<u8>,
    runner: &Runner,
) -> Result<Accepted, ApiError> {
    let config = Config {
        profile: options.profile.unwrap_or(api.config.profile.clone()),
        ..api.config.clone()
    };
    let profile = config.chosen_profile().map_err(ApiError::bad)?;
    let selection =
        Selection { player: options.player.as_deref().map(Player::new), ..Selection::default() };
    let batch = Batch { inputs: vec![Input::from_bytes("body", body)], selection };
    let sources = sources(batch.clone(), config.api.max_items).await?;

    let lane = options.lane.unwrap_or(Lane::Users);
    let usual = runner.plan(lane, Some(run.clone())).await?.settings;
    let settings = Settings { profile_name: config.profile, profile, ..usual };
    let manifest = Manifest { local: api.is_local, ..Manifest::new(lane, settings) };
    // Read again, as a replayed game is ten times the size of its text.
    let feed = Feed::of_batches(vec![batch]).through(async |item| {
        distrust(item);
        Ok(())
    });
    let seal = fleet::submit(&api.fleet, feed, &run, manifest, |_| ()).await?;
    if seal.items == 0 {
        let error = ApiError::new(
            StatusCode::UNPROCESSABLE_ENTITY,
            "the batch holds nothing that can be told",
        );
        return Err(ApiError { skipped_items: seal.intake.skipped_items, ..error });
    }
    let ids = sources.iter().map(|source| source.id.clone()).collect();
    for source in sources.into_iter().filter(|_| options.catalogue.unwrap_or(true)) {
        api.fleet.store.add_source(source).await?;
    }
    Ok(Accepted { run, items: seal.items, ids, intake: seal.intake })
}

/// Reads all of a batch before any is submitted, so that one past the limit leaves no trace.
async fn sources(batch: Batch, most: usize) -> Result<Vec<StoredItem>, ApiError> {
    let ((sender, receiver), mut sources, mut count) = (async_channel::bounded(16), Vec::new(), 0);
    let reading = tokio::task::spawn_blocking(move || produce(&[batch], &sender));
    while let Ok(entry) = receiver.recv().await {
        count += usize::from(!matches!(entry, Entry::Note(_)));
        if count > most {
            return Err(ApiError::new(
                StatusCode::PAYLOAD_TOO_LARGE,
                format!("the batch has more than {most} items"),
            ));
        }
        if let Entry::Item { mut item, .. } = entry {
            distrust(&mut item);
            sources.push(StoredItem::from(&*item));
        }
    }
    let read = reading.await.map_err(|_| {
        ApiError::new(StatusCode::INTERNAL_SERVER_ERROR, "the input reader crashed")
    })?;
    read.map(|()| sources).map_err(|error| ApiError::new(StatusCode::UNPROCESSABLE_ENTITY, error))
}

/// A client's own sentences must not be served as ours, and its checks set their own depth.
fn distrust(item: &mut Item) {
    (item.earlier, item.checks) = (None, Vec::new());
}
