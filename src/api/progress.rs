//! A user's progress in practice.

use std::sync::Arc;

use axum::{Json, body::Body, extract::State};
use plytale_story::diagnosis::Progress;

use super::{
    caller::OwnName,
    error::{ApiError, Reply},
    state::Api,
};

/// Enough for the most cards that are kept.
const MOST_BYTES: usize = 2 << 20;

type Shared = State<Arc<Api>>;

pub async fn read(State(api): Shared, OwnName(name): OwnName) -> Reply<Json<Progress>> {
    Ok(Json(api.fleet.store.progress(&name).await?))
}

pub async fn merge(
    State(api): Shared,
    OwnName(name): OwnName,
    body: Body,
) -> Reply<Json<Progress>> {
    let changes: Progress = api.uploads.json(body, MOST_BYTES, "progress").await?;
    changes.refusal().map_or(Ok(()), |cause| Err(ApiError::bad(cause)))?;
    Ok(Json(api.fleet.store.add_progress(&name, &changes).await?))
}

pub async fn delete(State(api): Shared, OwnName(name): OwnName) -> Reply<Json<Progress>> {
    api.fleet.store.remove_progress(&name).await?;
    Ok(Json(Progress::default()))
}
