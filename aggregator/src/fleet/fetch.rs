//! A run that has ended, from the store to a folder.

use futures_util::{StreamExt, stream};
use plytale_fleet::{FleetError, RunId, run::Fleet, store::CHUNK};
use plytale_story::{format::Story, stats::Count};

use crate::{Event, RunError, RunFolder, RunRecord};

const READ_AHEAD: usize = 16;

/// Needs only the store. The folder is left for the caller to finish.
pub async fn fetch(
    fleet: &Fleet,
    run: &RunId,
    folder: &mut RunFolder,
    mut observe: impl FnMut(Event),
) -> Result<RunRecord, RunError> {
    let store = &fleet.store;
    let manifest = store.manifest(run).await?;
    let end = store
        .end(run)
        .await?
        .ok_or_else(|| FleetError::Conflict(run.clone(), "has not ended".to_owned()))?;
    let mut record = RunRecord {
        run: Some(run.clone()),
        intake: store.seal(run).await?.map(|seal| seal.intake).unwrap_or_default(),
        searches: end.tally.get(Count::Searches),
        cache_hits: end.tally.get(Count::CacheHits),
        nodes: end.tally.get(Count::Nodes),
        seconds: (end.ended - manifest.submitted).max(0) as f64,
        ..RunRecord::new(&manifest.settings)
    };
    let missing = |what: &str| {
        FleetError::damaged(format!("the run {run}"), format!("the store lacks {what}"))
    };
    for number in 0..end.items.div_ceil(CHUNK) {
        let tasks = store.chunk(run, number).await?.ok_or_else(|| missing("part of its input"))?;
        let stories =
            stream::iter(&tasks).map(|task| store.story(run, &task.item.id)).buffered(READ_AHEAD);
        let mut stories = stories.zip(stream::iter(tasks.iter().zip(number * CHUNK..)));
        while let Some((json, (task, index))) = stories.next().await {
            match (json?, end.failed.get(&index)) {
                (_, Some(remark)) => {
                    observe(Event::Failed(remark));
                    record.count_failure(remark.clone());
                }
                (Some(json), None) => {
                    let story: Story = serde_json::from_slice(&json).map_err(|error| {
                        FleetError::damaged(format!("the story {:?}", task.item.id), error)
                    })?;
                    folder.append_json(&json)?;
                    record.count(&story);
                    observe(Event::Told(&story));
                }
                (None, None) if end.cancelled => record.cancelled += 1,
                (None, None) => {
                    return Err(missing(&format!("the story {:?}", task.item.id)).into());
                }
            }
        }
    }
    Ok(record)
}
