//! A run that one machine tells. Redis knows nothing of it, so the store must say how it stands.

use std::collections::BTreeMap;

use plytale_story::{
    format::Story,
    stats::{Tally, Total},
};

use super::Fleet;
use crate::{
    FleetError, Result, RunId,
    message::Remark,
    store::{CHUNK, End},
};

impl Fleet {
    /// A run's last end, unless a retry of it has begun since.
    pub async fn final_end(&self, run: &RunId) -> Result<Option<End>> {
        match self.store.end(run).await? {
            Some(end) if !self.store.is_retried(run, end.round).await? => Ok(Some(end)),
            _ => Ok(None),
        }
    }

    /// Ends such a run, unless it has ended. `effort` counts the searches since it last did.
    pub async fn end_local(
        &self,
        run: &RunId,
        cancelled: bool,
        effort: Tally,
        failed: BTreeMap<u64, Remark>,
    ) -> Result<()> {
        let before = self.store.end(run).await?;
        if self.final_end(run).await?.is_some() {
            return Ok(());
        }
        let mut tally = self.tally_of_told(run).await?;
        tally.extend(effort.iter());
        for total in [Total::Searches, Total::CacheHits, Total::Nodes] {
            tally.extend(before.as_ref().map(|before| (total, before.tally.get(total))));
        }
        let items = self.store.seal(run).await?.map_or(0, |seal| seal.items);
        let round = before.map_or(0, |before| before.round + 1);
        self.store.add_end(run, &End::now(round, items, cancelled, tally, failed)).await
    }

    /// The counts of the stories that the store has for a run. What cannot be read counts for nothing.
    pub(super) async fn tally_of_told(&self, run: &RunId) -> Result<Tally> {
        let (opened, mut tally) = (self.store.open_run(run).await?, Tally::default());
        let items = self.store.seal(run).await?.map_or(0, |seal| seal.items);
        for number in 0..items.div_ceil(CHUNK) {
            let listed = unless_damaged(self.store.listed(run, number).await)?;
            for (index, listed) in (number * CHUNK..).zip(listed.flatten().unwrap_or_default()) {
                let state = unless_damaged(self.store.state(&opened, index, &listed).await)?;
                let told = state.and_then(|state| state.told());
                if let Some(story) =
                    told.and_then(|it| serde_json::from_slice::<Story>(&it.json).ok())
                {
                    tally.extend(Tally::of(&story).iter());
                }
            }
        }
        Ok(tally)
    }
}

fn unless_damaged<T>(read: Result<T>) -> Result<Option<T>> {
    match read {
        Err(FleetError::Damaged { .. }) => Ok(None),
        read => read.map(Some),
    }
}
