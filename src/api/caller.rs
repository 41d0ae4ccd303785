//! Who is calling, and what they may open.

use std::{net::IpAddr, sync::Arc};

use axum::{
    Json,
    extract::{FromRequestParts, State},
    http::{HeaderMap, StatusCode, header, request::Parts, uri::Authority},
};
use plytale_story::PlayerName;
use serde::Deserialize;

use super::{
    error::{ApiError, Reply},
    parameters::{Asked, Named},
    state::Api,
    tokens::{self, MOST_SECONDS, USUAL_SECONDS, UserToken},
};

#[derive(Clone)]
pub enum Caller {
    /// The site with its own token, or anyone on this machine where the server has none.
    Owner,
    /// One of the site's users.
    User(PlayerName),
}

/// The user that a path names, if the caller may open their things.
pub struct OwnName(pub PlayerName);

#[derive(Deserialize)]
pub struct Lifetime {
    seconds: Option<u32>,
}

impl FromRequestParts<Arc<Api>> for Caller {
    type Rejection = ApiError;

    async fn from_request_parts(parts: &mut Parts, api: &Arc<Api>) -> Reply<Caller> {
        let Some(key) = &api.config.api.token else {
            return refuse_strangers(&parts.headers).map(|()| Caller::Owner);
        };
        let given = text(&parts.headers, header::AUTHORIZATION).and_then(|it| it.split_once(' '));
        let given = given.filter(|(scheme, _)| scheme.eq_ignore_ascii_case("bearer"));
        let caller = given.and_then(|(_, token)| match token.trim() {
            token if tokens::is_same(token, key.reveal().trim()) => Some(Caller::Owner),
            token => tokens::user_of(token, chrono::Utc::now().timestamp(), key).map(Caller::User),
        });
        let wrong = "the bearer token is missing or wrong, or has expired";
        caller.ok_or_else(|| ApiError::new(StatusCode::UNAUTHORIZED, wrong))
    }
}

impl FromRequestParts<Arc<Api>> for OwnName {
    type Rejection = ApiError;

    async fn from_request_parts(parts: &mut Parts, api: &Arc<Api>) -> Reply<OwnName> {
        let caller = Caller::from_request_parts(parts, api).await?;
        let Named(name): Named<String> = Named::from_request_parts(parts, api).await?;
        let name = name.parse().map_err(ApiError::bad)?;
        caller.require(Some(&name)).map(|()| OwnName(name))
    }
}

impl Caller {
    /// Whether they may open what belongs to a user. With `None` it belongs to the owner alone.
    pub fn may_open(&self, whose: Option<&PlayerName>) -> bool {
        match self {
            Caller::Owner => true,
            Caller::User(own) => whose == Some(own),
        }
    }

    pub fn require(&self, whose: Option<&PlayerName>) -> Reply<()> {
        match self.may_open(whose) {
            true => Ok(()),
            false => Err(forbidden("a user's token opens only that user's own games and progress")),
        }
    }
}

pub async fn give_token(
    State(api): State<Arc<Api>>,
    OwnName(name): OwnName,
    Asked(lifetime): Asked<Lifetime>,
) -> Reply<Json<UserToken>> {
    let seconds = lifetime.seconds.unwrap_or(USUAL_SECONDS);
    if !(1..=MOST_SECONDS).contains(&seconds) {
        return Err(ApiError::bad(format!("`seconds` is from 1 to {MOST_SECONDS}")));
    }
    let no_key =
        || ApiError::new(StatusCode::CONFLICT, "users' tokens need the setting `api.token`");
    let key = api.config.api.token.as_ref().ok_or_else(no_key)?;
    Ok(Json(UserToken::new(&name, chrono::Utc::now().timestamp() + i64::from(seconds), key)))
}

/// For a server with no token. Any web page can send a request to loopback, and can even read the
/// reply if it has pointed its own host name there.
pub fn refuse_strangers(headers: &HeaderMap) -> Reply<()> {
    let host = headers.get(header::HOST).map(|own| own.to_str().unwrap_or_default());
    if !host.is_none_or(is_this_machine) {
        return Err(forbidden(
            "without a token, this server answers only to `localhost` or its address",
        ));
    }
    let own_origin = host.map(|host| format!("http://{host}"));
    match headers.get(header::ORIGIN) {
        Some(origin) if own_origin.is_none_or(|own| origin != own.as_str()) => {
            Err(forbidden("another web page may call this only with a token"))
        }
        _ => Ok(()),
    }
}

fn is_this_machine(host: &str) -> bool {
    host.parse::<Authority>().is_ok_and(|own| {
        let address = own.host().trim_matches(['[', ']']).parse::<IpAddr>();
        own.host().eq_ignore_ascii_case("localhost") || address.is_ok_and(|it| it.is_loopback())
    })
}

fn text(headers: &HeaderMap, name: header::HeaderName) -> Option<&str> {
    headers.get(name)?.to_str().ok()
}

fn forbidden(cause: &str) -> ApiError {
    ApiError::new(StatusCode::FORBIDDEN, cause)
}
