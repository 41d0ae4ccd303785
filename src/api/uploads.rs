//! Reading requests' bodies, within bounds on their size, their pace and the memory that they share.

use std::{sync::Arc, time::Duration};

use axum::{
    body::{Body, HttpBody},
    http::StatusCode,
};
use futures_util::StreamExt;
use plytale_producer::is_past;
use plytale_settings::ApiSettings;
use serde::de::DeserializeOwned;
use tokio::{
    sync::{OwnedSemaphorePermit, Semaphore},
    time::{Instant, timeout_at},
};

use super::error::ApiError;

/// So much of each body is outside the shared bound, so that large uploads cannot block small ones.
const FREE_BYTES: usize = 64 << 10;
/// A body must arrive at least this fast, in bytes a second, so that a trickle cannot last for ever.
const SLOWEST: usize = 8 << 10;
/// A compressed body may unpack to so many times the largest body.
const MOST_GROWTH: usize = 4;
/// Even an empty line takes time to read, so each counts as at least so many bytes.
const BYTES_PER_LINE: usize = 8;

pub struct Uploads {
    room: Arc<Semaphore>,
    patience: Duration,
    most: usize,
}

/// A body, which holds its part of the shared memory until it is dropped.
pub struct Upload {
    pub bytes: Vec<u8>,
    held: Vec<OwnedSemaphorePermit>,
}

impl Uploads {
    pub fn new(limits: &ApiSettings) -> Uploads {
        let room = limits.max_buffered_bytes.max(limits.max_body_bytes).min(Semaphore::MAX_PERMITS);
        Uploads {
            room: Arc::new(Semaphore::new(room)),
            patience: Duration::from_secs(limits.read_seconds.get().into()),
            most: limits.max_body_bytes,
        }
    }

    pub async fn read(&self, body: Body, most: usize) -> Result<Upload, ApiError> {
        let too_large = || too_large(format!("the body is larger than {most} bytes"));
        if body.size_hint().lower() > most as u64 {
            return Err(too_large());
        }
        let (mut parts, began) = (body.into_data_stream(), Instant::now());
        let mut upload = Upload { bytes: Vec::new(), held: Vec::new() };
        loop {
            let earned = Duration::from_secs((upload.bytes.len() / SLOWEST) as u64);
            let deadline = Instant::now().min(began + earned) + self.patience;
            let part = timeout_at(deadline, parts.next()).await.map_err(|_| {
                ApiError::new(StatusCode::REQUEST_TIMEOUT, "the body is arriving too slowly")
            })?;
            let Some(part) = part else { return Ok(upload) };
            let part = part.map_err(|_| ApiError::bad("the body broke off"))?;
            let size = upload.bytes.len() + part.len();
            if size > most {
                return Err(too_large());
            }
            self.hold(&mut upload, size)?;
            upload.bytes.extend_from_slice(&part);
        }
    }

    /// `what` names the kind of thing that it should hold.
    pub async fn json<T: DeserializeOwned>(
        &self,
        body: Body,
        most: usize,
        what: &str,
    ) -> Result<T, ApiError> {
        serde_json::from_slice(&self.read(body, most).await?.bytes)
            .map_err(|error| ApiError::bad(format!("the body is no {what}: {error}")))
    }

    /// A batch, unless it would unpack to too much.
    pub async fn batch(&self, body: Body) -> Result<Upload, ApiError> {
        let upload = self.read(body, self.most).await?;
        let (bytes, packed) = (self.most.saturating_mul(MOST_GROWTH), upload.bytes[..].into());
        let lines = bytes / BYTES_PER_LINE;
        let measuring = tokio::task::spawn_blocking(move || is_past(packed, bytes, lines));
        match measuring.await.map_err(anyhow::Error::from)? {
            true => {
                Err(too_large(format!("the body's text is past {bytes} bytes or {lines} lines")))
            }
            false => Ok(upload),
        }
    }

    fn hold(&self, upload: &mut Upload, size: usize) -> Result<(), ApiError> {
        let more = size.saturating_sub(upload.bytes.len().max(FREE_BYTES));
        let permit = u32::try_from(more)
            .ok()
            .and_then(|more| self.room.clone().try_acquire_many_owned(more).ok());
        let busy = || {
            ApiError::new(StatusCode::SERVICE_UNAVAILABLE, "too much is being uploaded; try again")
        };
        upload.held.push(permit.ok_or_else(busy)?);
        Ok(())
    }
}

fn too_large(cause: String) -> ApiError {
    ApiError::new(StatusCode::PAYLOAD_TOO_LARGE, cause)
}
