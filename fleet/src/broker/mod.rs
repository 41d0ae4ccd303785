//! RabbitMQ: durable quorum queues, publishing with confirms, and connections that come back.

mod clerk;
mod envelope;
mod inbox;
mod leaders;

use std::{collections::HashSet, sync::Mutex as PlainMutex, time::Duration};

pub use clerk::Handled;
pub use envelope::{Body, Received};
use futures_util::future::try_join_all;
pub use inbox::Inbox;
use lapin::{
    Channel, Confirmation, Connection, ConnectionProperties, ConnectionStatus,
    options::{BasicPublishOptions, ConfirmSelectOptions, QueueDeclareOptions},
    types::{AMQPValue, FieldTable},
    uri::AMQPUri,
};
use plytale_settings::FleetSettings;
use tokio::{sync::Mutex, time::timeout};

#[doc(hidden)]
pub use crate::released::broker::*;
use crate::{
    FleetError, Patience, Queue, Result, Server,
    names::Millis,
    pulse::{self, locked},
    retry::{Failure, Retry},
    trouble::Trouble,
};

/// Attempts are counted in Redis, since the broker's count rises with every scale-down. A limit
/// must still be given: the default differs between versions, and 3.10 misreads "none".
const DELIVERY_LIMIT: i64 = 1_000_000;
const DEAD_LETTERS_KEPT: i64 = 10_000;

/// A client of RabbitMQ. It connects when it is first needed, and again after a failure.
pub struct Broker {
    uri: AMQPUri,
    namespace: String,
    timeout: Duration,
    retry: Retry,
    /// Every queue that this process has declared.
    known: PlainMutex<HashSet<Queue>>,
    /// Two connections, because a memory alarm blocks a publishing one's acks too.
    publisher: Mutex<Option<Publisher>>,
    consumer: Mutex<Option<Connection>>,
    /// The publishing connection's, which can be read while a request holds that connection.
    status: PlainMutex<Option<ConnectionStatus>>,
}

struct Publisher {
    _connection: Connection,
    channel: Channel,
    declared: HashSet<Queue>,
}

impl From<lapin::Error> for Failure {
    fn from(error: lapin::Error) -> Failure {
        Failure::Passing(error.to_string())
    }
}

impl Broker {
    pub(crate) fn new(settings: &FleetSettings, patience: Patience) -> Result<Broker> {
        let mut uri: AMQPUri =
            settings.broker.reveal().parse().map_err(|_| FleetError::Setting {
                key: "fleet.broker",
                cause: "it is not an amqp:// or amqps:// URL".to_owned(),
            })?;
        // A connection is given up when two heartbeats in a row are missing.
        uri.query.heartbeat.get_or_insert(settings.timeout_seconds.get().div_ceil(2));
        Ok(Broker {
            uri,
            timeout: settings.timeout(),
            known: PlainMutex::default(),
            namespace: settings.namespace.clone(),
            retry: Retry::new(Server::Broker, &settings.broker, patience),
            publisher: Mutex::default(),
            consumer: Mutex::default(),
            status: PlainMutex::default(),
        })
    }

    /// The name that the broker knows a queue by, in this fleet's namespace.
    pub fn queue_name(&self, queue: &Queue) -> String {
        queue.name(&self.namespace)
    }

    /// Sends messages, stamped with the time `sent`, and returns when the broker has them all safe.
    pub async fn publish(&self, queue: &Queue, bodies: Vec<Body>, sent: Millis) -> Result<()> {
        if bodies.is_empty() {
            return Ok(());
        }
        let payloads: Vec<_> =
            bodies.into_iter().map(|body| envelope::payload(body, sent)).collect();
        let (name, properties) = (self.queue_name(queue), envelope::properties());
        let options = BasicPublishOptions { mandatory: true, ..BasicPublishOptions::default() };
        let sending = || async {
            let (channel, mut confirms) = (self.publishing(queue).await?, Vec::new());
            for payload in &payloads {
                let key = name.as_str().into();
                let sending =
                    channel.basic_publish("".into(), key, options, payload, properties.clone());
                confirms.push(sending.await?);
            }
            let confirms = try_join_all(confirms).await?;
            if confirms.iter().all(|confirm| *confirm == Confirmation::Ack(None)) {
                return Ok(());
            }
            // The queue may have been deleted.
            if let Some(publisher) = &mut *self.publisher.lock().await {
                publisher.declared.clear();
            }
            Err(Failure::Passing(format!("the queue {name} did not take a message")))
        };
        let what = format!("the queue {name} did not take a message in time");
        self.retry.run(|| self.in_time(&what, sending())).await
    }

    /// Declares a queue, and counts its messages that no consumer holds.
    pub async fn waiting_in(&self, queue: &Queue) -> Result<u32> {
        let counting = || async { Ok(self.declare(&self.publishing(queue).await?, queue).await?) };
        let what = format!("the queue {} did not answer in time", self.queue_name(queue));
        self.retry.run(|| self.in_time(&what, counting())).await
    }

    /// Whether a channel for publishing is open, or can be opened in one attempt.
    pub async fn is_reachable(&self) -> bool {
        self.publishing(&Queue::Dead).await.is_ok()
    }

    /// Gives up an attempt on the publishing connection that takes too long, and that connection with
    /// it. A broker that is short of memory or disk is waited for: it would hold a new connection
    /// too, and keep the old one.
    async fn in_time<T>(
        &self,
        what: &str,
        attempt: impl Future<Output = Result<T, Failure>>,
    ) -> Result<T, Failure> {
        let (mut attempt, mut trouble) = (Box::pin(attempt), None);
        loop {
            if let Ok(outcome) = timeout(self.timeout, &mut attempt).await {
                return outcome;
            }
            if !locked(&self.status).as_ref().is_some_and(ConnectionStatus::blocked) {
                // The attempt may hold the lock.
                drop(attempt);
                self.publisher.lock().await.take();
                return Err(Failure::Passing(what.to_owned()));
            }
            let error = self.retry.error("it takes no messages, as it is short of memory or disk");
            tracing::warn!(%error, "waiting");
            trouble.replace(Trouble::new(error.to_string()));
            pulse::beat();
        }
    }

    async fn publishing(&self, queue: &Queue) -> Result<Channel, Failure> {
        let mut current = self.publisher.lock().await;
        let publisher = match current.take().filter(|old| old.channel.status().connected()) {
            Some(publisher) => publisher,
            None => {
                locked(&self.status).take();
                let connection = self.connect("publisher").await?;
                locked(&self.status).replace(connection.status().clone());
                let channel = connection.create_channel().await?;
                channel.confirm_select(ConfirmSelectOptions::default()).await?;
                Publisher { _connection: connection, channel, declared: HashSet::new() }
            }
        };
        let Publisher { channel, declared, .. } = current.insert(publisher);
        for queue in [&Queue::Dead, queue] {
            if !declared.contains(queue) {
                self.declare(channel, queue).await?;
                declared.insert(queue.clone());
            }
        }
        Ok(channel.clone())
    }

    async fn consuming(&self) -> Result<Channel, Failure> {
        let mut current = self.consumer.lock().await;
        let connection = match current.take().filter(|old| old.status().connected()) {
            Some(connection) => connection,
            None => self.connect("consumer").await?,
        };
        Ok(current.insert(connection).create_channel().await?)
    }

    async fn connect(&self, part: &str) -> Result<Connection, Failure> {
        let name = format!("{} {part} {}", self.namespace, std::process::id());
        let properties = ConnectionProperties::default().with_connection_name(name.into());
        let connecting =
            timeout(self.timeout, Connection::connect_uri(self.uri.clone(), properties));
        Ok(connecting.await.map_err(|_| Failure::silence(self.timeout))??)
    }

    /// These arguments cannot change without a new name: the broker refuses another declaration.
    async fn declare(&self, channel: &Channel, queue: &Queue) -> lapin::Result<u32> {
        locked(&self.known).insert(queue.clone());
        let text = |text: &str| AMQPValue::LongString(text.into());
        let own = match queue {
            Queue::Dead => vec![("x-max-length", AMQPValue::LongLongInt(DEAD_LETTERS_KEPT))],
            Queue::Jobs(..) | Queue::Ahead(..) | Queue::Answered(_) => vec![
                ("x-delivery-limit", AMQPValue::LongLongInt(DELIVERY_LIMIT)),
                ("x-dead-letter-exchange", text("")),
                ("x-dead-letter-routing-key", text(&self.queue_name(&Queue::Dead))),
                ("x-dead-letter-strategy", text("at-least-once")),
                ("x-overflow", text("reject-publish")),
            ],
        };
        let mut arguments = FieldTable::default();
        for (name, value) in own.into_iter().chain([("x-queue-type", text("quorum"))]) {
            arguments.insert(name.into(), value);
        }
        let name = self.queue_name(queue).into();
        Ok(channel
            .queue_declare(name, QueueDeclareOptions::durable(), arguments)
            .await?
            .message_count())
    }
}
