//! Making a queue again when it has lost its leader.
//!
//! A quorum queue that a crash catches just after it was made never elects one. It can still be
//! declared, but takes and gives no message. Deleting it loses nothing: Redis knows what should be
//! in it, and the sweep sends that again.

use std::{collections::HashMap, convert::Infallible, time::Duration};

use futures_util::future::join_all;
use lapin::{
    Connection, ErrorKind,
    protocol::{AMQPErrorKind, AMQPHardError},
};
use tokio::time::{sleep, timeout};

use super::{Broker, clerk::REQUEUE};
use crate::{Queue, pulse::locked, trouble::Trouble};

/// RabbitMQ waits some seconds for the missing leader before it deletes a queue by force.
const DELETE_TIMEOUT: Duration = Duration::from_secs(90);

impl Broker {
    /// Looks at every queue that this process knows. One that is silent twice in a row, while the
    /// broker itself answers, is deleted. Whoever needs it next declares it again.
    pub async fn replace_leaderless_queues(&self, pause: Duration) -> Infallible {
        let (mut kept, mut suspects) = (None, HashMap::<Queue, Trouble>::new());
        loop {
            let connection = match kept.take().filter(|old: &Connection| old.status().connected()) {
                Some(old) => Some(old),
                None => self.connect("watcher").await.ok(),
            };
            let silent = match &connection {
                Some(connection) => self.silent_queues(connection).await,
                None => Vec::new(),
            };
            suspects.retain(|queue, _| silent.contains(queue));
            join_all(suspects.keys().map(|queue| self.delete(queue))).await;
            if silent.is_empty() {
                kept = connection;
            }
            if silent.is_empty() || !suspects.is_empty() {
                suspects.clear();
                sleep(pause).await;
                continue;
            }
            for queue in silent {
                let text = format!(
                    "finds that the queue {} has no leader, and will replace it",
                    self.queue_name(&queue)
                );
                suspects.insert(queue, Trouble::new(text));
            }
        }
    }

    async fn silent_queues(&self, connection: &Connection) -> Vec<Queue> {
        let is_silent = async |queue: Queue| {
            let opening = timeout(self.timeout, connection.create_channel()).await;
            let channel = opening.ok()?.ok()?;
            let trying = async {
                let waiting = self.declare(&channel, &queue).await?;
                // A queue without a leader counts no messages, and only asking for one tells it
                // from an empty queue.
                if waiting == 0
                    && let Some(message) = channel
                        .basic_get(self.queue_name(&queue).into(), Default::default())
                        .await?
                {
                    message.nack(REQUEUE).await?;
                }
                channel.close(200, "".into()).await
            };
            match timeout(self.timeout, trying).await {
                Ok(answer) => answer.is_err_and(|error| is_internal(&error)).then_some(queue),
                Err(_) => Some(queue),
            }
        };
        let known = locked(&self.known).clone();
        join_all(known.into_iter().map(is_silent)).await.into_iter().flatten().collect()
    }

    /// On a connection of its own, as the broker closes those that have used the queue.
    async fn delete(&self, queue: &Queue) {
        let name = self.queue_name(queue);
        let Ok(connection) = self.connect("deleter").await else { return };
        let deleting = async {
            connection
                .create_channel()
                .await?
                .queue_delete(name.as_str().into(), Default::default())
                .await
        };
        let is_deleted = matches!(timeout(DELETE_TIMEOUT, deleting).await, Ok(Ok(_)));
        tracing::warn!(queue = name, is_deleted, "replacing a queue that has no leader");
    }
}

/// A refusal, such as one for a missing permission, says nothing about the queue's leader.
fn is_internal(error: &lapin::Error) -> bool {
    matches!(error.kind(), ErrorKind::ProtocolError(error) if *error.kind() == AMQPErrorKind::Hard(AMQPHardError::INTERNALERROR))
}
