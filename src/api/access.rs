//! The access log, and the requests' metrics.

use std::time::Instant;

use axum::{
    extract::{MatchedPath, Request},
    middleware::Next,
    response::Response,
};
use plytale_telemetry::METRICS;

/// Records the route's pattern, and nothing that the client wrote: no token, name or id.
pub async fn record(request: Request, next: Next) -> Response {
    let pattern = request.extensions().get::<MatchedPath>();
    let route = pattern.map_or("unknown", MatchedPath::as_str).to_owned();
    let (method, began) = (request.method().clone(), Instant::now());
    let response = next.run(request).await;
    let (status, seconds) = (response.status().as_u16(), began.elapsed().as_secs_f64());
    METRICS.count_request(&route, status, seconds);
    tracing::info!(%method, route, status, seconds, "a request was answered");
    response
}
