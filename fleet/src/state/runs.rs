//! A live run's state. It is cleared as soon as the run's end is in the store.

use std::{
    collections::{BTreeMap, HashMap},
    time::Duration,
};

use plytale_story::stats::Tally;
use redis::ScriptInvocation;

use super::{Millis, State, from_json, script, to_json};
use crate::{
    ItemRef, Lane, Result, RunId,
    message::Remark,
    store::{End, Manifest, Unfinished},
};

/// Items that have just come into the window, and that an aggregator must be called to.
pub struct Admission {
    /// When they were admitted, by Redis's clock.
    pub at: Millis,
    /// The admitted items. Empty if the run has no room in the window, or no item to admit.
    pub items: Vec<ItemRef>,
    /// Nothing is left to do but to store the run's end.
    pub is_over: bool,
}

/// A live run as Redis has it at one instant.
pub struct Snapshot {
    /// When the snapshot was taken, by Redis's clock.
    pub at: Millis,
    /// The run's lane and settings.
    pub manifest: Manifest,
    /// How many times the run has been retried: 0 on its first go.
    pub round: u64,
    /// How many items have been submitted so far.
    pub items: u64,
    /// Whether all of the input has been submitted.
    pub sealed: bool,
    /// Whether the run has been cancelled, and so admits no more items.
    pub cancelled: bool,
    /// The items in progress, each with the share of its work that is done, from 0 to 1.
    pub open: Vec<(ItemRef, f64)>,
    /// The items that are neither told nor failed.
    pub unfinished: Unfinished,
    /// How many searches have been made for it, those of its open items included.
    pub searches: u64,
    /// How many items have failed.
    pub failed: u64,
    /// The counts of the items that have finished, those before a retry included.
    pub tally: Tally,
    /// The time since an item was submitted, asked a new question, got an answer or finished.
    pub idle: Duration,
    /// The time since an item was last submitted, or since the run or its retry began.
    pub unfed: Duration,
    /// Nothing is left to do but to store the run's end.
    pub is_over: bool,
}

impl State {
    /// Starts a run, or with `after` a retry of its failed items. False if it is live already.
    pub async fn begin(
        &self,
        run: &RunId,
        manifest: &Manifest,
        after: Option<&End>,
    ) -> Result<bool> {
        let mut call = script!("begin");
        let owner = manifest.owner.map_or(format!("run {run}"), |owner| owner.to_string());
        let is_question = manifest.settings.rules.work.is_awaited();
        call.key(&self.keys.of_run(run, manifest.lane)[..]).arg((
            run.to_string(),
            to_json(manifest),
            owner,
            is_question,
        ));
        match after {
            None => _ = call.arg((0, 0, 0)),
            Some(end) => {
                call.arg((end.round + 1, end.items, end.failed.len()));
                end.failed.keys().for_each(|index| _ = call.arg(index));
                end.tally.iter().for_each(|count| _ = call.arg(count));
            }
        }
        self.invoke(&call).await
    }

    /// Notes that the store has at least this many items, and admits those that fit the window.
    ///
    /// `sealed` says that no more will come. `None` when the run is not live.
    pub async fn feed(
        &self,
        run: &RunId,
        lane: Lane,
        items: u64,
        sealed: bool,
    ) -> Result<Option<Admission>> {
        let mut call = script!("feed");
        call.key(&self.keys.of_run(run, lane)[..]).arg(self.admission_arguments(run, lane));
        self.admitting(call.arg((items, sealed)), run, lane).await
    }

    /// Reads how a run stands. `None` when it is not live: it has ended, is lost, or never began.
    pub async fn snapshot(&self, run: &RunId, lane: Lane) -> Result<Option<Snapshot>> {
        type Reply = (Millis, HashMap<String, String>, Vec<(u64, f64)>, Vec<u64>, u64, bool);
        let reply: Option<Reply> =
            self.invoke(script!("snapshot").key(&self.keys.of_run(run, lane)[..])).await?;
        let Some((at, fields, open, to_do, failed, is_over)) = reply else { return Ok(None) };
        let number = |name| fields.get(name).and_then(|value| value.parse().ok()).unwrap_or(0u64);
        let since = |name| Duration::from_millis(at.saturating_sub(number(name)));
        let counts = fields
            .iter()
            .filter_map(|(name, value)| Some((name.strip_prefix('+')?, value.parse().ok()?)));
        let item = |(index, progress)| (ItemRef { lane, run: run.clone(), index }, progress);
        let manifest = fields.get("manifest").map_or("", String::as_str);
        let others = open.iter().map(|(index, _)| *index).chain(to_do).collect();
        Ok(Some(Snapshot {
            at,
            manifest: from_json("a run's manifest", manifest.as_bytes())?,
            round: number("round"),
            items: number("items"),
            sealed: number("sealed") == 1,
            cancelled: number("cancelled") == 1,
            open: open.into_iter().map(item).collect(),
            unfinished: Unfinished { from: number("next"), others },
            searches: number("searched").max(number("+searches")),
            failed,
            tally: counts.collect(),
            idle: since("moved"),
            unfed: since("fed"),
            is_over,
        }))
    }

    /// Why each of a live run's failed items failed, by the item's index.
    pub async fn failures(&self, run: &RunId) -> Result<BTreeMap<u64, Remark>> {
        let all: Vec<(u64, Vec<u8>)> =
            self.command(redis::cmd("HGETALL").arg(self.keys.failed(run))).await?;
        all.into_iter().map(|(index, json)| Ok((index, from_json("a failure", &json)?))).collect()
    }

    /// The runs that Redis holds for a lane, in no particular order.
    pub async fn live_runs(&self, lane: Lane) -> Result<Vec<RunId>> {
        let names: Vec<String> =
            self.command(redis::cmd("SMEMBERS").arg(self.keys.runs(lane))).await?;
        Ok(names.iter().filter_map(|name| name.parse().ok()).collect())
    }

    pub(crate) async fn mark_cancelled(&self, run: &RunId) -> Result<()> {
        self.invoke(script!("cancel").key(self.keys.run(run))).await
    }

    /// Clears a run from Redis, unless its count of retries there differs from `round`.
    pub async fn forget(&self, run: &RunId, lane: Lane, round: u64) -> Result<()> {
        let mut call = script!("forget");
        self.invoke(call.key(&self.keys.of_run(run, lane)[..]).arg((run.to_string(), round))).await
    }

    pub(super) fn admission_arguments(&self, run: &RunId, lane: Lane) -> (u32, String) {
        (self.settings.window.get(), format!("{lane}/{run}/"))
    }

    pub(super) async fn admitting(
        &self,
        call: &ScriptInvocation<'_>,
        run: &RunId,
        lane: Lane,
    ) -> Result<Option<Admission>> {
        let reply: Option<(Millis, Vec<u64>, bool)> = self.invoke(call).await?;
        let item = |index| ItemRef { lane, run: run.clone(), index };
        Ok(reply.map(|(at, indices, is_over)| Admission {
            at,
            items: indices.into_iter().map(item).collect(),
            is_over,
        }))
    }
}
