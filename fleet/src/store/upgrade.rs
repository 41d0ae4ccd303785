//! A store of version 1 has no entries, so its stories cannot be listed by user until they are made.

use futures_util::TryStreamExt;
use plytale_story::Work;
use serde::{Deserialize, Serialize};

use super::{Digest, FORMAT, READ_AHEAD, Store, records::FIRST_FORMAT};
use crate::{FleetError, Lane, Result, RunId};

#[derive(Serialize, Deserialize)]
struct Upgraded {
    format: u32,
}

impl Store {
    /// Enters the stories that version 1 stored, unless that has been done. It only adds to the
    /// store, and can be stopped and begun again.
    pub async fn upgrade(&self) -> Result<()> {
        let done = "upgraded.json".into();
        if self.read::<Upgraded>(&done).await?.is_some() {
            return Ok(());
        }
        let enter = async |source| match source {
            Ok(source) => self.enter(&source, None).await,
            Err(_) => Ok(()),
        };
        self.catalogue().await?.1.try_for_each_concurrent(READ_AHEAD, enter).await?;

        let mut posted = Vec::new();
        for run in self.runs().await? {
            let manifest = self.manifest(&run).await.ok().filter(|own| {
                own.format == FIRST_FORMAT
                    && own.lane == Lane::Users
                    && own.settings.rules.work == Work::Stories
            });
            posted.extend(manifest.map(|manifest| (manifest.submitted, run)));
        }
        posted.sort();
        for (_, run) in posted {
            match self.enter_run(&run).await {
                Err(error @ FleetError::Damaged { .. }) => {
                    tracing::warn!(%run, %error, "passing over a run")
                }
                entered => entered?,
            }
        }
        self.write(&done, &Upgraded { format: FORMAT }).await
    }

    async fn enter_run(&self, run: &RunId) -> Result<()> {
        for number in 0.. {
            let Some(items) = self.listed(run, number).await? else { break };
            // One that has an earlier story was regenerated, and is served only if it is published.
            for item in
                items.iter().filter_map(|it| it.held.as_ref()).filter(|it| it.earlier.is_none())
            {
                let entry = self.entry(&Digest::of(&item.id)).await?;
                if entry.is_some_and(|entry| entry.user == item.user) {
                    self.enter(item, Some(run)).await?;
                }
            }
        }
        Ok(())
    }
}
