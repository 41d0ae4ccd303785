//! Erasing players from everywhere that this configuration keeps anything.

use anyhow::Context;
use plytale_cache::SqliteCache;
use plytale_fleet::{run::Fleet, store::Erased};
use plytale_settings::Config;
use plytale_story::PlayerName;

/// Erases players from the store, from this machine's cache file and from Redis. Redis is left
/// alone only where `on_fleet` is false and no stored run was told on a fleet.
///
/// If this fails or is stopped, calling it again finishes the erasure.
pub async fn erase(
    fleet: &Fleet,
    players: &[PlayerName],
    on_fleet: bool,
    config: &Config,
) -> anyhow::Result<Erased> {
    let erased = fleet.store.erase(players).await?;
    // A role in a container may have no home to keep a cache in.
    if let Some(file) = config.cache_file().ok().filter(|file| file.exists()) {
        let players = players.to_vec();
        tokio::task::spawn_blocking(move || SqliteCache::open(&file)?.erase(&players)).await??;
    }
    if on_fleet || fleet.has_used_servers().await? {
        let erasing = fleet.servers.state.erase(players);
        erasing.await.context("the store is done, but Redis is not: erase again")?;
    }
    Ok(erased)
}
