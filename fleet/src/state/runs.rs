//! A live run's state. It is cleared as soon as the run's end is in the store.

use std::{
    collections::{BTreeMap, HashMap, HashSet},
    time::Duration,
};

use futures_util::future::try_join_all;
use plytale_story::stats::Tally;
use redis::ScriptInvocation;

use super::{Keys, Millis, State, from_json, script, to_json};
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
    /// Nothing is left to do but to store the run's end. In a Redis Cluster, an item's end says
    /// this only of its own shard.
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
    /// The time since an item was last submitted, or since the run or its retry last began.
    pub unfed: Duration,
    /// Nothing is left to do but to store the run's end.
    pub is_over: bool,
}

impl Admission {
    /// The earlier time is the safe one for a message, as nodes' clocks differ a little.
    fn and(mut self, other: Admission) -> Admission {
        self.items.extend(other.items);
        Admission { at: self.at.min(other.at), is_over: self.is_over && other.is_over, ..self }
    }
}

impl Snapshot {
    /// Puts the shards' shares together. `None` unless all are of one round.
    fn whole(shares: Vec<Snapshot>, shards: u64) -> Option<Snapshot> {
        let items = shares.iter().map(|share| share.items).max()?;
        let from = shares.iter().map(|share| share.unfinished.from).max()?.min(items);
        let up_to_date = |mut share: Snapshot| {
            let behind = (share.unfinished.from..from).step_by(shards as usize);
            share.unfinished.others.extend(behind);
            (share.items, share.unfinished.from) = (items, from);
            share
        };
        let mut shares = shares.into_iter().map(up_to_date);
        let mut all = shares.next()?;
        for share in shares {
            if share.round != all.round {
                return None;
            }
            all.at = all.at.min(share.at);
            (all.idle, all.unfed) = (all.idle.min(share.idle), all.unfed.min(share.unfed));
            all.sealed &= share.sealed;
            all.cancelled |= share.cancelled;
            all.is_over &= share.is_over;
            all.searches += share.searches;
            all.failed += share.failed;
            all.open.extend(share.open);
            all.unfinished.others.extend(share.unfinished.others);
            all.tally.extend(share.tally.iter());
        }
        Some(all)
    }
}

impl State {
    /// Starts a run, or with `after` a retry of its failed items. False if it is live already.
    pub async fn begin(
        &self,
        run: &RunId,
        manifest: &Manifest,
        after: Option<&End>,
    ) -> Result<bool> {
        let owner = manifest.owner.map_or(format!("run {run}"), |owner| owner.to_string());
        let is_question = manifest.settings.rules.work.is_awaited();
        let (round, items) = after.map_or((0, 0), |end| (end.round + 1, end.items));
        let begin = async |(keys, first): (&Keys, u64)| -> Result<Option<u64>> {
            let failed = after.iter().flat_map(|end| end.failed.keys());
            let own = Vec::from_iter(failed.filter(|index| *index % self.shards.count() == first));
            let mut call = script!("begin");
            call.key(&keys.of_run(run, manifest.lane)[..]);
            call.arg((run.to_string(), to_json(manifest), &owner, is_question));
            call.arg((round, items, items + first, own.len(), own));
            for end in after.filter(|_| first == 0).iter() {
                end.tally.iter().for_each(|count| _ = call.arg(count));
            }
            self.invoke(&call).await
        };
        let rounds = try_join_all(self.shards.of_run(run).map(&begin)).await?;
        let is_new = rounds.contains(&None);
        // Some shards may hold what is left of another round, if a role died while it cleared that.
        for (shard, left) in self.shards.of_run(run).zip(rounds) {
            if let Some(left) = left.filter(|left| is_new && *left != round) {
                self.forget_in(shard.0, run, manifest.lane, left).await?;
                begin(shard).await?;
            }
        }
        Ok(is_new)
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
        let feed = async |keys: &Keys| {
            let mut call = script!("feed");
            call.key(&keys.of_run(run, lane)[..]).arg(self.admission_arguments(run, lane));
            self.admitting(call.arg((items, sealed)), run, lane).await
        };
        let shares = try_join_all(self.shards.all().iter().map(feed)).await?;
        Ok(shares.into_iter().reduce(|all, share| Some(all?.and(share?))).flatten())
    }

    /// Reads how a run stands. `None` when it is not live: it has ended, is lost, or never began.
    pub async fn snapshot(&self, run: &RunId, lane: Lane) -> Result<Option<Snapshot>> {
        let shares = self.shards.all().iter().map(|keys| self.share(keys, run, lane));
        let shares: Option<Vec<Snapshot>> = try_join_all(shares).await?.into_iter().collect();
        Ok(shares.and_then(|shares| Snapshot::whole(shares, self.shards.count())))
    }

    /// A run as one shard has it, with the index of that shard's next item for `unfinished.from`.
    async fn share(&self, keys: &Keys, run: &RunId, lane: Lane) -> Result<Option<Snapshot>> {
        type Reply = (Millis, HashMap<String, String>, Vec<(u64, f64)>, Vec<u64>, u64, bool);
        let reply: Option<Reply> =
            self.invoke(script!("snapshot").key(&keys.of_run(run, lane)[..])).await?;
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
        let read =
            async |keys: &Keys| self.command(redis::cmd("HGETALL").arg(keys.failed(run))).await;
        let all: Vec<Vec<(u64, Vec<u8>)>> =
            try_join_all(self.shards.all().iter().map(read)).await?;
        all.into_iter()
            .flatten()
            .map(|(index, json)| Ok((index, from_json("a failure", &json)?)))
            .collect()
    }

    /// The runs that Redis holds for a lane, in no particular order.
    pub async fn live_runs(&self, lane: Lane) -> Result<Vec<RunId>> {
        let read =
            async |keys: &Keys| self.command(redis::cmd("SMEMBERS").arg(keys.runs(lane))).await;
        let all: Vec<Vec<String>> = try_join_all(self.shards.all().iter().map(read)).await?;
        let names: HashSet<String> = all.into_iter().flatten().collect();
        Ok(names.iter().filter_map(|name| name.parse().ok()).collect())
    }

    pub(crate) async fn mark_cancelled(&self, run: &RunId) -> Result<()> {
        let mark =
            async |keys: &Keys| self.invoke::<()>(script!("cancel").key(keys.run(run))).await;
        try_join_all(self.shards.all().iter().map(mark)).await.map(drop)
    }

    /// Clears a run from Redis, unless its count of retries there differs from `round`.
    pub async fn forget(&self, run: &RunId, lane: Lane, round: u64) -> Result<()> {
        let shares = self.shards.all().iter().map(|keys| self.forget_in(keys, run, lane, round));
        try_join_all(shares).await.map(drop)
    }

    /// Clears what is left of a lost run, in each shard where it has not been submitted to for
    /// `abandon_seconds`. The shard decides, so a run that is just being submitted again stays.
    pub async fn forget_abandoned(&self, run: &RunId, lane: Lane) -> Result<()> {
        let unfed = u64::from(self.settings.abandon_seconds.get()) * 1000;
        let forget = async |keys: &Keys| {
            let mut call = script!("forget");
            call.key(&keys.of_run(run, lane)[..]).arg((run.to_string(), 0, unfed));
            self.invoke::<()>(&call).await
        };
        try_join_all(self.shards.all().iter().map(forget)).await.map(drop)
    }

    async fn forget_in(&self, keys: &Keys, run: &RunId, lane: Lane, round: u64) -> Result<()> {
        let mut call = script!("forget");
        self.invoke(call.key(&keys.of_run(run, lane)[..]).arg((run.to_string(), round))).await
    }

    pub(super) fn admission_arguments(&self, run: &RunId, lane: Lane) -> (u32, u64, String) {
        (self.settings.window.get(), self.shards.count(), format!("{lane}/{run}/"))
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
