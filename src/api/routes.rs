//! The routes, and the checks that come before them.

use std::sync::Arc;

use axum::{
    Json, Router,
    extract::{Request, State},
    http::{HeaderMap, StatusCode, header},
    middleware::{self, Next},
    response::Response,
    routing::{delete, get, post},
};
use sha2::{Digest, Sha256};

use super::{
    batches, erasures,
    error::{ApiError, Reply},
    events, explain, openapi, runs,
    state::Api,
    stories,
};

pub fn all(api: Arc<Api>) -> Router {
    let erase = async |State(api): State<Arc<Api>>, name| erasures::ask(&api.erasures, name).await;
    Router::new()
        .route("/v1/explain", post(explain::ask))
        .route("/v1/publications", get(runs::publications))
        .route("/v1/runs", post(batches::submit).get(runs::list))
        .route("/v1/runs/{run}", get(runs::status))
        .route("/v1/runs/{run}/cancel", post(runs::cancel))
        .route("/v1/runs/{run}/events", get(events::stream))
        .route("/v1/runs/{run}/retry", post(runs::retry))
        .route("/v1/runs/{run}/stats", get(runs::stats))
        .route("/v1/runs/{run}/stories", get(stories::of_run))
        .route("/v1/runs/{run}/stories/{id}", get(stories::in_run))
        .route("/v1/stories/{id}", get(stories::by_id))
        .route("/v1/users/{name}", delete(erase))
        .route("/v1/users/{name}/stories", get(stories::of_user))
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

async fn admit(State(api): State<Arc<Api>>, request: Request, next: Next) -> Reply<Response> {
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
