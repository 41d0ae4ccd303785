//! A run that has ended, between the store and a folder.

use std::{collections::BTreeMap, sync::Arc};

use plytale_fleet::{
    FleetError, RunId,
    message::Remark,
    store::{Digest, End, Store},
};
use plytale_story::stats::{Tally, Total};

use crate::{Event, Found, RunError, RunFolder, RunRecord, Stories};

/// Needs only the store. A folder, if there is one, is left for the caller to finish.
pub async fn fetch(
    store: &Arc<Store>,
    run: &RunId,
    mut folder: Option<&mut RunFolder>,
    mut observe: impl FnMut(Event),
) -> Result<RunRecord, RunError> {
    let (manifest, end) = (store.manifest(run).await?, store.ended(run).await?);
    let mut record = RunRecord {
        run: Some(run.clone()),
        intake: store.seal(run).await?.map(|seal| seal.intake).unwrap_or_default(),
        searches: end.tally.get(Total::Searches),
        cache_hits: end.tally.get(Total::CacheHits),
        nodes: end.tally.get(Total::Nodes),
        seconds: (end.ended - manifest.submitted).max(0) as f64,
        ..RunRecord::new(&manifest.settings)
    };
    for remark in end.failed.into_values() {
        observe(Event::Failed(&remark));
        record.count_failure(remark);
    }
    let writing = async |found: Result<Found, Remark>| {
        let Found { story, json, place } = found.map_err(damaged)?;
        if let Some(folder) = &mut folder {
            folder.has_input(&place.file);
            folder.append_json(&json)?;
        }
        record.count(&story);
        if !story.stale {
            observe(Event::Told(&story));
        }
        Ok(())
    };
    Stories::Run(store.clone(), run.clone()).each::<RunError>(writing).await?;
    let others = end.items.saturating_sub(record.items + record.failed);
    *(if end.cancelled { &mut record.cancelled } else { &mut record.erased }) = others;
    Ok(record)
}

/// Ends a run in the store with stories that one machine has told.
pub async fn deposit(
    store: &Store,
    run: &RunId,
    stories: &Stories,
    record: Option<&RunRecord>,
) -> Result<(), RunError> {
    let counts = record.map(|record| {
        [
            (Total::Searches, record.searches),
            (Total::CacheHits, record.cache_hits),
            (Total::Nodes, record.nodes),
        ]
    });
    let mut tally: Tally = counts.into_iter().flatten().collect();
    let opened = store.open_run(run).await?;
    let storing = async |found: Result<Found, Remark>| {
        let Found { story, json, .. } = found.map_err(damaged)?;
        tally.extend(Tally::of(&story).iter());
        // A stale story stands for a failed item, and so is never taken for granted.
        match store.find_item(&opened, &Digest::of(&story.id)).await?.filter(|_| !story.stale) {
            Some((_, listed)) => store.add_story((run, &opened.manifest), &listed, &json).await?,
            None => store.put_story(run, &story.id, json).await?,
        }
        Ok(())
    };
    stories.each::<RunError>(storing).await?;

    let (items, mut failed) =
        (store.seal(run).await?.map_or(0, |seal| seal.items), BTreeMap::new());
    let failures = record.map_or(&[][..], |record| &record.failed_items);
    for remark in failures {
        let key = Digest::of(remark.id.as_deref().unwrap_or_default());
        failed.extend(
            store.find_item(&opened, &key).await?.map(|(index, _)| (index, remark.clone())),
        );
    }
    Ok(store.add_end(run, &End::now(0, items, false, tally, failed)).await?)
}

fn damaged(remark: Remark) -> FleetError {
    FleetError::damaged(remark.place, remark.reason)
}
