//! From a request's body to a run.

use std::{collections::HashMap, sync::Arc};

use async_channel::Receiver;
use axum::{
    Json,
    body::Body,
    extract::State,
    http::{HeaderMap, StatusCode, header},
    response::{IntoResponse, Response},
};
use futures_util::{StreamExt, TryStreamExt, stream};
use plytale_chess::digest;
use plytale_fleet::{
    Lane, RunId,
    message::{Entry, Remark},
    store::{Manifest, READ_AHEAD},
};
use plytale_producer::{Batch, Input, Player, Selection, produce};
use plytale_runner::{Feed, Runner, fleet};
use plytale_settings::Config;
use plytale_story::{Item, Profile, Settings, StoredItem};

use super::{
    error::{ApiError, Reply},
    parameters::Asked,
    state::{Accepted, Api, Content, Options, Posted},
};

/// So many batches are read and stored side by side, so that a large one holds up no other.
const AT_ONCE: usize = 4;

pub async fn submit(
    State(api): State<Arc<Api>>,
    Asked(options): Asked<Options>,
    headers: HeaderMap,
    body: Body,
) -> Reply<Response> {
    let run = match headers.get("idempotency-key") {
        Some(key) if (1..=255).contains(&key.len()) => {
            format!("key-{}", digest(key)).parse().map_err(ApiError::bad)?
        }
        Some(_) => return Err(ApiError::bad("an Idempotency-Key has 1 to 255 bytes")),
        None => RunId::fresh(),
    };
    let body = api.uploads.batch(body).await?;
    let accepted = hand_over(&api, run, Content::Body(options, body)).await?;
    let location = [(header::LOCATION, format!("/v1/runs/{}", accepted.run))];
    Ok((StatusCode::ACCEPTED, location, Json(accepted)).into_response())
}

/// Has the loop that owns the runner start a run.
pub async fn hand_over(api: &Api, run: RunId, content: Content) -> Reply<Accepted> {
    let (reply, accepted) = tokio::sync::oneshot::channel();
    let busy = || ApiError::busy("the server is stopping");
    api.batches.try_send(Posted { run, content, reply }).map_err(|_| busy())?;
    accepted.await.map_err(|_| busy())?
}

pub async fn take_all(
    api: &Api,
    requests: Receiver<Posted>,
    runner: &Runner,
) -> anyhow::Result<()> {
    let accept = async |Posted { run, content, reply }| {
        // The client may have gone, and can ask again with the same key.
        let _ = reply.send(take(api, run, content, runner).await);
    };
    requests.for_each_concurrent(AT_ONCE, accept).await;
    Ok(())
}

async fn take(api: &Api, run: RunId, content: Content, runner: &Runner) -> Reply<Accepted> {
    match content {
        Content::Body(options, mut body) => {
            chosen(api, &options)?;
            let player = options.player.as_deref().map(Player::new);
            let inputs = vec![Input::from_bytes("body", std::mem::take(&mut body.bytes))];
            let batch = Batch { inputs, selection: Selection { player, ..Selection::default() } };
            let (mut sources, _) = sources(batch.clone(), api.config.api.max_items).await?;
            let feed = recognised(api, &run, batch, &mut sources).await?;
            start(api, run, options, sources, feed, runner).await
        }
        Content::Stored(source) => {
            let options = Options { catalogue: Some(false), ..Options::default() };
            let feed = Feed::of_stored(vec![(*source).clone()]);
            start(api, run, options, vec![*source], feed, runner).await
        }
    }
}

/// The name and the depths of the profile that a batch asks for.
fn chosen(api: &Api, options: &Options) -> Reply<(String, Profile)> {
    let name = options.profile.clone().unwrap_or(api.config.profile.clone());
    let config = Config { profile: name.clone(), ..api.config.clone() };
    Ok((name, config.chosen_profile().map_err(ApiError::bad)?))
}

async fn start(
    api: &Api,
    run: RunId,
    options: Options,
    sources: Vec<StoredItem>,
    feed: Feed,
    runner: &Runner,
) -> Reply<Accepted> {
    let (profile_name, profile) = chosen(api, &options)?;
    let lane = options.lane.unwrap_or(Lane::Users);
    let usual = runner.plan(lane, Some(run.clone())).await?.settings;
    let settings = Settings { profile_name, profile, ..usual };
    let manifest = Manifest { local: api.teller.is_some(), ..Manifest::new(lane, settings) };
    let manifest = manifest.owned_by(sources.first().and_then(StoredItem::user_name).as_ref());
    let seal = fleet::submit(&api.fleet, feed, &run, manifest, |_| ()).await?;
    if seal.items == 0 {
        let error = ApiError::new(
            StatusCode::UNPROCESSABLE_ENTITY,
            "the batch holds nothing that can be told",
        );
        return Err(ApiError { skipped_items: seal.intake.skipped_items, ..error });
    }
    if let Some(teller) = &api.teller {
        teller.add(&run).await?;
    }
    api.expect_end(&run).await?;
    let (store, ids) = (&api.fleet.store, sources.iter().map(|source| source.id.clone()).collect());
    let enter = async |source: StoredItem| {
        store.enter(&source, Some(&run)).await?;
        match options.catalogue.unwrap_or(true) {
            true => store.add_source(source).await.map(drop),
            false => Ok(()),
        }
    };
    stream::iter(sources).map(enter).buffer_unordered(READ_AHEAD).try_collect::<()>().await?;
    Ok(Accepted { run, items: seal.items, ids, intake: seal.intake })
}

/// Gives each source the id and the re-checks that it has in the store, and returns their items.
async fn recognised(
    api: &Api,
    run: &RunId,
    batch: Batch,
    sources: &mut [StoredItem],
) -> Reply<Feed> {
    let store = &api.fleet.store;
    // A request that is only repeated must not undo an erasure that came between.
    let is_new = store.find_run(run).await?.is_none();
    let recognise = async |source: &mut StoredItem| {
        let given = source.id.clone();
        store.recognise(source).await?;
        if is_new {
            store.lift_erasure(source).await?;
        }
        Ok::<_, ApiError>((given, (source.id.clone(), source.checks.clone())))
    };
    let mut own: HashMap<_, _> =
        stream::iter(sources).map(recognise).buffered(READ_AHEAD).try_collect().await?;
    // Read again, as a replayed game is ten times the size of its text.
    Ok(Feed::of_batches(vec![batch]).through(async move |item| {
        distrust(item);
        own.remove(&item.id).into_iter().for_each(|own| (item.id, item.checks) = own);
        Ok(())
    }))
}

/// Reads all of a batch before any is submitted, so that one past the limit leaves no trace.
/// The remarks are on the items that could not be read.
pub async fn sources(batch: Batch, most: usize) -> Reply<(Vec<StoredItem>, Vec<Remark>)> {
    let mut skipped = Vec::new();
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
        match entry {
            Entry::Item { mut item, .. } => {
                distrust(&mut item);
                sources.push(StoredItem::from(&*item));
            }
            Entry::Skipped(remark) => skipped.push(remark),
            _ => (),
        }
    }
    let read = reading.await.map_err(|_| {
        ApiError::new(StatusCode::INTERNAL_SERVER_ERROR, "the input reader crashed")
    })?;
    read.map(|()| (sources, skipped))
        .map_err(|error| ApiError::new(StatusCode::UNPROCESSABLE_ENTITY, error))
}

/// A client's own sentences must not be served as ours, and its checks set their own depth.
fn distrust(item: &mut Item) {
    (item.earlier, item.checks) = (None, Vec::new());
}
