//! Adding games to the app, from a site or from a reader's own text. None is told until it is opened.

use std::{cmp::Reverse, collections::BTreeMap, num::NonZeroUsize, sync::Arc};

use axum::{Json, body::Body, extract::State, http::StatusCode};
use plytale_chess::Side;
use plytale_fleet::{message::Remark, store::Store};
use plytale_producer::{
    Batch, Input, Player, Selection, id_of,
    site::{Site, SiteError, UserName, download},
};
use plytale_story::{
    Game, PlayerName, StoredItem,
    diagnosis::LATEST_GAMES,
    tags::{self, Speed},
};
use serde::{Deserialize, Serialize};

use crate::api::{
    batches,
    caller::Caller,
    error::{ApiError, Reply},
    parameters::Asked,
    state::Api,
};

const MOST_NAMES: usize = 8;

type Shared = State<Arc<Api>>;

#[derive(Deserialize)]
pub struct Download {
    site: SiteName,
    name: String,
    /// The games that a diagnosis needs, and not only the latest few.
    #[serde(default)]
    for_diagnosis: bool,
    speed: Option<Speed>,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "lowercase")]
enum SiteName {
    Lichess,
    Chesscom,
}

/// Who the reader is in the games: a player by name, a side, or nobody.
#[derive(Deserialize)]
pub struct Reader {
    player: Option<String>,
    side: Option<Side>,
}

#[derive(Serialize)]
pub struct Added {
    /// The latest game first.
    ids: Vec<String>,
    skipped: Vec<Remark>,
}

/// Keeps a game, under the id that is its own in the store.
pub async fn add_game(
    store: &Store,
    mut source: StoredItem,
    is_owners: bool,
) -> plytale_fleet::Result<StoredItem> {
    store.take_in(&mut source, None).await?;
    if is_owners {
        store.add_opened(&source).await?;
    }
    Ok(source)
}

pub async fn from_site(
    State(api): Shared,
    caller: Caller,
    Asked(wanted): Asked<Download>,
) -> Reply<Json<Added>> {
    let name: UserName = wanted.name.parse().map_err(ApiError::bad)?;
    caller.require(name.to_string().parse().ok().as_ref())?;
    let site = match wanted.site {
        SiteName::Lichess => Site::Lichess,
        SiteName::Chesscom => Site::Chesscom,
    };
    let selection = Selection {
        rated: wanted.for_diagnosis,
        latest: NonZeroUsize::new(LATEST_GAMES).filter(|_| wanted.for_diagnosis),
        speeds: wanted.speed.into_iter().collect(),
        ..Selection::default()
    };
    let (turn, sites) = (api.downloads.clone().lock_owned().await, api.config.sites.clone());
    let downloading = tokio::task::spawn_blocking(move || {
        // The turn lasts as long as the download does, even if the client has gone.
        let _turn = turn;
        download(site, &name, &selection, &sites, &|_| ())
    });
    let batch = downloading.await.map_err(anyhow::Error::from)?.map_err(|error| match error {
        SiteError::UnknownUser(..) => ApiError::new(StatusCode::NOT_FOUND, error),
        SiteError::NoGames { .. } => ApiError::new(StatusCode::UNPROCESSABLE_ENTITY, error),
        _ => ApiError::new(StatusCode::BAD_GATEWAY, error),
    })?;
    let (sources, skipped) = readable(&api, batch).await?;
    add(&api, &caller, sources, skipped).await
}

pub async fn from_body(
    State(api): Shared,
    caller: Caller,
    Asked(reader): Asked<Reader>,
    body: Body,
) -> Reply<Json<Added>> {
    let (mut sources, skipped) = in_body(&api, body, reader.player.as_deref()).await?;
    sources.iter_mut().for_each(|source| source.user = reader.side.or(source.user));
    add(&api, &caller, sources, skipped).await
}

/// The players in some games, so that the reader can say which they are. The most frequent is first.
pub async fn players(State(api): Shared, body: Body) -> Reply<Json<Vec<String>>> {
    let (sources, _) = in_body(&api, body, None).await?;
    let games = sources.iter().filter_map(|source| source.game.as_ref());
    let names = games.flat_map(|game| ["White", "Black"].map(|side| tags::known(&game.tags, side)));
    let mut counts = BTreeMap::new();
    for (place, name) in names.flatten().enumerate() {
        counts.entry(name).or_insert((Reverse(0), place)).0.0 += 1;
    }
    let mut names = Vec::from_iter(counts);
    names.sort_by_key(|(_, rank)| *rank);
    Ok(Json(names.into_iter().take(MOST_NAMES).map(|(name, _)| name.to_owned()).collect()))
}

async fn in_body(
    api: &Api,
    body: Body,
    player: Option<&str>,
) -> Reply<(Vec<StoredItem>, Vec<Remark>)> {
    let mut body = api.uploads.batch(body).await?;
    let inputs = vec![Input::from_bytes("PGN", std::mem::take(&mut body.bytes))];
    let selection = Selection { player: player.map(Player::new), ..Selection::default() };
    readable(api, Batch { inputs, selection }).await
}

async fn readable(api: &Api, batch: Batch) -> Reply<(Vec<StoredItem>, Vec<Remark>)> {
    match batches::sources(batch, api.config.api.max_items).await? {
        (sources, skipped_items) if sources.is_empty() => {
            let none = ApiError::new(StatusCode::UNPROCESSABLE_ENTITY, "no game could be read");
            Err(ApiError { skipped_items, ..none })
        }
        read => Ok(read),
    }
}

async fn add(
    api: &Api,
    caller: &Caller,
    mut sources: Vec<StoredItem>,
    skipped: Vec<Remark>,
) -> Reply<Json<Added>> {
    if let Caller::User(user) = caller {
        sources = sources.into_iter().map(|source| as_own(source, user)).collect::<Reply<_>>()?;
    }
    sources.sort_by_key(|own| Reverse(own.game.as_ref().and_then(|it| tags::played_at(&it.tags))));
    let mut ids = Vec::new();
    for source in sources {
        ids.push(add_game(&api.fleet.store, source, caller.may_open(None)).await?.id);
    }
    Ok(Json(Added { ids, skipped }))
}

/// A user may add only games that they played, and must not choose an id, which may be another's.
fn as_own(source: StoredItem, user: &PlayerName) -> Reply<StoredItem> {
    Caller::User(user.clone()).require(source.user_name().as_ref())?;
    let game = source.game.as_ref().map(Game::try_from).transpose().map_err(ApiError::bad)?;
    let id = game.as_ref().map(id_of).unwrap_or_default();
    Ok(StoredItem { id, named: Vec::new(), ..source })
}
