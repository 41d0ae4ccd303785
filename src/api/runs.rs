//! Runs and publications: their status, their lists, and cancelling and retrying.

use std::sync::Arc;

use axum::{Json, extract::State};
use futures_util::future::try_join_all;
use plytale_fleet::{FleetError, RunId, run::Status};
use plytale_story::stats::{Split, Statistics};
use schemars::JsonSchema;
use serde::Serialize;

use super::{
    error::Reply,
    parameters::{Named, Page},
    state::Api,
};

type Shared = State<Arc<Api>>;

/// A page of runs, by their ids from the highest down.
#[derive(Serialize, JsonSchema)]
pub struct RunPage {
    runs: Vec<Status>,
    /// Give this as `after` for the next page. Null on the last.
    next: Option<String>,
}

/// A page of publications, the newest first. The first of all is in force.
#[derive(Serialize, JsonSchema)]
pub struct PublicationPage {
    publications: Vec<PublicationRow>,
    /// Give this as `after` for the next page. Null on the last.
    next: Option<String>,
}

/// A publication, or a rollback.
#[derive(Serialize, JsonSchema)]
struct PublicationRow {
    /// Its place among them all, counting from 1.
    number: u64,
    /// The run that it made the latest.
    run: RunId,
    /// When it was made, in seconds of Unix time.
    published: i64,
    /// The number of the publication that a rollback from it goes to.
    replaces: Option<u64>,
    /// False once its run has been pruned.
    kept: bool,
}

pub async fn status(State(api): Shared, Named(run): Named<String>) -> Reply<Json<Status>> {
    Ok(Json(api.status(&api.resolve(&run).await?).await?))
}

pub async fn stats(State(api): Shared, Named(run): Named<String>) -> Reply<Json<Statistics>> {
    let tally = api.fleet.tally(&api.resolve(&run).await?).await?;
    Ok(Json(Statistics::of(&tally, &Split::EVERY)))
}

pub async fn cancel(State(api): Shared, Named(run): Named<String>) -> Reply<Json<Status>> {
    let run = api.resolve(&run).await?;
    api.fleet.cancel_if_live(&run).await?;
    api.teller.iter().for_each(|teller| teller.drop_run(&run));
    Ok(Json(api.status(&run).await?))
}

pub async fn retry(State(api): Shared, Named(run): Named<String>) -> Reply<Json<Status>> {
    let run = api.resolve(&run).await?;
    let items = match &api.teller {
        Some(teller) if api.fleet.store.manifest(&run).await?.local => teller.retry(&run).await?,
        _ => api.fleet.retry(&run).await?,
    };
    if items > 0 {
        api.expect_end(&run).await?;
    }
    Ok(Json(api.status(&run).await?))
}

pub async fn list(State(api): Shared, page: Page) -> Reply<Json<RunPage>> {
    let (after, mut ids) = (page.after::<RunId>()?, api.fleet.store.runs().await?);
    ids.sort();
    let rest = ids.into_iter().rev().filter(|id| after.as_ref().is_none_or(|after| id < after));
    let (ids, next) = page.cut(rest, RunId::to_string);
    let runs = try_join_all(ids.iter().map(|id| status_unless_pruned(&api, id))).await?;
    Ok(Json(RunPage { runs: runs.into_iter().flatten().collect(), next }))
}

async fn status_unless_pruned(api: &Api, run: &RunId) -> Reply<Option<Status>> {
    match api.status(run).await {
        Err(FleetError::NoRun(_)) => Ok(None),
        status => Ok(Some(status?)),
    }
}

pub async fn publications(State(api): Shared, page: Page) -> Reply<Json<PublicationPage>> {
    let (after, numbers) = (page.after::<u64>()?, api.fleet.store.publications().await?);
    let rest = numbers.into_iter().filter(|number| after.is_none_or(|after| *number < after));
    let (numbers, next) = page.cut(rest, u64::to_string);
    let rows = try_join_all(numbers.into_iter().map(|number| publication(&api, number))).await?;
    Ok(Json(PublicationPage { publications: rows.into_iter().flatten().collect(), next }))
}

async fn publication(api: &Api, number: u64) -> Reply<Option<PublicationRow>> {
    let Some(own) = api.fleet.store.publication(number).await? else { return Ok(None) };
    let kept = api.fleet.store.find_run(&own.run).await?.is_some();
    Ok(Some(PublicationRow {
        number,
        run: own.run,
        published: own.published,
        replaces: own.replaces,
        kept,
    }))
}
