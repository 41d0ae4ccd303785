//! Stories: one by its id, and the lists of a user's and of a run's.

use std::sync::Arc;

use axum::{
    extract::State,
    http::{HeaderValue, StatusCode, header},
    response::{IntoResponse, Response},
};
use futures_util::future::try_join_all;
use plytale_chess::{EngineId, Side};
use plytale_fleet::{
    RunId,
    store::{CHUNK, Digest, ItemState, Listed, Served, StoredRun, Told},
};
use plytale_story::{
    PlayerName, StoredItem,
    format::Story,
    tags::Tags,
    words::{self, Language},
};
use schemars::JsonSchema;
use serde::Serialize;

use super::{
    caller::{Caller, OwnName},
    error::{ApiError, Reply, StoryState},
    language::Wanted,
    parameters::{Named, Page},
    state::Api,
};

type Shared = State<Arc<Api>>;

/// How long a list waits for the stories of an earlier release to be entered.
const UPGRADE_WAIT: std::time::Duration = std::time::Duration::from_secs(10);
/// The tags that a list shows.
const LISTED_TAGS: [&str; 8] =
    ["White", "Black", "WhiteElo", "BlackElo", "Result", "Date", "UTCDate", "TimeControl"];

/// Where a story comes from.
#[derive(Serialize, JsonSchema)]
pub struct Made {
    /// The run that told it.
    run: RunId,
    /// The engine that it was searched with.
    engine: EngineId,
    /// The name of the profile of search depths.
    profile: String,
    /// When it was told, in seconds of Unix time.
    at: i64,
}

/// A story, and where it comes from.
#[derive(Serialize, JsonSchema)]
pub struct MadeStory {
    #[serde(flatten)]
    story: Story,
    made: Made,
}

/// A story in a list, or one that is not told yet.
#[derive(Serialize, JsonSchema)]
pub struct StoryRow {
    id: String,
    /// The side that is addressed as "you".
    user: Option<Side>,
    state: StoryState,
    /// The run that told it, is telling it or failed to. Null if it waits for the next regeneration.
    run: Option<RunId>,
    /// The game's players, ratings, result, date and time control.
    tags: Tags,
    /// How the game went, once it is told.
    summary: Option<String>,
    /// Null until it is told.
    made: Option<Made>,
    /// Why it failed, if it did.
    reason: Option<String>,
}

/// A page of stories.
#[derive(Serialize, JsonSchema)]
pub struct StoryPage {
    stories: Vec<StoryRow>,
    /// Give this as `after` for the next page. Null on the last.
    next: Option<String>,
}

impl From<&Told> for Made {
    fn from(told: &Told) -> Made {
        Made {
            run: told.run.clone(),
            engine: told.engine.clone(),
            profile: told.profile.clone(),
            at: told.at,
        }
    }
}

/// What there is of a story, read once for all who need it.
pub struct Loaded {
    pub served: Served,
    pub source: StoredItem,
    /// `None` until it is told.
    pub story: Option<Story>,
}

impl Loaded {
    pub fn of(served: Served) -> Reply<Loaded> {
        let (source, story) = match &served {
            Served::Told(told) => read(told).map(|story| ((&story).into(), Some(story)))?,
            Served::InRun(_, item) | Served::InCatalogue(item) | Served::NotTold(_, item, _) => {
                ((**item).clone(), None)
            }
        };
        Ok(Loaded { served, source, story })
    }
}

impl StoryRow {
    fn of(Loaded { served, source, story }: Loaded, language: Language) -> StoryRow {
        let (state, run, made, reason) = match served {
            Served::Told(told) => {
                (StoryState::Told, Some(told.run.clone()), Some((&told).into()), None)
            }
            Served::InRun(run, _) => (StoryState::Waiting, Some(run), None, None),
            Served::InCatalogue(_) => (StoryState::Waiting, None, None, None),
            Served::NotTold(run, _, why) => (StoryState::Failed, Some(run), None, Some(why)),
        };
        let mut tags = source.game.map(|game| game.tags).unwrap_or_default();
        tags.retain(|tag, _| LISTED_TAGS.contains(&tag.as_str()));
        let summary = story.and_then(|story| words::worded(&story, language).summary.clone());
        StoryRow { id: source.id, user: source.user, state, run, tags, summary, made, reason }
    }
}

pub async fn by_id(
    State(api): Shared,
    caller: Caller,
    Named(id): Named<String>,
    wanted: Wanted,
) -> Reply<Response> {
    match served(&api, &caller, &id).await? {
        Served::Told(told) => {
            let story = words::worded(&read(&told)?, wanted.0).into_owned();
            Ok(wanted.json(MadeStory { story, made: (&told).into() }))
        }
        Served::NotTold(run, _, why) => Err(not_told(&run, &id, &why)),
        waiting => {
            let row = wanted.json(StoryRow::of(Loaded::of(waiting)?, wanted.0));
            Ok((StatusCode::ACCEPTED, [(header::RETRY_AFTER, "1")], row).into_response())
        }
    }
}

/// The body is the story and no more, so its origin is in the headers.
pub async fn in_run(
    State(api): Shared,
    Named((run, id)): Named<(String, String)>,
    wanted: Wanted,
) -> Reply<Response> {
    let told = told(&api, &Caller::Owner, Some(&run), &id).await?;
    let mut reply = match wanted.0 {
        Language::ENGLISH => {
            wanted.reply(([(header::CONTENT_TYPE, "application/json")], told.json.clone()))
        }
        language => wanted.json(words::worded(&read(&told)?, language)),
    };
    let origin = [
        ("plytale-run", told.run.to_string()),
        ("plytale-engine", told.engine.to_string()),
        ("plytale-told", told.at.to_string()),
    ];
    for (name, value) in origin {
        reply.headers_mut().extend(
            HeaderValue::try_from(value).map(|own| (header::HeaderName::from_static(name), own)),
        );
    }
    Ok(reply)
}

pub async fn of_user(
    State(api): Shared,
    OwnName(name): OwnName,
    page: Page,
    wanted: Wanted,
) -> Reply<Response> {
    let (loaded, next) = page_of(&api, Some(&name), &page).await?;
    let stories = loaded.into_iter().map(|own| StoryRow::of(own, wanted.0)).collect();
    Ok(wanted.json(StoryPage { stories, next }))
}

/// A page of a user's stories, or else of those that the app's owner has added, and its `next`.
pub async fn page_of(
    api: &Api,
    user: Option<&PlayerName>,
    page: &Page,
) -> Reply<(Vec<Loaded>, Option<String>)> {
    let (store, after) = (&api.fleet.store, page.after::<String>()?);
    let all = match user {
        Some(user) => {
            let upgrading = tokio::time::timeout(UPGRADE_WAIT, api.upgraded.cancelled());
            let slow = |_| ApiError::busy("the stored stories are still being listed by user");
            upgrading.await.map_err(slow)?;
            store.stories_of(user).await?
        }
        None => store.opened().await?,
    };
    let rest = all.into_iter().filter(|(cursor, _)| Some(cursor) > after.as_ref());
    let (own, next) = page.cut(rest, |(cursor, _)| cursor.clone());
    let latest = store.open_latest().await?;
    let found = try_join_all(own.iter().map(|(_, key)| store.served(latest.as_ref(), key))).await?;
    let mut loaded = found.into_iter().flatten().map(Loaded::of).collect::<Reply<Vec<_>>>()?;
    // An id may have been given to another player's game, which is not published yet.
    loaded.retain(|own| user.is_none() || own.source.user_name().as_ref() == user);
    Ok((loaded, next))
}

pub async fn of_run(
    State(api): Shared,
    Named(run): Named<String>,
    page: Page,
    wanted: Wanted,
) -> Reply<Response> {
    let opened = api.open_run(&api.resolve(&run).await?).await?;
    let status = api.status(&opened.id).await?;
    let first = page.after::<u64>()?.map_or(0, |after| after.saturating_add(1));
    let (indices, next) = page.cut(first..status.items, u64::to_string);
    let mut items = Vec::new();
    for own in indices.chunk_by(|one, other| one / CHUNK == other / CHUNK) {
        let chunk = api.fleet.store.listed(&opened.id, own[0] / CHUNK).await?.unwrap_or_default();
        items.extend(
            own.iter().filter_map(|at| Some((*at, chunk.get((at % CHUNK) as usize)?.clone()))),
        );
    }
    let served =
        try_join_all(items.iter().map(|(index, own)| listed(&api, &opened, *index, own))).await?;
    let rows = served.into_iter().flatten().map(|own| Ok(StoryRow::of(Loaded::of(own)?, wanted.0)));
    Ok(wanted.json(StoryPage { stories: rows.collect::<Reply<_>>()?, next }))
}

/// What there is of one of a run's items. `None` if it has been erased.
pub async fn listed(
    api: &Api,
    run: &StoredRun,
    index: u64,
    listed: &Listed,
) -> Reply<Option<Served>> {
    let state = api.fleet.store.state(run, index, listed).await?;
    let why = match state {
        ItemState::Told(told) => return Ok(Some(Served::Told(told))),
        ItemState::Untold if run.end.as_ref().is_none_or(|end| !end.cancelled) => None,
        ItemState::Untold => Some("the run was cancelled".to_owned()),
        ItemState::Failed(remark) => Some(remark.reason),
        // Until a run ends, only its status knows of a failure.
        ItemState::Missing | ItemState::Erased => {
            let mut failures = api.status(&run.id).await?.failed_items.into_iter();
            let own =
                failures.find(|own| own.id.as_ref().map(Digest::of).as_ref() == Some(&listed.key));
            Some(own.map_or("the store lacks it".to_owned(), |own| own.reason))
        }
    };
    Ok(api.fleet.store.item(listed).await?.map(|own| match why {
        Some(why) => Served::NotTold(run.id.clone(), own.item.into(), why),
        None => Served::InRun(run.id.clone(), own.item.into()),
    }))
}

/// A story in a run, or without one the story that is served by its id.
pub async fn told(api: &Api, caller: &Caller, run: Option<&str>, id: &str) -> Reply<Told> {
    let Some(run) = run else {
        return match served(api, caller, id).await? {
            Served::Told(told) => Ok(told),
            Served::NotTold(run, _, why) => Err(not_told(&run, id, &why)),
            _ => Err(ApiError::untold(
                StoryState::Waiting,
                format!("the story {id:?} is not told yet"),
            )),
        };
    };
    caller.require(None)?;
    let (key, run) = (key_of(id)?, api.resolve(run).await?);
    let opened = api.open_run(&run).await?;
    let state = api.fleet.store.state_by_key(&opened, &key).await?;
    if let Some(ItemState::Told(told)) = state {
        return Ok(told);
    }
    let status = api.status(&run).await?;
    let failure = status.failed_items.iter().find(|remark| remark.id.as_deref() == Some(id));
    let is_listed = matches!(state, Some(ItemState::Untold));
    let (state, why) = match (failure, status.state.is_live()) {
        (Some(failure), _) => return Err(not_told(&run, id, &failure.reason)),
        (None, true) if is_listed => (StoryState::Waiting, "the run is still going"),
        (None, true) => (StoryState::Absent, "the run is still going, and has no such item so far"),
        (None, false) if is_listed => (StoryState::Failed, "the run has ended without it"),
        (None, false) => (StoryState::Absent, "the run has ended without it"),
    };
    Err(ApiError::untold(state, format!("the run {run} has no story {id:?}: {why}")))
}

pub fn read(told: &Told) -> Reply<Story> {
    serde_json::from_slice(&told.json).map_err(|error| {
        ApiError::new(StatusCode::INTERNAL_SERVER_ERROR, format!("the story is damaged: {error}"))
    })
}

/// Another user's story is as absent as one that does not exist.
pub async fn served(api: &Api, caller: &Caller, id: &str) -> Reply<Served> {
    let (store, key) = (&api.fleet.store, key_of(id)?);
    let absent = || ApiError::untold(StoryState::Absent, format!("the store has no story {id:?}"));
    let found =
        store.served(store.open_latest().await?.as_ref(), &key).await?.ok_or_else(absent)?;
    if caller.may_open(None) {
        return Ok(found);
    }
    let Loaded { served, source, .. } = Loaded::of(found)?;
    caller.may_open(source.user_name().as_ref()).then_some(served).ok_or_else(absent)
}

fn not_told(run: &RunId, id: &str, why: &str) -> ApiError {
    ApiError::untold(
        StoryState::Failed,
        format!("the run {run} has no story {id:?}: telling it failed: {why}"),
    )
}

fn key_of(id: &str) -> Reply<Digest> {
    if id.split(['/', '\\']).any(|part| part == "..") || id.contains(char::is_control) {
        return Err(ApiError::bad("a story's id has no `..` and no control characters"));
    }
    Ok(Digest::of(id))
}
