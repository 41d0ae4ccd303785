//! Which runs go, and how one is deleted while someone may be publishing it.
//!
//! The pruner marks the run and then looks for a publisher's mark. A publisher does the reverse.
//! So at least one of them sees the other, and gives way.

use std::collections::HashSet;

use futures_util::{StreamExt, TryStreamExt, stream};

use super::Pruner;
use crate::{
    FleetError, Result, RunId,
    store::{CHUNK, ItemState, READ_AHEAD, Store, StoredRun, catalogue, now, runs::path},
};

const PRUNING: &str = "pruning";
const WANTED: &str = "wanted";
/// An older mark was left by a publisher that died.
const WANTED_SECONDS: i64 = 3600;

/// The runs that rollbacks reach, from the latest back.
struct Published {
    kept: Vec<RunId>,
    replaced: HashSet<RunId>,
}

impl Store {
    /// Does something that makes a run needed, unless the run is being pruned.
    pub(crate) async fn sparing<T>(
        &self,
        run: &RunId,
        act: impl Future<Output = Result<T>>,
    ) -> Result<T> {
        // Each has a mark of its own, so that none takes another's away.
        let mark = path(run, &format!("{WANTED}/{:016x}", fastrand::u64(..)));
        self.create(&mark, Vec::new()).await?;
        let outcome = async {
            self.refuse_pruned(run).await?;
            self.manifest(run).await?;
            act.await
        };
        let outcome = outcome.await;
        self.delete(&mark).await.and(outcome)
    }

    pub(in crate::store) async fn refuse_pruned(&self, run: &RunId) -> Result<()> {
        match self.has(&path(run, PRUNING)).await? {
            true => Err(FleetError::Conflict(run.clone(), "is being pruned".to_owned())),
            false => Ok(()),
        }
    }
}

impl Pruner<'_> {
    pub(super) async fn runs(&mut self) -> Result<()> {
        let (store, published) = (self.store, self.published().await?);
        let oldest = match published.kept.last() {
            Some(run) => store.find_run(run).await?,
            None => None,
        };
        for run in store.runs().await? {
            let is_marked = store.has(&path(&run, PRUNING)).await?;
            let is_gone = match store.find_run(&run).await? {
                // An earlier prune was stopped while it deleted this one.
                None if is_marked => true,
                None => continue,
                Some(own) if self.is_due(&own, &published, oldest.as_ref()).await? => {
                    self.is_dry || self.condemn(&run).await?
                }
                Some(_) => false,
            };
            if is_gone {
                self.delete(&run).await?;
                self.pruned.runs.push(run);
            } else {
                self.pruned.runs_left += 1;
                if is_marked && !self.is_dry {
                    store.delete(&path(&run, PRUNING)).await?;
                }
            }
        }
        Ok(())
    }

    async fn published(&self) -> Result<Published> {
        let (mut kept, mut replaced) = (Vec::new(), HashSet::new());
        let mut next = self.store.latest().await?;
        while let Some(publication) = next {
            match kept.len() < self.retention.publications.get() {
                true => kept.push(publication.run),
                false => _ = replaced.insert(publication.run),
            }
            next = match publication.replaces.filter(|number| *number < publication.number) {
                Some(number) => self.store.publication(number).await?,
                None => None,
            };
        }
        Ok(Published { kept, replaced })
    }

    async fn is_due(
        &self,
        run: &StoredRun,
        published: &Published,
        oldest: Option<&StoredRun>,
    ) -> Result<bool> {
        let Some(end) = run.end.as_ref().filter(|_| !published.kept.contains(&run.id)) else {
            return Ok(false);
        };
        let is_old = now().saturating_sub(end.ended) >= self.retention.age.as_secs() as i64;
        Ok((is_old || published.replaced.contains(&run.id))
            && !self.store.is_retried(&run.id, end.round).await?
            && !self.is_served(run, end.items, oldest).await?)
    }

    /// Whether a story of the catalogue is served from this run, or would be after a rollback.
    async fn is_served(
        &self,
        run: &StoredRun,
        items: u64,
        oldest: Option<&StoredRun>,
    ) -> Result<bool> {
        let store = self.store;
        let oldest = oldest.filter(|oldest| oldest.manifest.submitted >= run.manifest.submitted);
        for number in 0..items.div_ceil(CHUNK) {
            let listed = store.listed(&run.id, number).await?.unwrap_or_default();
            // A regenerated story is served only while it is published.
            for key in listed.iter().filter(|it| it.earlier.is_none()).map(|it| &it.key) {
                let is_asked = store.entry(key).await?.is_some_and(|it| it.runs.contains(&run.id));
                if !is_asked || !store.has(&catalogue::path(key)).await? {
                    continue;
                }
                let published = match oldest {
                    Some(oldest) => store.state_by_key(oldest, key).await?,
                    None => None,
                };
                if published.and_then(ItemState::told).is_none() {
                    return Ok(true);
                }
            }
        }
        Ok(false)
    }

    /// False if someone has come to need the run. Otherwise it is gone from this instant.
    async fn condemn(&self, run: &RunId) -> Result<bool> {
        let store = self.store;
        store.put(&path(run, PRUNING), Vec::new()).await?;
        let marks = store.objects_in(&path(run, WANTED)).await?;
        let is_wanted =
            marks.iter().any(|mark| now() - mark.last_modified.timestamp() < WANTED_SECONDS);
        let round = store.end(run).await?.map_or(0, |end| end.round);
        if is_wanted
            || self.published().await?.kept.contains(run)
            || store.is_retried(run, round).await?
        {
            return store.delete(&path(run, PRUNING)).await.map(|()| false);
        }
        store.delete(&path(run, "manifest.json")).await.map(|()| true)
    }

    async fn delete(&mut self, run: &RunId) -> Result<()> {
        let (store, mark) = (self.store, path(run, PRUNING));
        let mut objects = store.objects_in(&path(run, "")).await?;
        objects.retain(|object| object.location != mark);
        objects.iter().for_each(|object| self.pruned.count(object.size));
        if self.is_dry {
            return Ok(());
        }
        let deletions =
            stream::iter(objects).map(async |object| store.delete(&object.location).await);
        deletions.buffer_unordered(READ_AHEAD).try_collect::<()>().await?;
        store.delete(&mark).await?;
        store.remove_empty_folders(&path(run, ""));
        Ok(())
    }
}
