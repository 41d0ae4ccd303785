//! The order in which users' items are served. The first few in turn have their jobs sent ahead.

use super::{Millis, Snapshot, State, script};
use crate::{Bundle, ItemRef, Lane, Queue, Result};

/// One game keeps about so many engines busy in its wide rounds.
const ENGINES_PER_ITEM: usize = 8;

impl State {
    /// How many items are before a live run's next one. `None` for a run that takes no turns.
    /// In a Redis Cluster each shard has its own turns, and this is an estimate from one of them.
    pub async fn place(&self, live: &Snapshot) -> Result<Option<u64>> {
        let Some((item, _)) = live.open.iter().min_by_key(|(item, _)| item.index) else {
            return Ok(None);
        };
        let turns = self.shards.of_item(item).turns();
        let place: Option<u64> =
            self.command(redis::cmd("ZRANK").arg((turns, item.to_string()))).await?;
        Ok(place.map(|place| place * self.shards.count()))
    }

    /// How many jobs are queued or being searched, of those that belong in this queue.
    pub async fn jobs_in(&self, queue: &Queue) -> Result<u64> {
        let mut jobs = 0;
        for keys in self.shards.all() {
            let bundles: Vec<String> =
                self.command(redis::cmd("ZRANGE").arg((keys.sent(queue), 0, -1))).await?;
            jobs += bundles.iter().map(|text| Bundle::jobs_in(text)).sum::<u64>();
        }
        Ok(jobs)
    }

    /// Fits the number of items that go ahead to the engines that serve users. It also clears the
    /// front of any item that an aggregator of the first release has finished.
    pub async fn tend_turns(&self, engines: usize) -> Result<()> {
        let size = (engines / ENGINES_PER_ITEM / self.shards.all().len()).max(1);
        for keys in self.shards.all() {
            let front: Vec<String> =
                self.command(redis::cmd("ZRANGE").arg((keys.turns(), 0, size))).await?;
            for item in front.iter().filter_map(|name| name.parse::<ItemRef>().ok()) {
                let open = redis::cmd("ZSCORE").arg((keys.open(&item.run), item.index)).clone();
                if self.command::<Option<f64>>(&open).await?.is_none() {
                    self.command::<()>(redis::cmd("ZREM").arg((keys.turns(), item.to_string())))
                        .await?;
                }
            }
            self.command::<()>(redis::cmd("HSET").arg((keys.marks(), "front", size))).await?;
        }
        Ok(())
    }

    /// The item that has come to the front in a finished one's place.
    pub(crate) async fn newly_in_front(
        &self,
        finished: Option<&ItemRef>,
    ) -> Result<(Millis, Option<ItemRef>)> {
        let keys = finished.map_or(self.shards.first(), |item| self.shards.of_item(item));
        let mut call = script!("front");
        call.key((keys.runs(Lane::Users), keys.turns(), keys.marks()));
        let (at, names): (Millis, Vec<String>) = self.invoke(&call).await?;
        Ok((at, names.first().and_then(|name| name.parse().ok())))
    }
}
