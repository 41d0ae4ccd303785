//! What Plytale says about its own work: logs, traces and metrics.

mod log;
mod metrics;
mod trace;

pub use log::{Audience, Telemetry, TelemetryError};
pub use metrics::{JobOutcome, METRICS, Metrics};
pub use trace::Trace;
