//! The store: a folder or an S3 bucket, which holds each run's input and its finished stories.
//!
//! | Under | Is | Module |
//! |---|---|---|
//! | `stories/` | What belongs to one id: each source and story once, its answers, its entry | `parts` |
//! | `runs/` | Each run's records, and its references to those sources and stories | `runs`, `items`, `told` |
//! | `users/` | For each user, the ids of their stories | `entries` |
//! | `opened/` | The ids of the games that the app's owner has added | `entries` |
//! | `players/` | For each player, their progress and diagnoses | `players` |
//! | `catalogue/`, `withdrawn/` | The sources that are regenerated | `catalogue` |
//! | `published/` | Which run is the latest | `published` |
//! | `answers/` | Deep answers, which items share | `answers` |
//! | `notices/` | The runs whose end a webhook has yet to report | `notices` |

mod answers;
mod catalogue;
mod connect;
mod entries;
mod erase;
mod erasures;
mod items;
mod kept;
mod notices;
mod parts;
mod players;
mod prune;
mod published;
mod records;
mod runs;
mod served;
mod told;
mod upgrade;

use std::{path::PathBuf, sync::Arc, time::Duration};

pub use erase::Erased;
use futures_util::TryStreamExt;
pub use items::Listed;
pub use kept::KeptAnswers;
use object_store::{ObjectMeta, ObjectStore, ObjectStoreExt, PutMode, path::Path};
pub use parts::Digest;
use plytale_settings::{FleetSettings, Secret, user_folder};
pub use prune::{Pruned, Retention};
pub use published::Publication;
pub use records::{CHUNK, End, FORMAT, Manifest, RunItem, Seal, Unfinished};
use serde::{Deserialize, Serialize, de::DeserializeOwned};
pub use served::Served;
pub use told::{ItemState, StoredRun, Told};

#[doc(hidden)]
pub use crate::released::store::*;
use crate::{
    FleetError, Patience, Result, Server,
    retry::{Failure, Retry},
};

/// How many objects are asked for at once.
pub const READ_AHEAD: usize = 16;

/// The S3 client makes a second request by itself, and each has its time-out.
const ATTEMPT_TIMEOUTS: u32 = 3;

/// The folder or S3 bucket that keeps runs, the catalogue, publications and deep answers.
pub struct Store {
    objects: Arc<dyn ObjectStore>,
    /// `None` for a bucket.
    folder: Option<PathBuf>,
    retry: Retry,
    /// The longest that one attempt may take.
    limit: Duration,
}

impl From<object_store::Error> for Failure {
    fn from(error: object_store::Error) -> Failure {
        Failure::Passing(error.to_string())
    }
}

impl Store {
    /// Opens the store that `fleet.store` names, or else the one in the user's data folder.
    ///
    /// A missing folder is made. A bucket is not contacted until it is needed.
    pub fn open(settings: &FleetSettings, patience: Patience) -> Result<Store> {
        let bad = |cause| FleetError::Setting { key: "fleet.store", cause };
        let usual =
            || Some(user_folder("XDG_DATA_HOME", ".local/share")?.join("store").to_str()?.into());
        let place: Secret =
            settings.store.clone().or_else(usual).ok_or_else(|| bad("it is not set".to_owned()))?;
        let (objects, folder) = connect::to(place.reveal(), settings.timeout())
            .map_err(|error| bad(place.scrub(&error.to_string())))?;
        let (retry, limit) =
            (Retry::new(Server::Store, &place, patience), ATTEMPT_TIMEOUTS * settings.timeout());
        Ok(Store { objects, folder, retry, limit })
    }

    /// A folder can hang too, if it is on another machine.
    async fn retrying<T, F>(&self, attempt: impl Fn() -> F) -> Result<T>
    where
        F: Future<Output = Result<T, Failure>>,
    {
        let in_time = || async {
            let outcome = tokio::time::timeout(self.limit, attempt()).await;
            outcome.unwrap_or_else(|_| Err(Failure::silence(self.limit)))
        };
        self.retry.run(in_time).await
    }

    async fn get(&self, path: &Path) -> Result<Option<Vec<u8>>> {
        let attempt = || async {
            match self.objects.get(path).await {
                Ok(object) => Ok(Some(object.bytes().await?.into())),
                Err(object_store::Error::NotFound { .. }) => Ok(None),
                Err(error) => Err(error.into()),
            }
        };
        self.retrying(attempt).await
    }

    async fn has(&self, path: &Path) -> Result<bool> {
        let attempt = || async {
            match self.objects.head(path).await {
                Ok(_) => Ok(true),
                Err(object_store::Error::NotFound { .. }) => Ok(false),
                Err(error) => Err(error.into()),
            }
        };
        self.retrying(attempt).await
    }

    async fn put(&self, path: &Path, bytes: Vec<u8>) -> Result<()> {
        let payload = object_store::PutPayload::from(bytes);
        self.retrying(|| async { Ok(self.objects.put(path, payload.clone()).await.map(drop)?) })
            .await
    }

    async fn delete(&self, path: &Path) -> Result<()> {
        let attempt = || async {
            match self.objects.delete(path).await {
                Ok(()) | Err(object_store::Error::NotFound { .. }) => Ok(()),
                Err(error) => Err(error.into()),
            }
        };
        self.retrying(attempt).await
    }

    /// False when the path has an object, and nothing was written.
    async fn create(&self, path: &Path, bytes: Vec<u8>) -> Result<bool> {
        use object_store::Error::{AlreadyExists, NotFound, Precondition};
        let payload = object_store::PutPayload::from(bytes);
        let attempt = || async {
            match self.objects.put_opts(path, payload.clone(), PutMode::Create.into()).await {
                Ok(_) => return Ok(true),
                Err(AlreadyExists { .. } | Precondition { .. }) => (),
                Err(error) => return Err(error.into()),
            }
            // S3 also refuses a write that overlaps another, which may then fail as well.
            match self.objects.head(path).await {
                Ok(_) => Ok(false),
                Err(NotFound { .. }) => Err(Failure::Passing(format!(
                    "it refused to write {path} as a conflict, and has nothing there"
                ))),
                Err(error) => Err(error.into()),
            }
        };
        self.retrying(attempt).await
    }

    /// The names directly under a folder.
    async fn names_in(&self, folder: &Path) -> Result<Vec<String>> {
        let listing = self
            .retrying(|| async { Ok(self.objects.list_with_delimiter(Some(folder)).await?) })
            .await?;
        let paths = listing
            .objects
            .into_iter()
            .map(|object| object.location)
            .chain(listing.common_prefixes);
        Ok(paths.filter_map(|path| path.filename().map(str::to_owned)).collect())
    }

    async fn remove_folder(&self, folder: &Path) -> Result<()> {
        for object in self.objects_in(folder).await? {
            self.delete(&object.location).await?;
        }
        self.remove_empty_folders(folder);
        Ok(())
    }

    /// A bucket has no folders, and in a folder `delete` leaves them behind.
    fn remove_empty_folders(&self, under: &Path) {
        let Some(root) = &self.folder else { return };
        let inside = walkdir::WalkDir::new(root.join(under.as_ref())).contents_first(true);
        for found in inside.into_iter().flatten() {
            // This fails for a file, and for a folder that has been written to meanwhile.
            let _ = std::fs::remove_dir(found.path());
        }
    }

    /// All the objects under a folder, at any depth.
    async fn objects_in(&self, folder: &Path) -> Result<Vec<ObjectMeta>> {
        self.retrying(|| async { Ok(self.objects.list(Some(folder)).try_collect().await?) }).await
    }

    async fn read<T: DeserializeOwned>(&self, path: &Path) -> Result<Option<T>> {
        #[derive(Deserialize)]
        struct Version {
            format: u32,
        }
        let Some(bytes) = self.get(path).await? else { return Ok(None) };
        let json = if is_packed(path) { unpack(path, &bytes)? } else { bytes };
        match serde_json::from_slice(&json) {
            Ok(Version { format }) if format > FORMAT => {
                Err(damaged(path, format!("it has format {format}, from a newer Plytale")))
            }
            _ => serde_json::from_slice(&json).map(Some).map_err(|error| damaged(path, error)),
        }
    }

    async fn write<T: Serialize>(&self, path: &Path, record: &T) -> Result<()> {
        self.put(path, encode(path, record)).await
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
        if self.create(path, encode(path, record)).await? {
            return Ok(None);
        }
        let vanished =
            || self.retry.error(&format!("{path} was deleted while it was being written"));
        self.read(path).await?.ok_or_else(vanished).map(Some)
    }
}

fn is_packed(path: &Path) -> bool {
    path.extension() == Some("zst")
}

fn encode(path: &Path, record: &impl Serialize) -> Vec<u8> {
    if is_packed(path) { pack(&to_json(record)) } else { to_json(record) }
}

fn to_json(record: &impl Serialize) -> Vec<u8> {
    serde_json::to_vec(record).expect("every key is text or a number")
}

/// A zstd frame with a checksum.
fn pack(bytes: &[u8]) -> Vec<u8> {
    // Higher levels take several times as long, to save a few percent.
    const LEVEL: i32 = 7;
    let packing = || {
        let mut packer = zstd::bulk::Compressor::new(LEVEL)?;
        packer.include_checksum(true)?;
        packer.compress(bytes)
    };
    packing().expect("memory takes every write")
}

fn unpack(path: &Path, bytes: &[u8]) -> Result<Vec<u8>> {
    zstd::decode_all(bytes).map_err(|error| damaged(path, error))
}

fn damaged(path: &Path, cause: impl std::fmt::Display) -> FleetError {
    FleetError::damaged(format!("{path} in the store"), cause)
}

/// In seconds of Unix time.
fn now() -> i64 {
    chrono::Utc::now().timestamp()
}
