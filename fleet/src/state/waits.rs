//! What a run's open items are waiting for.

use super::{Millis, Snapshot, State};
use crate::{Queue, Result};

/// A run has hundreds of open items, and the first few tell the story.
const ITEMS_LOOKED_AT: usize = 8;

pub enum Wait {
    /// A worker is searching one of its questions.
    Search,
    /// Its questions are in their queue, behind this many that were sent earlier.
    Worker { ahead: u64 },
    /// It has all its answers.
    Aggregator,
}

impl State {
    pub(crate) async fn wait_of(&self, live: &Snapshot) -> Result<Wait> {
        let queue = Queue::Jobs(live.manifest.lane, live.manifest.settings.engine.clone());
        let mut times = Vec::new();
        for (item, _) in live.open.iter().take(ITEMS_LOOKED_AT) {
            let (sent, needs) = (self.shards.of_item(item).sent(&queue), self.needs(item).await?);
            if !needs.is_empty() {
                let own: Vec<Option<Millis>> =
                    self.command(redis::cmd("ZMSCORE").arg(sent).arg(needs)).await?;
                times.extend(own.into_iter().flatten());
            }
        }
        Ok(match times.iter().min() {
            None => Wait::Aggregator,
            // A job in hand has the end of its lease for its time.
            Some(_) if times.iter().any(|time| *time > live.at) => Wait::Search,
            Some(first) => Wait::Worker { ahead: self.sent_before(&queue, *first).await? },
        })
    }

    /// How many of a queue's messages were sent before a time.
    async fn sent_before(&self, queue: &Queue, time: Millis) -> Result<u64> {
        let (mut count, bound) = (0, &format!("({time}"));
        for keys in self.shards.all() {
            count += self
                .command::<u64>(redis::cmd("ZCOUNT").arg((keys.sent(queue), "-inf", bound)))
                .await?;
        }
        Ok(count)
    }
}
