//! From the setting `fleet.store` to a folder or a bucket.

use std::{env, error::Error, path::PathBuf, sync::Arc, time::Duration};

use object_store::{
    ClientConfigKey, ObjectStore, RetryConfig,
    aws::{AmazonS3Builder, AmazonS3ConfigKey},
    local::LocalFileSystem,
    path::Path,
    prefix::PrefixStore,
};
use plytale_settings::with_home;
use url::Url;

/// The objects, and their folder unless they are in a bucket.
pub type Connected = (Arc<dyn ObjectStore>, Option<PathBuf>);

pub fn to(place: &str, timeout: Duration) -> Result<Connected, Box<dyn Error>> {
    let folder = match place.contains("://").then(|| Url::parse(place)).transpose()? {
        None => with_home(place.as_ref()),
        Some(url) if url.scheme() == "file" => {
            url.to_file_path().map_err(|()| "it names no local folder")?
        }
        Some(url) if url.scheme() == "s3" => {
            let bucket = s3(timeout).with_bucket_name(url.host_str().ok_or("it names no bucket")?);
            let objects = PrefixStore::new(bucket.build()?, Path::from_url_path(url.path())?);
            return Ok((Arc::new(objects), None));
        }
        Some(_) => return Err("it is a folder, or a file:// or s3:// URL".into()),
    };
    std::fs::create_dir_all(&folder).map_err(|error| format!("{}: {error}", folder.display()))?;
    // Redis forgets an item once its story is here, so the story must outlast a power cut.
    let files = LocalFileSystem::new_with_prefix(&folder)?.with_fsync(true);
    Ok((Arc::new(files), Some(folder)))
}

/// The `AWS_*` variables, with our own defaults for some that are not set.
fn s3(timeout: Duration) -> AmazonS3Builder {
    let retries = RetryConfig { max_retries: 2, retry_timeout: timeout, ..RetryConfig::default() };
    let builder = AmazonS3Builder::from_env().with_retry(retries);
    let is_plain =
        |key| builder.get_config_value(&key).is_some_and(|url| url.starts_with("http://"));
    let allows_http =
        is_plain(AmazonS3ConfigKey::Endpoint) || is_plain(AmazonS3ConfigKey::S3Endpoint);
    let seconds = format!("{}s", timeout.as_secs());
    let defaults = [
        (ClientConfigKey::AllowHttp, allows_http.to_string()),
        (ClientConfigKey::Timeout, seconds.clone()),
        // So idle connections that went silent together cost one time-out, and not one each.
        (ClientConfigKey::PoolIdleTimeout, seconds),
    ];
    let is_unset = |(key, _): &(ClientConfigKey, _)| {
        env::var_os(format!("AWS_{}", key.as_ref().to_uppercase())).is_none()
    };
    defaults.into_iter().filter(is_unset).fold(builder, |builder, (key, value)| {
        builder.with_config(AmazonS3ConfigKey::Client(key), value)
    })
}
