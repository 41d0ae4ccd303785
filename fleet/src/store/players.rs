//! What is kept for each player under `players/`: their progress and their diagnoses.
//!
//! Each change to the progress is an object of its own, so two writers never overwrite each other.

use futures_util::future::try_join_all;
use object_store::path::Path;
use plytale_story::{
    PlayerName,
    diagnosis::{Diagnosis, Progress},
    tags::Speed,
};

use super::Store;
use crate::{Result, RunId};

/// Once there are more changes than this, they are folded into one.
const MOST_CHANGES: usize = 16;

impl Store {
    /// A player's progress, which is empty if they have none.
    pub async fn progress(&self, player: &PlayerName) -> Result<Progress> {
        Ok(self.merged(player).await?.0)
    }

    /// Merges changes into a player's progress, and returns all of it.
    pub async fn add_progress(&self, player: &PlayerName, changes: &Progress) -> Result<Progress> {
        self.put_change(player, changes).await?;
        let (all, parts) = self.merged(player).await?;
        if parts.len() > MOST_CHANGES {
            self.put_change(player, &all).await?;
            try_join_all(parts.iter().map(|own| self.delete(own))).await?;
        }
        Ok(all)
    }

    /// Deletes a player's progress, and leaves their games and diagnoses.
    pub async fn remove_progress(&self, player: &PlayerName) -> Result<()> {
        self.remove_folder(&path(player, "progress")).await
    }

    /// A player's diagnosis at one speed. It has no names in it.
    pub async fn diagnosis(&self, player: &PlayerName, speed: Speed) -> Result<Option<Diagnosis>> {
        self.read(&diagnosis_path(player, speed)).await
    }

    /// Keeps a diagnosis without its names, so that erasing an opponent need not look in it.
    pub async fn put_diagnosis(&self, player: &PlayerName, mut own: Diagnosis) -> Result<()> {
        own.player.clear();
        own.games.iter_mut().for_each(|game| game.opponent = None);
        let path = diagnosis_path(player, own.speed);
        self.write(&path, &own).await?;
        // An erasure deletes the list and then this folder, so one of us sees the other's work.
        if self.stories_of(player).await?.is_empty() {
            self.delete(&path).await?;
        }
        Ok(())
    }

    /// All the changes as one, and the objects that they came from.
    async fn merged(&self, player: &PlayerName) -> Result<(Progress, Vec<Path>)> {
        loop {
            let listed = self.objects_in(&path(player, "progress")).await?;
            let paths: Vec<Path> = listed.into_iter().map(|object| object.location).collect();
            let parts = try_join_all(paths.iter().map(|own| self.read::<Progress>(own))).await?;
            // One that has gone was folded into an object that this listing may lack.
            if let Some(parts) = parts.into_iter().collect::<Option<Vec<_>>>() {
                let mut all = Progress::default();
                parts.into_iter().for_each(|part| all.merge(part));
                return Ok((all, paths));
            }
        }
    }

    /// Its name is new each time, so that a folding which is under way cannot delete it unread.
    async fn put_change(&self, player: &PlayerName, change: &Progress) -> Result<()> {
        self.write(&path(player, &format!("progress/{}.zst", RunId::fresh())), change).await
    }
}

pub(super) fn folder_of(player: &PlayerName) -> Path {
    format!("players/{}", player.digest()).into()
}

fn diagnosis_path(player: &PlayerName, speed: Speed) -> Path {
    path(player, &format!("diagnosis.{speed}.zst"))
}

fn path(player: &PlayerName, rest: &str) -> Path {
    format!("{}/{rest}", folder_of(player)).into()
}
