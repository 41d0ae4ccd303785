//! The review app's page, and the routes under `/app` that give it its views.
//!
//! They belong to the page that the same server hands out, and are not part of the described API.

mod adding;
mod diagnosis;
mod games;

use std::sync::{Arc, LazyLock};

pub use adding::add_game;
use axum::{
    Json, Router,
    body::Body,
    extract::State,
    http::{HeaderMap, header},
    response::{Html, IntoResponse, Response},
    routing::{get, post},
};
use plytale_web::view::Card;
use serde_json::{Value, json};

use super::{
    caller::{Caller, refuse_strangers},
    error::Reply,
    explain,
    language::Wanted,
    state::Api,
};

pub fn routes() -> Router<Arc<Api>> {
    Router::new()
        .route("/caller", get(who))
        .route("/explain", post(answer))
        .route("/downloads", post(adding::from_site))
        .route("/players", post(adding::players))
        .route("/games", get(games::list).post(adding::from_body))
        .route("/games/{id}", get(games::review).post(games::tell))
        .route("/games/{id}/first-look", post(games::first_look))
        .route("/users/{name}/diagnosis", get(diagnosis::read).post(diagnosis::advance))
}

/// It holds nobody's data, so it needs no token.
pub async fn page(State(api): State<Arc<Api>>, headers: HeaderMap) -> Reply<Response> {
    static PAGE: LazyLock<String> = LazyLock::new(plytale_web::app_page);
    let is_open = api.config.api.token.is_none();
    if is_open {
        refuse_strangers(&headers)?;
    }
    // A site may frame the app for its signed-in user. Without a token, a frame would borrow clicks.
    let policy = is_open.then_some([(header::CONTENT_SECURITY_POLICY, "frame-ancestors 'none'")]);
    Ok((policy, [(header::CACHE_CONTROL, "no-cache")], Html(PAGE.as_str())).into_response())
}

async fn who(caller: Caller) -> Json<Value> {
    Json(match caller {
        Caller::Owner => json!({"user": null}),
        Caller::User(name) => json!({"user": name.as_str()}),
    })
}

async fn answer(
    State(api): State<Arc<Api>>,
    caller: Caller,
    wanted: Wanted,
    body: Body,
) -> Reply<Response> {
    let answer = explain::answer(&api, &caller, body, wanted.0).await?;
    Ok(wanted.json(Card::of_explanation(&answer, wanted.0)))
}
