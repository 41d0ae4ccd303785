//! The one place where an outcome becomes an ack or a reject.

use std::time::Duration;

use futures_util::future::BoxFuture;
use lapin::{
    message::Delivery,
    options::{BasicAckOptions, BasicNackOptions, BasicRejectOptions},
};
use plytale_telemetry::METRICS;
use tokio::{
    sync::{
        mpsc::{UnboundedReceiver, UnboundedSender, unbounded_channel},
        watch,
    },
    task::JoinHandle,
    time::{Instant, sleep, timeout_at},
};
use tracing::Instrument;

use crate::Result;

pub(super) const REQUEUE: BasicNackOptions = BasicNackOptions { multiple: false, requeue: true };
/// After an error, so that a message does not spin.
const PAUSE: Duration = Duration::from_secs(1);
/// How long an ack may wait for others to go with it.
const LONGEST_WAIT: Duration = Duration::from_millis(20);

/// What happens to a message next.
pub enum Handled {
    /// It needs nothing more, and is acked.
    Done,
    /// It is done when this has ended well. The next message need not wait for that.
    DoneAfter(BoxFuture<'static, Result<()>>),
    /// It goes back to its queue.
    Again,
    /// It goes to the dead-letter queue, for this reason.
    Dead(String),
}

impl Handled {
    /// Makes a `DoneAfter` whose remaining work stays in the current tracing span.
    pub fn done_after(rest: impl Future<Output = Result<()>> + Send + 'static) -> Handled {
        Handled::DoneAfter(Box::pin(rest.in_current_span()))
    }
}

/// What the broker is told.
pub(super) enum Reply {
    Ack,
    Requeue,
    Reject,
}

impl Reply {
    pub async fn to(handled: Result<Handled>) -> Reply {
        let error = match handled {
            Ok(Handled::Done) => return Reply::Ack,
            Ok(Handled::DoneAfter(rest)) => match rest.await {
                Ok(()) => return Reply::Ack,
                Err(error) => error,
            },
            Ok(Handled::Again) => return Reply::Requeue,
            Ok(Handled::Dead(reason)) => {
                tracing::error!(reason, "dead-lettering a message");
                METRICS.dead_letters.inc();
                return Reply::Reject;
            }
            Err(error) => error,
        };
        tracing::error!(%error, "handing a message back");
        sleep(PAUSE).await;
        Reply::Requeue
    }
}

type Entry = (Delivery, JoinHandle<Reply>);

/// Replies to one channel's messages in the order of their handling, beside the handling of the next.
pub(super) struct Clerk {
    entries: UnboundedSender<Entry>,
    owed: watch::Sender<usize>,
}

impl Clerk {
    /// Up to `batch` acks go as one, which is much less work for the broker.
    pub fn new(batch: usize) -> Clerk {
        let ((entries, received), owed) = (unbounded_channel(), watch::Sender::new(0));
        tokio::spawn(reply_to_all(received, batch, owed.clone()));
        Clerk { entries, owed }
    }

    pub fn take(&self, delivery: Delivery, reply: impl Future<Output = Reply> + Send + 'static) {
        self.owed.send_modify(|owed| *owed += 1);
        // The task outlives its sender.
        let _ = self.entries.send((delivery, tokio::spawn(reply)));
    }

    /// Ends when every reply has been sent.
    pub fn caught_up(&self) -> impl Future<Output = ()> + use<> {
        let mut owed = self.owed.subscribe();
        async move { _ = owed.wait_for(|owed| *owed == 0).await }
    }
}

async fn reply_to_all(
    mut entries: UnboundedReceiver<Entry>,
    batch: usize,
    owed: watch::Sender<usize>,
) {
    let mut ledger = Ledger::default();
    while let Some(first) = entries.recv().await {
        let (mut due, until) = (vec![first], Instant::now() + LONGEST_WAIT);
        while due.len() < batch
            && let Ok(Some(next)) = timeout_at(until, entries.recv()).await
        {
            due.push(next);
        }
        let (count, mut done) = (due.len(), Vec::new());
        for (delivery, reply) in due {
            ledger.note(delivery.delivery_tag);
            match reply.await.unwrap_or(Reply::Requeue) {
                Reply::Ack => done.push(delivery),
                Reply::Requeue => check(delivery.nack(REQUEUE).await),
                Reply::Reject => {
                    check(delivery.reject(BasicRejectOptions { requeue: false }).await)
                }
            }
        }
        let multiple = ledger.has_no_gap();
        done.sort_by_key(|delivery| std::cmp::Reverse(delivery.delivery_tag));
        for delivery in done.iter().take(if multiple { 1 } else { batch }) {
            check(delivery.ack(BasicAckOptions { multiple }).await);
        }
        owed.send_modify(|owed| *owed -= count);
    }
}

fn check(sent: lapin::Result<bool>) {
    if !matches!(sent, Ok(true)) {
        tracing::warn!("the channel closed under a message, which will be delivered again");
    }
}

/// A channel numbers its messages from 1. A multiple ack takes every earlier one along, so it must
/// wait while one from another queue is still to be handled.
#[derive(Default)]
struct Ledger {
    count: u64,
    highest: u64,
}

impl Ledger {
    fn note(&mut self, tag: u64) {
        (self.count, self.highest) = (self.count + 1, self.highest.max(tag));
    }

    fn has_no_gap(&self) -> bool {
        self.count == self.highest
    }
}
