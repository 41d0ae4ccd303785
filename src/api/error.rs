//! Errors as a client gets them.

use axum::{
    Json,
    http::{StatusCode, header::WWW_AUTHENTICATE},
    response::{IntoResponse, Response},
};
use plytale_fleet::{FleetError, message::Remark};
use schemars::JsonSchema;
use serde::Serialize;

pub type Reply<T> = Result<T, ApiError>;

/// Whether there is a story to read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum StoryState {
    /// It can be read.
    Told,
    /// It is being told, or will be. Ask again later.
    Waiting,
    /// Its run ended without it, by a failure or a cancel.
    Failed,
    /// There is no such story.
    Absent,
}

#[derive(Debug, Serialize, JsonSchema)]
pub struct ApiError {
    #[serde(skip)]
    pub status: StatusCode,
    /// The cause, in words.
    pub error: String,
    /// Where a story was asked for: whether it is yet to come, has failed, or does not exist.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub state: Option<StoryState>,
    /// Why each item of a batch could not be read.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub skipped_items: Vec<Remark>,
}

impl ApiError {
    pub fn new(status: StatusCode, error: impl ToString) -> ApiError {
        ApiError { status, error: error.to_string(), state: None, skipped_items: Vec::new() }
    }

    /// The error for a story that cannot be read now.
    pub fn untold(state: StoryState, error: impl ToString) -> ApiError {
        ApiError { state: Some(state), ..ApiError::new(StatusCode::NOT_FOUND, error) }
    }

    pub fn busy(why: &str) -> ApiError {
        ApiError::new(StatusCode::SERVICE_UNAVAILABLE, format!("{why}; try again"))
    }

    pub fn bad(error: impl ToString) -> ApiError {
        ApiError::new(StatusCode::BAD_REQUEST, error)
    }
}

impl From<FleetError> for ApiError {
    fn from(error: FleetError) -> ApiError {
        match error {
            FleetError::NoRun(_) | FleetError::NothingPublished => {
                ApiError::new(StatusCode::NOT_FOUND, error)
            }
            FleetError::Conflict(..) | FleetError::Lost(_) => {
                ApiError::new(StatusCode::CONFLICT, error)
            }
            // Where our servers are is the operator's business.
            FleetError::Unavailable { server, .. } => {
                tracing::error!(%error, "a request has failed");
                ApiError::busy(&format!("{server} cannot be reached"))
            }
            FleetError::Setting { .. } | FleetError::Damaged { .. } => {
                ApiError::new(StatusCode::INTERNAL_SERVER_ERROR, error)
            }
        }
    }
}

impl From<anyhow::Error> for ApiError {
    fn from(error: anyhow::Error) -> ApiError {
        let other = |error| ApiError::new(StatusCode::SERVICE_UNAVAILABLE, format!("{error:#}"));
        error.downcast::<FleetError>().map_or_else(other, Into::into)
    }
}

impl IntoResponse for ApiError {
    fn into_response(self) -> Response {
        let challenge =
            (self.status == StatusCode::UNAUTHORIZED).then_some([(WWW_AUTHENTICATE, "Bearer")]);
        (self.status, challenge, Json(self)).into_response()
    }
}
