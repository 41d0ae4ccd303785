//! The store: a folder or an S3 bucket, which holds each run's input and its finished stories.

mod answers;
mod catalogue;
mod published;
mod records;
mod runs;

use std::sync::Arc;

use object_store::{
    ObjectStore, ObjectStoreExt, PutMode, RetryConfig, aws::AmazonS3Builder,
    local::LocalFileSystem, path::Path, prefix::PrefixStore,
};
pub use published::Publication;
pub use records::{CHUNK, End, FORMAT, Manifest, Seal, Task};
use serde::{Deserialize, Serialize, de::DeserializeOwned};
use sha2::{Digest, Sha256};
use url::Url;

use crate::{
    FleetError, Patience, Result, Server,
    config::{FleetSettings, Secret, user_folder},
    retry::{Failure, Retry},
};

/// How many objects are asked for at once.
pub const READ_AHEAD: usize = 16;

pub struct Store {
    objects: Arc<dyn ObjectStore>,
    retry: Retry,
}

impl From<object_store::Error> for Failure {
    fn from(error: object_store::Error) -> Failure {
        Failure::Passing(error.to_string())
    }
}

impl Store {
    pub fn open(settings: &FleetSettings, patience: Patience) -> Result<Store> {
        let bad = |cause| FleetError::Setting { key: "fleet.store", cause };
        let usual =
            || Some(user_folder("XDG_DATA_HOME", ".local/share")?.join("store").to_str()?.into());
        let place: Secret =
            settings.store.clone().or_else(usual).ok_or_else(|| bad("it is not set".to_owned()))?;
        let objects =
            connect(place.reveal()).map_err(|error| bad(place.scrub(&error.to_string())))?;
        Ok(Store { objects, retry: Retry::new(Server::Store, &place, patience) })
    }

    async fn get(&self, path: &Path) -> Result<Option<Vec<u8>>> {
        let attempt = || async {
            match self.objects.get(path).await {
                Ok(object) => Ok(Some(object.bytes().await?.into())),
                Err(object_store::Error::NotFound { .. }) => Ok(None),
                Err(error) => Err(error.into()),
            }
        };
        self.retry.run(attempt).await
    }

    /// False when the mode's condition does not hold, and nothing was written.
    async fn put(&self, path: &Path, bytes: Vec<u8>, mode: PutMode) -> Result<bool> {
        let payload = object_store::PutPayload::from(bytes);
        let attempt = || async {
            match self.objects.put_opts(path, payload.clone(), mode.clone().into()).await {
                Ok(_) => Ok(true),
                Err(
                    object_store::Error::AlreadyExists { .. }
                    | object_store::Error::Precondition { .. },
                ) => Ok(false),
                Err(error) => Err(error.into()),
            }
        };
        self.retry.run(attempt).await
    }

    /// The names directly under a folder.
    async fn names_in(&self, folder: &Path) -> Result<Vec<String>> {
        let listing = self
            .retry
            .run(|| async { Ok(self.objects.list_with_delimiter(Some(folder)).await?) })
            .await?;
        let paths = listing
            .objects
            .into_iter()
            .map(|object| object.location)
            .chain(listing.common_prefixes);
        Ok(paths.filter_map(|path| path.filename().map(str::to_owned)).collect())
    }

    async fn read<T: DeserializeOwned>(&self, path: &Path) -> Result<Option<T>> {
        #[derive(Deserialize)]
        struct Version {
            format: u32,
        }
        let Some(json) = self.get(path).await? else { return Ok(None) };
        let damaged = |cause: String| FleetError::damaged(format!("{path} in the store"), cause);
        match serde_json::from_slice(&json) {
            Ok(Version { format }) if format > FORMAT => {
                Err(damaged(format!("it has format {format}, from a newer Plytale")))
            }
            _ => {
                serde_json::from_slice(&json).map(Some).map_err(|error| damaged(error.to_string()))
            }
        }
    }

    /// Writes a record unless there is one. Returns the one that was there.
    async fn write_once<T: Serialize + DeserializeOwned>(
        &self,
        path: &Path,
        record: &T,
    ) -> Result<Option<T>> {
        // Some S3 servers ignore the condition, so it is not the only guard.
        if let Some(earlier) = self.read(path).await? {
            return Ok(Some(earlier));
        }
        let json = serde_json::to_vec(record).map_err(|error| FleetError::damaged(path, error))?;
        if self.put(path, json, PutMode::Create).await? { Ok(None) } else { self.read(path).await }
    }
}

/// An id is a user's text, so only its digest goes in a path.
pub fn digest(id: impl AsRef<[u8]>) -> String {
    format!("{:.32}", format!("{:x}", Sha256::digest(id)))
}

fn connect(place: &str) -> Result<Arc<dyn ObjectStore>, Box<dyn std::error::Error>> {
    let folder = match place.contains("://").then(|| Url::parse(place)).transpose()? {
        None => place.into(),
        Some(url) if url.scheme() == "file" => {
            url.to_file_path().map_err(|()| "it names no local folder")?
        }
        Some(url) if url.scheme() == "s3" => {
            let bucket = AmazonS3Builder::from_env()
                .with_bucket_name(url.host_str().ok_or("it names no bucket")?)
                .with_retry(RetryConfig { max_retries: 2, ..RetryConfig::default() });
            return Ok(Arc::new(PrefixStore::new(
                bucket.build()?,
                Path::from_url_path(url.path())?,
            )));
        }
        Some(_) => return Err("it is a folder, or a file:// or s3:// URL".into()),
    };
    std::fs::create_dir_all(&folder).map_err(|error| format!("{}: {error}", folder.display()))?;
    // Redis forgets an item once its story is here, so the story must outlast a power cut.
    Ok(Arc::new(LocalFileSystem::new_with_prefix(folder)?.with_fsync(true)))
}
