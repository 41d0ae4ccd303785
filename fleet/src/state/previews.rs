//! What can be shown of open items' stories, for whoever is waiting.

use plytale_story::task::Preview;

use super::{State, to_json};
use crate::{ItemRef, Result};

/// It is deleted with its item. This is for one that is written just after that.
const LIFETIME_SECONDS: u32 = 3600;

impl State {
    /// Puts an open item's preview in place of its last one.
    pub async fn put_preview(&self, item: &ItemRef, preview: &Preview) -> Result<()> {
        let arguments =
            (self.shards.of_item(item).preview(item), to_json(preview), "EX", LIFETIME_SECONDS);
        self.command(redis::cmd("SET").arg(arguments)).await
    }

    /// An open item's preview, if it has one that this build can read.
    pub async fn preview(&self, item: &ItemRef) -> Result<Option<Preview>> {
        let json: Vec<u8> =
            self.command(redis::cmd("GET").arg(self.shards.of_item(item).preview(item))).await?;
        Ok(serde_json::from_slice(&json).ok())
    }
}
