//! A bundle's state: its lease and its waiters.

use std::time::Duration;

use plytale_chess::Answer;

use super::{BATCH, Millis, State, keys::Keys, script};
use crate::{Bundle, ItemRef, Lane, Queue, Result};

/// What a worker finds when it tries to take a job.
#[derive(Debug, PartialEq, Eq)]
pub enum JobClaim {
    /// Nobody waits for it.
    Unwanted,
    /// The cache has the answer, which these waiters lack. Only [`State::claim`] gives this.
    Answered(Answer, Vec<ItemRef>),
    /// Another worker has it, for this much longer unless it renews its lease.
    Held(Duration),
    /// The worker holds the lease, and is to answer the question.
    Yours {
        /// How often it has been started, this time included.
        tries: u64,
        /// The items that wait for the answer, or 500 of them if there are more.
        waiters: Vec<ItemRef>,
        /// The time since the job's message was sent.
        queued_for: Duration,
    },
}

/// What a question's waiters are given.
pub enum Settlement<'a> {
    /// A new answer, for the cache too.
    Searched(&'a Answer),
    /// An answer that is in the cache already, and does not count as a search.
    Known(&'a Answer),
    /// Why there is no answer. Every waiting item fails with this reason.
    Failed(&'a str),
}

/// What a bundle's waiters are given, as a script takes it.
pub struct Outcome {
    pub is_failure: bool,
    /// A pack of answers, or the reason for the failure.
    pub content: Vec<u8>,
    /// The searches and their nodes, which count for only one waiter.
    pub cost: (u64, u64),
}

pub struct Settled {
    pub at: Millis,
    /// Items that now wait for nothing.
    pub answered: Vec<ItemRef>,
    pub still_waiting: Vec<ItemRef>,
    /// Whether a waiter has been charged with the outcome's cost.
    pub is_counted: bool,
}

impl State {
    /// Takes a bundle for `worker`, or renews its lease. Its message was put in `queue` at `sent`.
    pub async fn claim_bundle(
        &self,
        bundle: &Bundle,
        worker: &str,
        (queue, sent): (&Queue, Millis),
    ) -> Result<JobClaim> {
        let (keys, mut call) = (self.shards.of_bundle(bundle)?, script!("claim"));
        call.key(&bundle_keys(keys, bundle)[..]).key(keys.marks());
        call.arg((bundle.text(), worker, self.lease(), keys.queue(queue), sent, BATCH));
        let (kind, now, number, waiters): (String, Millis, u64, Vec<String>) =
            self.invoke(&call).await?;
        let queued_for = Duration::from_millis(now.saturating_sub(sent));
        Ok(match kind.as_str() {
            "yours" => JobClaim::Yours { tries: number, waiters: items(waiters), queued_for },
            "held" => JobClaim::Held(Duration::from_millis(number)),
            _ => JobClaim::Unwanted,
        })
    }

    /// Gives a bundle up for another worker. The attempt counts only if the bundle was `at_fault`.
    pub async fn release_bundle(
        &self,
        bundle: &Bundle,
        worker: &str,
        at_fault: bool,
    ) -> Result<()> {
        let ([job, _], mut call) =
            (self.shards.of_bundle(bundle)?.of_bundle(bundle.text()), script!("release"));
        self.invoke(call.key(job).arg((worker, if at_fault { 0 } else { -1 }))).await
    }

    pub(crate) async fn settle(
        &self,
        bundle: &Bundle,
        outcome: &Outcome,
        waiters: &[ItemRef],
    ) -> Result<Settled> {
        let (keys, mut call) = (self.shards.of_bundle(bundle)?, script!("settle"));
        let Outcome { is_failure, content, cost: (searches, nodes) } = outcome;
        call.key(&bundle_keys(keys, bundle)[..]);
        call.key(&Lane::BOTH.map(|lane| keys.sent(&Queue::Answered(lane)))[..]);
        call.arg((bundle.text(), is_failure, content, searches, nodes.min(&(1 << 50)), BATCH));
        for item in waiters {
            call.key((keys.item(item), keys.needs(item), keys.run(&item.run)));
            call.arg(item.to_string());
        }
        let (at, answered, left, is_counted) = self.invoke(&call).await?;
        Ok(Settled { at, answered: items(answered), still_waiting: items(left), is_counted })
    }
}

fn bundle_keys(keys: &Keys, bundle: &Bundle) -> [String; 4] {
    let [job, waiters] = keys.of_bundle(bundle.text());
    let [users, nightly] =
        Lane::BOTH.map(|lane| keys.sent(&Queue::Jobs(lane, bundle.engine().clone())));
    [job, waiters, users, nightly]
}

fn items(names: Vec<String>) -> Vec<ItemRef> {
    names.iter().filter_map(|name| name.parse().ok()).collect()
}
