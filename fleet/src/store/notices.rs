//! The runs whose end has yet to be reported, each as an empty object under `notices/`. So a
//! server that restarts still knows what it owes.

use object_store::path::Path;

use super::Store;
use crate::{Result, RunId};

impl Store {
    /// Notes that a run's end is to be reported.
    pub async fn add_notice(&self, run: &RunId) -> Result<()> {
        self.put(&path(run), Vec::new()).await
    }

    /// The runs whose end has not been reported, whether or not they have ended.
    pub async fn notices(&self) -> Result<Vec<RunId>> {
        let names = self.names_in(&"notices".into()).await?;
        Ok(names.iter().filter_map(|name| name.parse().ok()).collect())
    }

    /// Notes that a run's end has been reported, or never will be.
    pub async fn remove_notice(&self, run: &RunId) -> Result<()> {
        self.delete(&path(run)).await
    }
}

fn path(run: &RunId) -> Path {
    format!("notices/{run}").into()
}
