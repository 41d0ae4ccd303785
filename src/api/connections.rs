//! Accepting connections, with bounds that keep slow and idle clients from shutting others out.

use std::{
    collections::HashMap,
    sync::{Arc, Mutex, PoisonError},
    time::{Duration, Instant},
};

use axum::{Router, http::header::CONTENT_TYPE};
use hyper::{server::conn::http1, service::Service};
use hyper_util::{
    rt::{TokioIo, TokioTimer},
    service::TowerToHyperService,
};
use plytale_settings::ApiSettings;
use tokio::{
    net::{TcpListener, TcpStream},
    task::{AbortHandle, Id, JoinSet},
};
use tokio_util::sync::CancellationToken;

/// The pause after a failed accept, as when the process has no file descriptor left.
const AFTER_A_FAILURE: Duration = Duration::from_millis(100);
/// The most that is buffered of a request's head, and of a body that nobody has read yet.
const BUFFER_BYTES: usize = 64 << 10;

/// Since when a connection has had no request in hand. `None` while it has one.
#[derive(Clone)]
struct IdleSince(Arc<Mutex<Option<Instant>>>);

impl IdleSince {
    fn get(&self) -> Option<Instant> {
        *self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn set(&self, since: Option<Instant>) {
        *self.0.lock().unwrap_or_else(PoisonError::into_inner) = since;
    }
}

/// Serves until `drain`, and then until the requests in hand are answered.
pub async fn serve(
    listener: TcpListener,
    routes: Router,
    limits: ApiSettings,
    drain: CancellationToken,
) {
    let (mut tasks, mut open) = (JoinSet::new(), HashMap::<Id, (AbortHandle, IdleSince)>::new());
    let patience = Duration::from_secs(limits.read_seconds.get().into());
    while let Some(accepted) = drain.run_until_cancelled(listener.accept()).await {
        while let Some(ended) = tasks.try_join_next_with_id() {
            open.remove(&ended.map_or_else(|error| error.id(), |(id, ())| id));
        }
        let Ok((stream, _)) = accepted.inspect_err(|error| tracing::warn!(%error, "cannot accept"))
        else {
            tokio::time::sleep(AFTER_A_FAILURE).await;
            continue;
        };
        if open.len() >= limits.max_connections.get() {
            let idle = open.iter().filter_map(|(id, (_, since))| Some((since.get()?, *id)));
            // If every connection is at work, the new one is closed.
            let Some((_, longest)) = idle.min_by_key(|(since, _)| *since) else { continue };
            open.remove(&longest).iter().for_each(|(task, _)| task.abort());
        }
        let since = IdleSince(Arc::new(Mutex::new(Some(Instant::now()))));
        let task =
            tasks.spawn(converse(stream, routes.clone(), since.clone(), patience, drain.clone()));
        open.insert(task.id(), (task, since));
    }
    drop(listener);
    while tasks.join_next().await.is_some() {}
}

async fn converse(
    stream: TcpStream,
    routes: Router,
    since: IdleSince,
    patience: Duration,
    drain: CancellationToken,
) {
    let routes = TowerToHyperService::new(routes);
    let service = hyper::service::service_fn(move |request| {
        since.set(None);
        let (replying, since) = (routes.call(request), since.clone());
        async move {
            replying.await.inspect(|reply| {
                // A stream is at work for as long as it lasts, and their number has its own bound.
                if reply.headers().get(CONTENT_TYPE).is_none_or(|kind| kind != "text/event-stream")
                {
                    since.set(Some(Instant::now()));
                }
            })
        }
    });
    let mut builder = http1::Builder::new();
    builder.timer(TokioTimer::new()).header_read_timeout(patience).max_buf_size(BUFFER_BYTES);
    let mut connection = std::pin::pin!(builder.serve_connection(TokioIo::new(stream), service));
    // A connection that fails is the client's concern.
    if drain.run_until_cancelled(connection.as_mut()).await.is_none() {
        connection.as_mut().graceful_shutdown();
        let _ = connection.await;
    }
}
