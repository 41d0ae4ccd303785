//! A message as it travels.

use lapin::{
    BasicProperties,
    message::Delivery,
    types::{AMQPValue, FieldTable},
};
use plytale_telemetry::Trace;
use serde::{Deserialize, Serialize};

use crate::names::{Millis, VERSION};

const TRACE_HEADER: &str = "traceparent";
const PERSISTENT: u8 = 2;

/// What a message says.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Body {
    /// A question for a worker to answer, in its text form.
    Job(String),
    /// An item that is ready for an aggregator, written `lane/run/index`.
    Answered(String),
}

#[derive(Serialize, Deserialize)]
struct Envelope {
    version: u32,
    sent: Millis,
    #[serde(flatten)]
    body: Body,
}

/// A message that has been taken from a queue.
#[derive(Debug)]
pub struct Received {
    /// The job or the item that it names.
    pub body: Body,
    /// When it was sent, by Redis's clock.
    pub sent: Millis,
    /// The span that sent it. `None` if the sender was not tracing.
    pub trace: Option<Trace>,
    /// Another consumer has had it, and may have died of it.
    pub redelivered: bool,
}

pub fn payload(body: Body, sent: Millis) -> Vec<u8> {
    serde_json::to_vec(&Envelope { version: VERSION, sent, body }).expect("text and numbers")
}

/// With the current span as the parent of whatever the message leads to.
pub fn properties() -> BasicProperties {
    let mut headers = FieldTable::default();
    if let Some(trace) = Trace::current() {
        headers.insert(TRACE_HEADER.into(), AMQPValue::LongString(trace.0.into()));
    }
    BasicProperties::default().with_delivery_mode(PERSISTENT).with_headers(headers)
}

pub fn open(delivery: &Delivery) -> Result<Received, String> {
    let Envelope { version, sent, body } =
        serde_json::from_slice(&delivery.data).map_err(|error| error.to_string())?;
    if version != VERSION {
        return Err(format!("it has version {version}"));
    }
    let header =
        delivery.properties.headers().as_ref().and_then(|all| all.inner().get(TRACE_HEADER));
    let trace = header.and_then(AMQPValue::as_long_string).map(|text| Trace(text.to_string()));
    Ok(Received { body, sent, trace, redelivered: delivery.redelivered })
}
