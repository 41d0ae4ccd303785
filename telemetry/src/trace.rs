//! A place in a trace, as it passes between processes.

use std::collections::HashMap;

use opentelemetry::propagation::TextMapPropagator;
use opentelemetry_sdk::propagation::TraceContextPropagator;
use serde::{Deserialize, Serialize};
use tracing::Span;
use tracing_opentelemetry::OpenTelemetrySpanExt;

const FIELD: &str = "traceparent";

/// A place in a trace, as a W3C `traceparent` that can pass between processes.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Trace(pub String);

impl Trace {
    /// The place of the current span. `None` when spans are not exported.
    pub fn current() -> Option<Trace> {
        let mut fields = HashMap::new();
        TraceContextPropagator::new().inject_context(&Span::current().context(), &mut fields);
        fields.remove(FIELD).map(Trace)
    }

    /// Makes a span that has not been entered yet a child of `parent`.
    pub fn adopt(parent: Option<&Trace>, span: Span) -> Span {
        if let Some(Trace(parent)) = parent {
            let fields = HashMap::from([(FIELD.to_owned(), parent.clone())]);
            // This fails when spans are not exported.
            let _ = span.set_parent(TraceContextPropagator::new().extract(&fields));
        }
        span
    }

    /// Whether both have the same trace id, whichever spans they name.
    pub fn is_same_trace(&self, other: &Trace) -> bool {
        self.0.split('-').nth(1) == other.0.split('-').nth(1)
    }
}
