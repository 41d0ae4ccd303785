//! The language that a request asks for.

use axum::{
    Json,
    extract::FromRequestParts,
    http::{header, request::Parts},
    response::{IntoResponse, Response},
};
use plytale_story::words::Language;
use serde::{Deserialize, Serialize};

use super::{error::ApiError, parameters::Asked};

/// `?lang=`, or else the best known language of `Accept-Language`, or else English.
pub struct Wanted(pub Language);

#[derive(Deserialize)]
struct Parameters {
    lang: Option<String>,
}

impl<S: Sync> FromRequestParts<S> for Wanted {
    type Rejection = ApiError;

    async fn from_request_parts(parts: &mut Parts, state: &S) -> Result<Wanted, ApiError> {
        let Asked(Parameters { lang }) = Asked::from_request_parts(parts, state).await?;
        if let Some(code) = lang {
            let unknown = |error| ApiError::bad(format!("`lang` is {code:?}, but {error}"));
            return code.parse().map(Wanted).map_err(unknown);
        }
        // A browser sends this unasked, so a language that we lack is no error here.
        let accepted = parts.headers.get(header::ACCEPT_LANGUAGE).and_then(|it| it.to_str().ok());
        let tags = accept_language::parse(accepted.unwrap_or_default());
        Ok(Wanted(tags.iter().find_map(|tag| tag.parse().ok()).unwrap_or_default()))
    }
}

impl Wanted {
    /// A reply that says which language it is in.
    pub fn reply(&self, body: impl IntoResponse) -> Response {
        let headers =
            [(header::CONTENT_LANGUAGE, self.0.code()), (header::VARY, "Accept-Language")];
        (headers, body).into_response()
    }

    pub fn json(&self, body: impl Serialize) -> Response {
        self.reply(Json(body))
    }
}
