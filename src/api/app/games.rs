//! The app's list of games, and a game's review while it is told.

use std::sync::Arc;

use axum::{Json, extract::State, http::StatusCode, response::Response};
use plytale_fleet::{
    RunId,
    store::{Digest, Served},
};
use plytale_story::{Item, StoredItem, format::Story, task::FirstLook, words::Language};
use plytale_web::view::{Heading, Review};
use serde::Serialize;

use crate::api::{
    batches,
    caller::Caller,
    error::{ApiError, Reply},
    language::Wanted,
    parameters::{Named, Page},
    state::{Api, Content},
    stories::{self, Loaded},
};

type Shared = State<Arc<Api>>;

#[derive(Serialize)]
pub struct Games {
    headings: Vec<Heading>,
    next: Option<String>,
}

#[derive(Serialize)]
struct LiveReview {
    #[serde(flatten)]
    state: Stage,
    review: Review,
}

#[derive(Serialize)]
#[serde(tag = "state", rename_all = "lowercase")]
enum Stage {
    /// Nobody has asked for it yet.
    Waiting,
    Telling {
        progress: f64,
        /// How many games are ahead of it.
        place: Option<u64>,
        problems: Vec<String>,
    },
    Failed {
        reason: String,
    },
    Told,
}

pub async fn list(State(api): Shared, caller: Caller, page: Page) -> Reply<Json<Games>> {
    let user = match &caller {
        Caller::User(user) => Some(user),
        Caller::Owner => None,
    };
    let (loaded, next) = stories::page_of(&api, user, &page).await?;
    let headings =
        loaded.into_iter().map(|own| Ok(Heading::from(&story_so_far(own.story, &own.source)?)));
    Ok(Json(Games { headings: headings.collect::<Reply<_>>()?, next }))
}

pub async fn review(
    State(api): Shared,
    caller: Caller,
    Named(id): Named<String>,
    wanted: Wanted,
) -> Reply<Response> {
    let Loaded { served, source, story } = Loaded::of(stories::served(&api, &caller, &id).await?)?;
    let story = story_so_far(story, &source)?;
    let state = match served {
        Served::InRun(run, _) => return Ok(wanted.json(live(&api, &run, story, wanted.0).await?)),
        Served::InCatalogue(_) => Stage::Waiting,
        Served::NotTold(_, _, reason) => Stage::Failed { reason },
        Served::Told(_) => Stage::Told,
    };
    Ok(wanted.json(LiveReview { state, review: Review::of(&story, wanted.0) }))
}

/// Starts to tell a game, unless that has been done.
pub async fn tell(State(api): Shared, caller: Caller, Named(id): Named<String>) -> Reply<Json<()>> {
    if let Served::InCatalogue(source) | Served::NotTold(_, source, _) =
        stories::served(&api, &caller, &id).await?
    {
        batches::hand_over(&api, RunId::fresh(), Content::Stored(source)).await?;
    }
    Ok(Json(()))
}

pub async fn first_look(
    State(api): Shared,
    caller: Caller,
    Named(id): Named<String>,
    wanted: Wanted,
) -> Reply<Response> {
    let source = Loaded::of(stories::served(&api, &caller, &id).await?)?.source;
    let story = api.questions.one(FirstLook(item(&source)?), &api.explaining).await?;
    Ok(wanted.json(Review::of(&story, wanted.0)))
}

async fn live(api: &Api, run: &RunId, mut story: Story, language: Language) -> Reply<LiveReview> {
    let (status, opened) = (api.status(run).await?, api.open_run(run).await?);
    let own = api.fleet.store.find_item(&opened, &Digest::of(&story.id)).await?;
    let mut previews = api.previews(&opened).await?.into_iter();
    if let Some((_, preview)) = own.and_then(|own| previews.find(|(index, _)| *index == own.0)) {
        story.moments = (0..).map_while(|index| preview.worded(index, language)).collect();
        story.moves = preview.moves;
    }
    let (progress, place, problems) = (status.progress, status.place, status.problems);
    let state = Stage::Telling { progress, place, problems };
    Ok(LiveReview { state, review: Review::of_worded(&story, language) })
}

fn story_so_far(told: Option<Story>, source: &StoredItem) -> Reply<Story> {
    told.map_or_else(|| Ok(item(source)?.empty_story()), Ok)
}

fn item(source: &StoredItem) -> Reply<Item> {
    let damaged = |error| format!("the game is damaged: {error}");
    Item::try_from(source)
        .map_err(|it| ApiError::new(StatusCode::INTERNAL_SERVER_ERROR, damaged(it)))
}
