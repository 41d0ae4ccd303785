//! One item of a stored run, from the store to its story in the store.

use anyhow::{Context, bail};
use plytale_aggregator::Event;
use plytale_fleet::{
    RunId,
    message::{Entry, Place, Remark},
    store::{CHUNK, Manifest},
};
use plytale_story::{Item, Settings, format::Story, stats::Total};
use plytale_telemetry::METRICS;

use super::Teller;
use crate::{Feed, Observer, Runner};

pub struct Game<'a> {
    pub teller: &'a Teller,
    pub run: &'a RunId,
    pub index: u64,
    pub manifest: Manifest,
}

impl Game<'_> {
    /// Returns why it failed, if it did. Whatever goes wrong fails only this item, so its run ends.
    pub async fn tell(self, runner: &Runner) -> Option<Remark> {
        let place = Place { file: self.run.to_string(), line: self.index + 1 };
        let mut remark = Remark { place, id: None, reason: String::new() };
        let error = self.try_telling(runner, &mut remark).await.err()?;
        remark.reason = format!("{error:#}");
        METRICS.items(self.manifest.lane, false).inc();
        tracing::error!(run = %self.run, %remark, "an item has failed");
        Some(remark)
    }

    /// `remark` is given the item's place and id as they become known.
    async fn try_telling(&self, runner: &Runner, remark: &mut Remark) -> anyhow::Result<()> {
        let (fleet, run, lane) = (&self.teller.fleet, self.run, self.manifest.lane);
        // Another process may have cancelled it.
        if fleet.final_end(run).await?.is_some() {
            self.teller.drop_run(run);
            return Ok(());
        }
        let chunk = fleet.store.listed(run, self.index / CHUNK).await?.unwrap_or_default();
        let listed =
            chunk.get((self.index % CHUNK) as usize).context("the store lacks the item")?;
        remark.place = listed.place.clone();
        let Some(stored) = fleet.store.item(listed).await? else { return Ok(()) };
        remark.id = Some(stored.item.id.clone());
        let item = Box::new(Item::try_from(&stored.item)?);
        let feed =
            Feed::of_entries(vec![Entry::Item { item, place: stored.place, share_read: None }]);

        // The engine may have been upgraded since the run was stored.
        let mut plan = runner.plan(lane, Some(run.clone())).await?;
        plan.settings = Settings { engine: plan.settings.engine, ..self.manifest.settings.clone() };
        let mut watcher = Watcher { game: self, story: None };
        let record =
            runner.run(feed.kept_in(fleet.store.clone(), true), &plan, None, &mut watcher).await?;
        self.teller.change(run, |live| {
            let (searches, hits) = (record.searches, record.cache_hits);
            live.effort.extend([
                (Total::Searches, searches),
                (Total::CacheHits, hits),
                (Total::Nodes, record.nodes),
            ]);
            live.moments += record.moments;
            live.in_hand
                .entry(self.index)
                .and_modify(|own| (own.searches, own.progress) = (0, 0.0));
        });
        let Some(story) = watcher.story else {
            bail!("{}", record.failed_items.first().map_or("it was not told", |it| &it.reason));
        };
        let engine = Some(record.engine).filter(|engine| *engine != self.manifest.settings.engine);
        fleet.store.put_story_by(run, &listed.key, &serde_json::to_vec(&story)?, engine).await?;
        METRICS.items(lane, true).inc();
        METRICS.count_story(lane, chrono::Utc::now().timestamp() - self.manifest.submitted);
        Ok(())
    }
}

struct Watcher<'a> {
    game: &'a Game<'a>,
    story: Option<Story>,
}

impl Observer for Watcher<'_> {
    fn event(&mut self, event: Event) {
        let Game { teller, run, index, .. } = self.game;
        teller.change(run, |live| match (event, live.in_hand.get_mut(index)) {
            (Event::Told(story), _) => self.story = Some(story.clone()),
            (Event::Progress(share), Some(own)) => {
                own.progress = own.progress.max(share.unwrap_or(0.0))
            }
            (Event::Searches(count), Some(own)) => own.searches = count,
            (Event::Preview(_, preview), Some(own)) => own.preview = Some(preview.clone()),
            _ => (),
        });
    }
}
