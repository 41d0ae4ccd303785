//! The routes, and the checks that come before them.

use std::sync::Arc;

use axum::{
    Json, Router,
    body::Body,
    extract::{
        Path, Query, Request, State,
        rejection::{PathRejection, QueryRejection},
    },
    http::{HeaderMap, StatusCode, header},
    middleware::{self, Next},
    response::{IntoResponse, Response},
    routing::{get, post},
};
use plytale_chess::digest;
use plytale_fleet::{RunId, run::Status};
use plytale_story::{
    format::Story,
    stats::{Split, Statistics},
    words::{self, Language},
};
use sha2::{Digest, Sha256};

use super::{
    Api,
    batches::{self, Options},
    error::ApiError,
    language::Wanted,
    openapi,
};
use crate::question::Question;

type Reply<T> = Result<T, ApiError>;
type Shared = State<Arc<Api>>;

const QUESTION_BYTES: usize = 16 << 10;

pub fn all(api: Arc<Api>) -> Router {
    Router::new()
        .route("/v1/explain", post(explain))
        .route("/v1/runs", post(submit))
        .route("/v1/runs/{run}", get(status))
        .route("/v1/runs/{run}/stats", get(stats))
        .route("/v1/runs/{run}/stories/{id}", get(story))
        .route_layer(middleware::from_fn_with_state(api.clone(), admit))
        .route("/openapi.json", get(async || Json(openapi::description())))
        .fallback(async || {
            ApiError::new(StatusCode::NOT_FOUND, "there is no such route: see /openapi.json")
        })
        .method_not_allowed_fallback(async || {
            ApiError::new(StatusCode::METHOD_NOT_ALLOWED, "this route takes another method")
        })
        .layer(middleware::from_fn(super::access::record))
        .with_state(api)
}

async fn admit(State(api): Shared, request: Request, next: Next) -> Reply<Response> {
    authorise(&api, request.headers())?;
    Ok(next.run(request).await)
}

fn authorise(api: &Api, headers: &HeaderMap) -> Reply<()> {
    let text = |name| headers.get(name).and_then(|value| value.to_str().ok());
    let given = text(header::AUTHORIZATION).and_then(|value| value.split_once(' '));
    let given = given
        .filter(|(scheme, _)| scheme.eq_ignore_ascii_case("bearer"))
        .map(|(_, token)| token.trim());
    match &api.config.api.token {
        // Digests are compared, so the time taken says nothing about the token.
        Some(token) if given.map(Sha256::digest) != Some(Sha256::digest(token.reveal().trim())) => {
            Err(ApiError::new(StatusCode::UNAUTHORIZED, "the bearer token is missing or wrong"))
        }
        // Any web page can send a request to loopback.
        None if text(header::ORIGIN).is_some() => {
            Err(ApiError::new(StatusCode::FORBIDDEN, "a web page may call this only with a token"))
        }
        _ => Ok(()),
    }
}

async fn submit(
    State(api): Shared,
    options: Result<Query<Options>, QueryRejection>,
    headers: HeaderMap,
    body: Body,
) -> Reply<Response> {
    let Query(options) = options.map_err(|error| ApiError::bad(error.body_text()))?;
    let run = match headers.get("idempotency-key") {
        Some(key) if (1..=255).contains(&key.len()) => {
            format!("key-{}", digest(key)).parse().map_err(ApiError::bad)?
        }
        Some(_) => return Err(ApiError::bad("an Idempotency-Key has 1 to 255 bytes")),
        None => RunId::fresh(),
    };
    let body = api.uploads.batch(body).await?;
    let (reply, accepted) = tokio::sync::oneshot::channel();
    let busy =
        || ApiError::new(StatusCode::SERVICE_UNAVAILABLE, "the server is stopping; try again");
    api.batches.try_send(batches::Request { run, options, body, reply }).map_err(|_| busy())?;
    let accepted = accepted.await.map_err(|_| busy())??;
    Ok((
        StatusCode::ACCEPTED,
        [(header::LOCATION, format!("/v1/runs/{}", accepted.run))],
        Json(accepted),
    )
        .into_response())
}

async fn status(
    State(api): Shared,
    run: Result<Path<String>, PathRejection>,
) -> Reply<Json<Status>> {
    Ok(Json(api.fleet.status(&resolve(&api, &parts(run)?).await?).await?))
}

async fn stats(
    State(api): Shared,
    run: Result<Path<String>, PathRejection>,
) -> Reply<Json<Statistics>> {
    Ok(Json(Statistics::of(
        &api.fleet.tally(&resolve(&api, &parts(run)?).await?).await?,
        &Split::EVERY,
    )))
}

async fn story(
    State(api): Shared,
    path: Result<Path<(String, String)>, PathRejection>,
    wanted: Wanted,
) -> Reply<Response> {
    let (run, id) = parts(path)?;
    let json = stored(&api, &run, id).await?;
    Ok(match wanted.0 {
        Language::ENGLISH => wanted.reply(([(header::CONTENT_TYPE, "application/json")], json)),
        language => wanted.json(words::worded(&read(&json)?, language)),
    })
}

async fn explain(State(api): Shared, wanted: Wanted, body: Body) -> Reply<Response> {
    let body = api.uploads.read(body, QUESTION_BYTES).await?.bytes;
    let question: Question = serde_json::from_slice(&body)
        .map_err(|error| ApiError::bad(format!("the body is no question: {error}")))?;
    let story = match question.id.clone() {
        Some(id) => {
            Some(read(&stored(&api, question.run.as_deref().unwrap_or("latest"), id).await?)?)
        }
        None => None,
    };
    let task = question.task(story.as_ref()).map_err(ApiError::bad)?;
    let (reply, answer) = tokio::sync::oneshot::channel();
    let busy = || {
        ApiError::new(StatusCode::SERVICE_UNAVAILABLE, "too many questions are arriving; try again")
    };
    api.questions.try_send(super::explain::Request { task, reply }).map_err(|_| busy())?;
    let mut answer = answer.await.map_err(|_| busy())??;
    words::write_explanation(&mut answer, wanted.0);
    Ok(wanted.json(answer))
}

fn read(json: &[u8]) -> Reply<Story> {
    serde_json::from_slice(json).map_err(|error| {
        ApiError::new(StatusCode::INTERNAL_SERVER_ERROR, format!("the story is damaged: {error}"))
    })
}

/// A story's JSON, as the store has it.
async fn stored(api: &Api, run: &str, id: String) -> Reply<Vec<u8>> {
    if id.split(['/', '\\']).any(|part| part == "..") || id.contains(char::is_control) {
        return Err(ApiError::bad("a story's id has no `..` and no control characters"));
    }
    let run = resolve(api, run).await?;
    if let Some(json) = api.fleet.store.story(&run, &id).await? {
        return Ok(json);
    }
    let status = api.fleet.status(&run).await?;
    let why = match status.failed_items.iter().find(|remark| remark.id.as_ref() == Some(&id)) {
        Some(failure) => format!("telling it failed: {}", failure.reason),
        None if status.state.is_live() => "the run is still going".to_owned(),
        None => "the run has ended without it".to_owned(),
    };
    Err(ApiError::new(StatusCode::NOT_FOUND, format!("the run {run} has no story {id:?}: {why}")))
}

fn parts<T>(path: Result<Path<T>, PathRejection>) -> Reply<T> {
    path.map(|Path(parts)| parts).map_err(|error| ApiError::bad(error.body_text()))
}

async fn resolve(api: &Api, run: &str) -> Reply<RunId> {
    let run =
        run.parse().map_err(|error| ApiError::bad(format!("this is no run's id: {error}")))?;
    Ok(api.fleet.store.resolve(&run).await?)
}
