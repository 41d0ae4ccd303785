//! A request's own parameters: the parts of its path, and the page of a list that it asks for.

use std::str::FromStr;

use axum::{
    extract::{FromRequestParts, Path, Query},
    http::request::Parts,
};
use serde::{Deserialize, de::DeserializeOwned};

use super::error::ApiError;

pub const USUAL_LIMIT: usize = 20;
pub const LARGEST_LIMIT: usize = 100;

/// The variable parts of a path. Unlike [`Path`], it fails with one of our errors.
pub struct Named<T>(pub T);

impl<S: Send + Sync, T: DeserializeOwned + Send> FromRequestParts<S> for Named<T> {
    type Rejection = ApiError;

    async fn from_request_parts(parts: &mut Parts, state: &S) -> Result<Named<T>, ApiError> {
        let path = Path::from_request_parts(parts, state).await;
        path.map(|Path(own)| Named(own)).map_err(|error| ApiError::bad(error.body_text()))
    }
}

/// A request's query. Unlike [`Query`], it fails with one of our errors.
pub struct Asked<T>(pub T);

impl<S: Sync, T: DeserializeOwned> FromRequestParts<S> for Asked<T> {
    type Rejection = ApiError;

    async fn from_request_parts(parts: &mut Parts, _: &S) -> Result<Asked<T>, ApiError> {
        let query = Query::try_from_uri(&parts.uri);
        query.map(|Query(own)| Asked(own)).map_err(|error| ApiError::bad(error.body_text()))
    }
}

/// `?after=` and `?limit=`.
#[derive(Deserialize)]
pub struct Page {
    after: Option<String>,
    #[serde(default = "usual_limit")]
    pub limit: usize,
}

fn usual_limit() -> usize {
    USUAL_LIMIT
}

impl<S: Sync> FromRequestParts<S> for Page {
    type Rejection = ApiError;

    async fn from_request_parts(parts: &mut Parts, state: &S) -> Result<Page, ApiError> {
        let Asked(page): Asked<Page> = Asked::from_request_parts(parts, state).await?;
        match page.limit {
            1..=LARGEST_LIMIT => Ok(page),
            _ => Err(ApiError::bad(format!("`limit` is from 1 to {LARGEST_LIMIT}"))),
        }
    }
}

impl Page {
    /// The first page of a list.
    pub fn first(limit: usize) -> Page {
        Page { after: None, limit }
    }

    pub fn after<T: FromStr>(&self) -> Result<Option<T>, ApiError> {
        let wrong = |_| ApiError::bad("`after` is the `next` of an earlier page");
        self.after.as_ref().map(|after| after.parse().map_err(wrong)).transpose()
    }

    /// The start of what is left of a list, and the cursor of its last if there is more.
    pub fn cut<T>(
        &self,
        rest: impl Iterator<Item = T>,
        cursor: impl Fn(&T) -> String,
    ) -> (Vec<T>, Option<String>) {
        let mut own: Vec<T> = rest.take(self.limit + 1).collect();
        let has_more = own.len() > self.limit;
        own.truncate(self.limit);
        let next = own.last().filter(|_| has_more).map(cursor);
        (own, next)
    }
}
