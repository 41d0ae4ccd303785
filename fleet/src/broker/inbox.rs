//! One channel's messages, one at a time, from queues in order of priority.

use std::{
    collections::VecDeque,
    future::{pending, ready},
    pin::pin,
    time::Duration,
};

use futures_util::{
    FutureExt, StreamExt,
    stream::{self, BoxStream, SelectAll},
};
use lapin::{Channel, message::Delivery, types::ShortString};
use tokio::time::{Instant, sleep, sleep_until, timeout};

use super::{
    Broker, Handled, Received,
    clerk::{Clerk, REQUEUE, Reply},
    envelope,
};
use crate::{Haste, Queue, Result, Stop, pulse, retry::Failure};

/// A message that has waited here this long goes back, for a consumer that is free.
const LONGEST_HOLD: Duration = Duration::from_secs(1);
/// How long a queue's next message may take to follow an ack, before a later queue's is taken.
const PRIORITY_WAIT: Duration = Duration::from_millis(100);
/// The same after a job that went ahead for its turn, as other users' jobs are waiting.
const TURN_WAIT: Duration = Duration::from_millis(20);
/// How long a closing channel waits for its last replies before it hands the other messages back.
const LAST_REPLIES_WAIT: Duration = Duration::from_millis(100);
/// So that a consumer which the broker keeps ending does not spin.
const RESUBSCRIBE_PAUSE: Duration = Duration::from_millis(100);
/// After a streak of work this quick, the broker's round trips are the cost, and more is fetched
/// ahead. Otherwise it is one message from each queue, so that none waits behind a long search.
const QUICK: Duration = Duration::from_millis(15);
const QUICK_STREAK: u32 = 16;
const QUICK_PREFETCH: u16 = 32;

/// A consumer that handles one message at a time, from one or more queues, on its own channel.
pub struct Inbox<'a> {
    broker: &'a Broker,
    queues: Vec<Queue>,
    open: Option<Subscription>,
    quick_streak: u32,
}

struct Subscription {
    channel: Channel,
    clerk: Clerk,
    prefetch: u16,
    tags: Vec<ShortString>,
    /// Each with its queue's rank; `None` when a consumer has ended.
    arrivals: SelectAll<BoxStream<'static, (usize, Option<Delivery>)>>,
    held: Vec<VecDeque<(Instant, Delivery)>>,
    /// The rank of the queue that was served last, which is likely to have more.
    expected: usize,
    /// It takes no more, and is only kept for the message in hand.
    spent: bool,
}

impl<'a> Inbox<'a> {
    /// An inbox for these queues, the most urgent first. It subscribes only when it is served.
    pub fn new(broker: &'a Broker, queues: Vec<Queue>) -> Inbox<'a> {
        Inbox { broker, queues, open: None, quick_streak: 0 }
    }

    /// Handles messages until it is told to drain.
    pub async fn serve(
        self,
        stop: &Stop,
        handle: impl AsyncFnMut(&Queue, Received) -> Result<Handled>,
    ) -> Result<()> {
        pulse::watched("handling a message", self.handle_all(stop, handle)).await
    }

    async fn handle_all(
        mut self,
        stop: &Stop,
        mut handle: impl AsyncFnMut(&Queue, Received) -> Result<Handled>,
    ) -> Result<()> {
        while let Some(next) = pulse::resting(stop.drain.run_until_cancelled(self.next())).await {
            let ((rank, delivery), started) = (next?, Instant::now());
            let handling = async {
                match envelope::open(&delivery) {
                    Ok(received) => handle(&self.queues[rank], received).await,
                    Err(cause) => Ok(Handled::Dead(format!("the message cannot be read: {cause}"))),
                }
            };
            let handled = while_tending(&mut self.open, stop, handling).await;
            let is_quick = started.elapsed() < QUICK;
            self.quick_streak = if is_quick { self.quick_streak.saturating_add(1) } else { 0 };
            let may_go_on =
                self.quick_streak > QUICK_STREAK && matches!(handled, Ok(Handled::DoneAfter(_)));
            let reply = match may_go_on {
                true => Reply::to(handled).boxed(),
                false => {
                    ready(while_tending(&mut self.open, stop, Reply::to(handled)).await).boxed()
                }
            };
            if let Some(open) = &self.open {
                open.clerk.take(delivery, reply);
            }
        }
        pulse::resting(self.close()).await;
        Ok(())
    }

    async fn next(&mut self) -> Result<(usize, Delivery)> {
        loop {
            let prefetch = if self.quick_streak >= QUICK_STREAK { QUICK_PREFETCH } else { 1 };
            match &mut self.open {
                Some(open) if !open.spent && open.prefetch >= prefetch => {
                    if let Some(next) = open.next(&self.queues).await {
                        return Ok(next);
                    }
                    tracing::warn!("the broker has ended a consumer; subscribing again");
                    sleep(RESUBSCRIBE_PAUSE).await;
                }
                _ => {
                    self.close().await;
                    self.open = Some(self.broker.retry.run(|| self.subscribe(prefetch)).await?);
                }
            }
        }
    }

    fn subscribe(
        &self,
        prefetch: u16,
    ) -> impl Future<Output = Result<Subscription, Failure>> + use<'a> {
        let (broker, queues) = (self.broker, self.queues.clone());
        let subscribing = async move {
            let channel = broker.consuming().await?;
            channel.basic_qos(prefetch, Default::default()).await?;
            broker.declare(&channel, &Queue::Dead).await?;
            let (mut tags, mut arrivals) = (Vec::new(), SelectAll::new());
            for (rank, queue) in queues.iter().enumerate() {
                broker.declare(&channel, queue).await?;
                let name = broker.queue_name(queue).into();
                let consumer = channel
                    .basic_consume(name, "".into(), Default::default(), Default::default())
                    .await?;
                tags.push(consumer.tag());
                let deliveries = consumer.map(Result::ok).chain(stream::iter([None]));
                arrivals.push(deliveries.map(move |delivery| (rank, delivery)).boxed());
            }
            let held = queues.iter().map(|_| VecDeque::new()).collect();
            Ok(Subscription {
                channel,
                clerk: Clerk::new(prefetch.div_ceil(2).into()),
                prefetch,
                tags,
                arrivals,
                held,
                expected: 0,
                spent: false,
            })
        };
        async move {
            let Ok(subscribed) = timeout(broker.timeout, subscribing).await else {
                broker.consumer.lock().await.take();
                return Err(Failure::Passing("a queue did not take a consumer in time".to_owned()));
            };
            subscribed
        }
    }

    /// Safe to cancel. The broker takes back whatever the channel still holds, as it does if this fails.
    async fn close(&mut self) {
        let Some(open) = &mut self.open else { return };
        if timeout(LAST_REPLIES_WAIT, open.clerk.caught_up()).await.is_err() {
            let _ = timeout(self.broker.timeout, open.hand_back()).await;
            open.clerk.caught_up().await;
        }
        if let Some(open) = self.open.take().filter(|open| open.channel.status().connected()) {
            let _ = timeout(self.broker.timeout, open.channel.close(200, "".into())).await;
        }
    }
}

impl Subscription {
    /// `None` when the channel is of no more use.
    async fn next(&mut self, queues: &[Queue]) -> Option<(usize, Delivery)> {
        let (acked, mut has_waited) = (self.clerk.caught_up(), false);
        let is_turn = matches!(queues.get(self.expected), Some(Queue::Ahead(Haste::Turn, _)));
        let mut patience = pin!(async {
            let _ = timeout(LONGEST_HOLD, acked).await;
            sleep(if is_turn { TURN_WAIT } else { PRIORITY_WAIT }).await;
        });
        loop {
            while !self.spent && self.receive().now_or_never().is_some() {}
            match self.held.iter().position(|held| !held.is_empty()) {
                _ if self.spent => return None,
                Some(rank) if rank <= self.expected || has_waited => {
                    self.expected = rank;
                    return self.held[rank].pop_front().map(|(_, delivery)| (rank, delivery));
                }
                _ => tokio::select! {
                    () = self.receive() => (),
                    () = &mut patience, if !has_waited => has_waited = true,
                },
            }
        }
    }

    async fn receive(&mut self) {
        match self.arrivals.next().await {
            Some((rank, Some(delivery))) => self.held[rank].push_back((Instant::now(), delivery)),
            _ => self.spent = true,
        }
    }

    /// Stops consuming and returns what is held. The message in hand can still be acked.
    /// If this is cancelled, it can be called again.
    async fn hand_back(&mut self) {
        self.spent = true;
        let returning = async {
            while let Some(tag) = self.tags.last() {
                self.channel.basic_cancel(tag.clone(), Default::default()).await?;
                self.tags.pop();
            }
            while let Some((_, delivery)) = self.held.iter_mut().find_map(VecDeque::pop_front) {
                delivery.nack(REQUEUE).await?;
            }
            while let Some((_, late)) = self.arrivals.next().await {
                if let Some(delivery) = late {
                    delivery.nack(REQUEUE).await?;
                }
            }
            Ok::<_, lapin::Error>(())
        };
        if let Err(error) = returning.await {
            tracing::debug!(%error, "the channel has closed, which hands its messages back too");
        }
    }
}

/// Looks after the other messages while one is being handled.
async fn while_tending<T>(
    open: &mut Option<Subscription>,
    stop: &Stop,
    work: impl Future<Output = T>,
) -> T {
    tokio::select! {
        biased;
        outcome = work => outcome,
        never = mind(open, stop) => match never {},
    }
}

/// Hands them back when they have waited too long, or the role is stopping.
async fn mind(open: &mut Option<Subscription>, stop: &Stop) -> std::convert::Infallible {
    while let Some(open) = open.as_mut().filter(|open| !open.spent) {
        let oldest =
            open.held.iter().filter_map(|held| held.front()).map(|(since, _)| *since).min();
        tokio::select! {
            () = open.receive() => if !open.spent { continue },
            () = sleep_until(oldest.unwrap_or_else(Instant::now) + LONGEST_HOLD), if oldest.is_some() => (),
            () = stop.drain.cancelled() => (),
        }
        open.hand_back().await;
    }
    pending().await
}
