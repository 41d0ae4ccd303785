//! An open item's state: its answers so far, and the questions that it waits for.

use std::{collections::HashMap, sync::Arc};

use plytale_chess::{Answer, Answers, Question};
use plytale_story::stats::Tally;

use super::{Admission, Millis, State, answers, from_json, script, to_json};
use crate::{
    Bundle, Haste, ItemRef, Queue, Result,
    broker::Received,
    message::Remark,
    store::{Manifest, RunItem},
};

/// An item's request for the answers that its next round needs.
#[derive(Clone, Copy)]
pub struct Ask<'a> {
    /// The item that is to wait for the answers.
    pub item: &'a ItemRef,
    /// Not used. Redis is given no item's content, so that it holds no name.
    #[doc(hidden)]
    pub task: &'a RunItem,
    /// The questions that it needs answered, all for the run's engine.
    pub questions: &'a [Question],
    /// Answers from the cache that the item does not hold yet.
    pub found: &'a [(Question, Arc<Answer>)],
    /// The share of the item's work that is done, from 0 to 1.
    pub progress: f64,
}

pub struct BundlesToSend<'a> {
    pub at: Millis,
    /// The item waits for nothing after all.
    pub answered: bool,
    pub to_send: Vec<&'a Bundle>,
    /// Why all that it waits for goes ahead of the others in the lane, if it does.
    pub haste: Option<Haste>,
}

/// The answers that an aggregator has read for an item, so that its next round reads only new ones.
#[derive(Default)]
pub struct Gathered {
    /// The answers.
    pub answers: Answers,
    /// How many of the item's packs they are from.
    pub packs: u64,
}

/// What decides how an item's next questions are bundled.
#[derive(Default)]
pub struct Workload {
    /// The bundles that it waits for already, as when a message has come twice.
    pub pending: Vec<Bundle>,
    /// About how many items share the lane's engines.
    pub open_items: u64,
}

/// What Redis holds about an open item, as read for an aggregator's round.
pub struct Opened {
    /// The lane and settings of the item's run.
    pub manifest: Manifest,
    /// The item's content, if the first release left it there. The store has it in any case.
    pub task: Option<RunItem>,
    /// The answers that the item has gathered so far.
    pub answers: Answers,
    /// Why one of its questions has no answer.
    pub failure: Option<String>,
    /// How many aggregators have had it since it last asked, and not finished with it.
    pub tries: u64,
    /// How many searches were made for this item. One that items share counts for only one of them.
    pub searches: u64,
    /// The nodes of those searches.
    pub nodes: u64,
}

/// How an item ended.
pub enum Finish<'a> {
    /// Its story is in the store, or it has been erased.
    Told,
    /// It could not be told, for the reason in this remark.
    Failed(&'a Remark),
    /// Its run was cancelled before it was told.
    Cancelled,
}

impl State {
    /// Reads the item that a message announced. `None` when it is no longer to be told.
    pub async fn open_item(&self, item: &ItemRef, message: &Received) -> Result<Option<Opened>> {
        let reopened = self.reopen_item(item, message, &mut Gathered::default()).await?;
        Ok(reopened.map(|(opened, _)| opened))
    }

    /// The same, reading only the answers that `gathered` lacks. It hands its own over, and is left
    /// with the new count of packs.
    pub async fn reopen_item(
        &self,
        item: &ItemRef,
        message: &Received,
        gathered: &mut Gathered,
    ) -> Result<Option<(Opened, Workload)>> {
        let (keys, queue, mut call) =
            (self.shards.of_item(item), Queue::Answered(item.lane), script!("open"));
        call.key((keys.run(&item.run), keys.open(&item.run), keys.item(item), keys.needs(item)));
        call.key((keys.sent(&queue), keys.marks(), keys.runs(item.lane)));
        call.arg((item.to_string(), item.index, self.lease(), keys.queue(&queue)));
        call.arg((message.sent, message.redelivered, gathered.packs));
        type Reply = (String, Vec<String>, Vec<Vec<u8>>, Vec<String>, u64, u64, u64);
        let reply: Option<Reply> = self.invoke(&call).await?;
        let Some((manifest, names, values, needs, items, open, runs)) = reply else {
            return Ok(None);
        };

        let mut fields: HashMap<String, Vec<u8>> = names.into_iter().zip(values).collect();
        let mut text =
            |name| fields.remove(name).map(|bytes| String::from_utf8_lossy(&bytes).into_owned());
        let [tries, searches, nodes, packs] = ["tries", "searches", "nodes", "packs"]
            .map(|name| text(name).and_then(|n| n.parse().ok()).unwrap_or(0));
        let (failure, task) =
            (text("failed"), text("task").and_then(|json| serde_json::from_str(&json).ok()));
        // If Redis has lost packs and numbered others alike, those are missed. They are in the
        // cache or are asked for again, like any missing answer.
        let mut answers =
            std::mem::replace(gathered, Gathered { packs, ..Gathered::default() }).answers;
        fields.into_iter().for_each(|(field, bytes)| answers::unpack(field, bytes, &mut answers));
        let manifest = from_json("a run's manifest", manifest.as_bytes())?;
        let workload = Workload {
            pending: needs.iter().filter_map(|text| text.parse().ok()).collect(),
            open_items: items.min(open * self.shards.count()) * runs,
        };
        Ok(Some((Opened { manifest, task, answers, failure, tries, searches, nodes }, workload)))
    }

    pub(crate) fn shard_of(&self, item: &ItemRef) -> usize {
        self.shards.number_of(item)
    }

    /// `bundles` hold the questions of `ask`.
    pub(crate) async fn ask<'a>(
        &self,
        ask: &Ask<'_>,
        bundles: &'a [Bundle],
    ) -> Result<Option<BundlesToSend<'a>>> {
        let (item, keys, mut call) = (ask.item, self.shards.of_item(ask.item), script!("ask"));
        let Some(first) = bundles.first() else { return Ok(None) };
        call.key((keys.run(&item.run), keys.open(&item.run), keys.item(item), keys.needs(item)));
        call.key(keys.sent(&Queue::Answered(item.lane)));
        call.key(keys.sent(&Queue::Jobs(item.lane, first.engine().clone())));
        call.key((keys.runs(item.lane), keys.turns(), keys.marks()));
        let found = answers::pack(ask.found.iter().map(|(question, answer)| (question, &**answer)));
        call.arg((item.to_string(), item.index, ask.progress, found));
        for bundle in bundles {
            let [_, waiters] = keys.of_bundle(bundle.text());
            call.key(waiters).arg(bundle.text());
        }
        let reply: Option<(Millis, bool, Vec<usize>, String)> = self.invoke(&call).await?;
        Ok(reply.map(|(at, answered, to_send, haste)| BundlesToSend {
            at,
            answered,
            to_send: to_send.iter().filter_map(|index| bundles.get(*index)).collect(),
            haste: Haste::BOTH.into_iter().find(|own| own.to_string() == haste),
        }))
    }

    /// Ends an item, adds `tally` to its run's, and admits the next items.
    ///
    /// `None` when the item was finished before, and nothing has been counted again.
    pub async fn finish(
        &self,
        item: &ItemRef,
        how: Finish<'_>,
        tally: &Tally,
    ) -> Result<Option<Admission>> {
        if !matches!(how, Finish::Told) {
            self.stop_waiting(item).await?;
        }
        let failure = match how {
            Finish::Told => String::new(),
            Finish::Failed(remark) => to_json(remark),
            Finish::Cancelled => "cancelled".to_owned(),
        };
        let (keys, mut call) = (self.shards.of_item(item), script!("finish"));
        call.key(&keys.of_run(&item.run, item.lane)[..]);
        call.key((keys.item(item), keys.needs(item), keys.preview(item)));
        call.arg(self.admission_arguments(&item.run, item.lane)).arg((item.index, failure));
        tally.iter().for_each(|count| _ = call.arg(count));
        self.admitting(&call, &item.run, item.lane).await
    }

    /// The bundles stay queued for their other waiters. A worker drops one that has none.
    async fn stop_waiting(&self, item: &ItemRef) -> Result<()> {
        let leave = async |text: String| {
            let [_, waiters] = self.shards.of_item(item).of_bundle(&text);
            self.command::<()>(redis::cmd("SREM").arg(waiters).arg(item.to_string())).await
        };
        let needs = self.needs(item).await?;
        futures_util::future::try_join_all(needs.into_iter().map(leave)).await.map(drop)
    }

    /// The texts of the bundles that an item waits for.
    pub(crate) async fn needs(&self, item: &ItemRef) -> Result<Vec<String>> {
        self.command(redis::cmd("SMEMBERS").arg(self.shards.of_item(item).needs(item))).await
    }
}
