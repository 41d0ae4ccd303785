//! Setting up the log, and the export of spans.

use std::io::IsTerminal;

use opentelemetry::trace::TracerProvider;
use opentelemetry_otlp::{SpanExporter, WithExportConfig};
use opentelemetry_sdk::{Resource, trace::SdkTracerProvider};
use plytale_settings::Config;
use tracing::{Level, Metadata};
use tracing_subscriber::{
    EnvFilter, Layer, filter::filter_fn, layer::SubscriberExt, util::SubscriberInitExt,
};

/// A setting that the log or the exporter cannot use.
#[derive(Debug, thiserror::Error)]
#[error("bad setting `{key}`: {cause}")]
pub struct TelemetryError {
    /// The setting's name.
    pub key: &'static str,
    /// What is wrong with it.
    pub cause: String,
}

type Result<T> = std::result::Result<T, TelemetryError>;

/// Who reads the log.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Audience {
    /// A command says what matters in its own words.
    Person,
    /// A long-running role logs what it does, as JSON unless it has a terminal.
    Operator,
}

/// Sends the last spans when it is dropped.
pub struct Telemetry(Option<SdkTracerProvider>);

impl Telemetry {
    /// Must be called outside the runtime, which the exporter's blocking client cannot start in.
    pub fn start(service: &str, audience: Audience, config: &Config) -> Result<Telemetry> {
        let usual = if audience == Audience::Operator { "plytale=info" } else { "plytale=error" };
        let filter = EnvFilter::try_new(config.log.as_deref().unwrap_or(usual))
            .map_err(|error| TelemetryError { key: "log", cause: error.to_string() })?;
        let is_terminal = std::io::stderr().is_terminal();
        let log =
            tracing_subscriber::fmt::layer().with_writer(std::io::stderr).with_ansi(is_terminal);
        let log = match audience {
            Audience::Operator if !is_terminal => {
                log.json().flatten_event(true).with_span_list(false).boxed()
            }
            _ => log.boxed(),
        };
        // In their detailed logs, the servers' clients print what they send, passwords included.
        let is_safe = filter_fn(|event| is_ours(event) || *event.level() <= Level::WARN);

        let provider = provider(service, config)?;
        let spans = provider.as_ref().map(|provider| {
            let wanted = filter_fn(|event| is_ours(event) && *event.level() <= Level::INFO);
            tracing_opentelemetry::layer()
                .with_tracer(provider.tracer("plytale"))
                .with_filter(wanted)
        });
        tracing_subscriber::registry()
            .with(log.with_filter(filter).with_filter(is_safe))
            .with(spans)
            .init();
        Ok(Telemetry(provider))
    }
}

impl Drop for Telemetry {
    fn drop(&mut self) {
        if let Some(Err(error)) = self.0.as_ref().map(SdkTracerProvider::shutdown) {
            tracing::warn!(%error, "the last spans were not exported");
        }
    }
}

fn is_ours(event: &Metadata) -> bool {
    event.target().starts_with("plytale")
}

/// The setting, or else OpenTelemetry's own variables, which the exporter reads itself.
fn provider(service: &str, config: &Config) -> Result<Option<SdkTracerProvider>> {
    let is_set = |name| std::env::var_os(name).is_some_and(|value| !value.is_empty());
    let exporter = SpanExporter::builder().with_http();
    let exporter = match &config.telemetry.otlp_endpoint {
        Some(url) => {
            let base = url.reveal().trim_end_matches('/').trim_end_matches("/v1/traces");
            exporter.with_endpoint(format!("{base}/v1/traces"))
        }
        None if is_set("OTEL_EXPORTER_OTLP_ENDPOINT")
            || is_set("OTEL_EXPORTER_OTLP_TRACES_ENDPOINT") =>
        {
            exporter
        }
        None => return Ok(None),
    };

    let exporter = exporter.build().map_err(|_| TelemetryError {
        key: "telemetry.otlp_endpoint",
        cause: "it is not the URL of an OTLP/HTTP collector".to_owned(),
    })?;
    let resource = Resource::builder().with_service_name(format!("plytale-{service}")).build();
    Ok(Some(
        SdkTracerProvider::builder().with_resource(resource).with_batch_exporter(exporter).build(),
    ))
}
