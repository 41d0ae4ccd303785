//! The routes, and who may call each.

use std::sync::Arc;

use axum::{
    Json, Router,
    extract::{Request, State},
    http::StatusCode,
    middleware::{self, Next},
    response::Response,
    routing::{delete, get, post},
};

use super::{
    app, batches,
    caller::{self, Caller},
    erasures,
    error::{ApiError, Reply},
    events, explain, openapi, progress, runs,
    state::Api,
    stories,
};

type Routes = Router<Arc<Api>>;

pub fn all(api: Arc<Api>) -> Router {
    let signed_in = async |_: Caller, request: Request, next: Next| next.run(request).await;
    Router::new()
        .merge(
            for_the_owner().route_layer(middleware::from_fn_with_state(api.clone(), admit_owner)),
        )
        .merge(for_users().route_layer(middleware::from_fn_with_state(api.clone(), signed_in)))
        .route("/", get(app::page))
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

fn for_the_owner() -> Routes {
    let erase = async |State(api): State<Arc<Api>>, name| erasures::ask(&api.erasures, name).await;
    Router::new()
        .route("/v1/publications", get(runs::publications))
        .route("/v1/runs", post(batches::submit).get(runs::list))
        .route("/v1/runs/{run}", get(runs::status))
        .route("/v1/runs/{run}/cancel", post(runs::cancel))
        .route("/v1/runs/{run}/events", get(events::stream))
        .route("/v1/runs/{run}/retry", post(runs::retry))
        .route("/v1/runs/{run}/stats", get(runs::stats))
        .route("/v1/runs/{run}/stories", get(stories::of_run))
        .route("/v1/runs/{run}/stories/{id}", get(stories::in_run))
        .route("/v1/users/{name}", delete(erase))
        .route("/v1/users/{name}/tokens", post(caller::give_token))
}

/// Each of these checks that what it opens is the caller's own.
fn for_users() -> Routes {
    let progress = get(progress::read).post(progress::merge).delete(progress::delete);
    Router::new()
        .route("/v1/explain", post(explain::ask))
        .route("/v1/stories/{id}", get(stories::by_id))
        .route("/v1/users/{name}/progress", progress)
        .route("/v1/users/{name}/stories", get(stories::of_user))
        .nest("/app", app::routes())
}

async fn admit_owner(caller: Caller, request: Request, next: Next) -> Reply<Response> {
    caller.require(None)?;
    Ok(next.run(request).await)
}
