//! Taking players out of Redis.

use plytale_cache::Memo;
use plytale_story::PlayerName;

use super::{BATCH, State, script, to_json};
use crate::{Result, message::Remark};

impl State {
    /// Deletes the told stories of these players' games, and takes their names out of live runs.
    pub async fn erase(&self, players: &[PlayerName]) -> Result<()> {
        self.for_keys("answer:told", async |key| {
            let bytes: Vec<u8> = self.command(redis::cmd("GET").arg(key)).await?;
            match Memo::is_to_be_erased(&bytes, players) {
                true => self.command(redis::cmd("DEL").arg(key)).await,
                false => Ok(()),
            }
        })
        .await?;
        // The first release kept each open item's game there, and the store has them all.
        self.for_keys("item", async |key| {
            self.command(redis::cmd("HDEL").arg((key, "task"))).await
        })
        .await?;
        self.for_keys("failed", async |key| self.erase_from_failures(key, players).await).await?;

        // Redis's own files keep what was deleted until they are written anew. Many hosts forbid this.
        if self.attempt::<()>(&redis::cmd("BGREWRITEAOF")).await.is_err() {
            tracing::warn!(
                "Redis did not rewrite its files, so deleted data stays in them until it does"
            );
        }
        Ok(())
    }

    async fn erase_from_failures(&self, key: &str, players: &[PlayerName]) -> Result<()> {
        let all: Vec<(u64, Vec<u8>)> = self.command(redis::cmd("HGETALL").arg(key)).await?;
        for (index, json) in all {
            if let Ok(mut remark) = serde_json::from_slice::<Remark>(&json)
                && remark.hide(players)
            {
                self.invoke::<()>(script!("replace").key(key).arg((index, to_json(&remark))))
                    .await?;
            }
        }
        Ok(())
    }

    async fn for_keys(&self, kind: &str, each: impl AsyncFn(&str) -> Result<()>) -> Result<()> {
        for shard in self.shards.all() {
            let mut cursor = 0u64;
            loop {
                let scan = (cursor, "MATCH", shard.all(kind), "COUNT", BATCH);
                let keys: Vec<String>;
                (cursor, keys) = self.on_server(shard, redis::cmd("SCAN").arg(scan)).await?;
                for key in &keys {
                    each(key).await?;
                }
                if cursor == 0 {
                    break;
                }
            }
        }
        Ok(())
    }
}
