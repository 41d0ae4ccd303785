//! The tables of `plytale.toml`, with their defaults.

use std::{
    net::SocketAddr,
    num::{NonZeroU8, NonZeroU16, NonZeroU32, NonZeroUsize},
    time::Duration,
};

use serde::{Deserialize, Serialize};

use crate::Secret;

macro_rules! positive {
    ($kind:ty, $value:expr) => {
        const { <$kind>::new($value).expect("not zero") }
    };
}

/// How patient the engine driver is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Driver {
    /// How often a search is tried, each time on a new process.
    pub attempts: NonZeroU8,
    /// How long an engine may show no sign of life.
    pub hang_seconds: NonZeroU16,
}

impl Default for Driver {
    fn default() -> Driver {
        Driver { attempts: positive!(NonZeroU8, 3), hang_seconds: positive!(NonZeroU16, 10) }
    }
}

/// How games are downloaded from Lichess and Chess.com.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Sites {
    /// The base URL of requests to Lichess.
    pub lichess_url: String,
    /// The base URL of requests to Chess.com.
    pub chesscom_url: String,
    /// How a site can reach whoever runs this. It goes in the User-Agent.
    pub contact: Option<String>,
    /// An API token that is sent to Lichess, and raises its rate limit.
    pub lichess_token: Option<Secret>,
    /// The wait after HTTP 429, unless the site names one.
    pub wait_seconds: u16,
    /// How long a site may be silent.
    pub timeout_seconds: NonZeroU16,
    /// How often a request is tried.
    pub attempts: NonZeroU8,
}

impl Default for Sites {
    fn default() -> Sites {
        Sites {
            lichess_url: "https://lichess.org".to_owned(),
            chesscom_url: "https://api.chess.com".to_owned(),
            contact: None,
            lichess_token: None,
            wait_seconds: 60,
            timeout_seconds: positive!(NonZeroU16, 60),
            attempts: positive!(NonZeroU8, 4),
        }
    }
}

/// Where a fleet's servers and store are, and the limits that its roles work to.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct FleetSettings {
    /// RabbitMQ's URL.
    pub broker: Secret,
    /// Redis's URL. For a cluster, the URLs of some of its nodes, with commas between them.
    pub redis: Secret,
    /// Whether Redis is a Redis Cluster.
    pub cluster: bool,
    /// The URLs of Redis Sentinels, with commas between them. They name the server, and `redis`
    /// then gives only its password, database and TLS.
    pub sentinels: Option<Secret>,
    /// The name under which the Sentinels watch it.
    pub sentinel_master: String,
    /// Where runs are kept: a folder, or a `file://` or `s3://` URL.
    pub store: Option<Secret>,
    /// Begins every queue's and key's name, so that fleets can share servers.
    pub namespace: String,
    /// The items that each lane works on at once.
    pub window: NonZeroU32,
    /// How many open items an aggregator remembers from one of their rounds to the next.
    pub held_items: NonZeroU32,
    /// About how much engine time the users' jobs in one message add up to. A nightly message has
    /// four times as much. With 0 each job goes singly.
    pub bundle_milliseconds: u16,
    /// How often a job is started before it is given up.
    pub attempts: NonZeroU8,
    /// How long Redis keeps a cached answer or story.
    pub cache_seconds: NonZeroU32,
    /// How long a worker may be silent before its job can go to another.
    pub lease_seconds: NonZeroU16,
    /// How often the aggregators look for lost work.
    pub sweep_seconds: NonZeroU16,
    /// How long a stopping role may go on with the work in hand.
    pub drain_seconds: u32,
    /// The broker's `consumer_timeout`, which a client cannot ask for.
    pub consumer_timeout_seconds: NonZeroU32,
    /// How long a server may be silent before its connection is replaced.
    pub timeout_seconds: NonZeroU16,
    /// How long a command waits for a server that has gone away.
    pub patience_seconds: u32,
    /// A run whose input stays unfinished for this long is cancelled.
    pub abandon_seconds: NonZeroU32,
}

impl FleetSettings {
    /// How long a server may be silent before its connection is replaced: `timeout_seconds`.
    pub fn timeout(&self) -> Duration {
        Duration::from_secs(self.timeout_seconds.get().into())
    }

    /// How long a worker may be silent before its job can go to another: `lease_seconds`.
    pub fn lease(&self) -> Duration {
        Duration::from_secs(self.lease_seconds.get().into())
    }
}

impl Default for FleetSettings {
    fn default() -> FleetSettings {
        const DAY: u32 = 86_400;
        FleetSettings {
            broker: "amqp://127.0.0.1:5672".into(),
            redis: "redis://127.0.0.1:6379".into(),
            cluster: false,
            sentinels: None,
            sentinel_master: "mymaster".to_owned(),
            store: None,
            namespace: "plytale".to_owned(),
            window: positive!(NonZeroU32, 256),
            held_items: positive!(NonZeroU32, 256),
            bundle_milliseconds: 500,
            attempts: positive!(NonZeroU8, 5),
            cache_seconds: positive!(NonZeroU32, 30 * DAY),
            lease_seconds: positive!(NonZeroU16, 15),
            sweep_seconds: positive!(NonZeroU16, 10),
            drain_seconds: 25,
            consumer_timeout_seconds: positive!(NonZeroU32, 1800),
            timeout_seconds: positive!(NonZeroU16, 20),
            patience_seconds: 120,
            abandon_seconds: positive!(NonZeroU32, DAY),
        }
    }
}

/// Where a process serves its metrics, and where it sends its traces.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct TelemetrySettings {
    /// Where a long-running role serves its metrics and probes.
    pub listen: Option<SocketAddr>,
    /// The URL of an OTLP/HTTP collector, to which traces are sent.
    pub otlp_endpoint: Option<Secret>,
}

/// Where the HTTP API listens, and what it accepts.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ApiSettings {
    /// The address and port to serve on.
    pub listen: SocketAddr,
    /// The bearer token that clients must send. It is required unless `listen` is loopback.
    pub token: Option<Secret>,
    /// The largest body that a submitted batch may have.
    pub max_body_bytes: usize,
    /// The most games or story-set entries in one batch.
    pub max_items: usize,
    /// The most connections that are open at once. A new one takes the place of the longest idle.
    pub max_connections: NonZeroUsize,
    /// The most bytes of large bodies that are held in memory at once.
    pub max_buffered_bytes: usize,
    /// How long a client may take over a request's head, or stay silent within its body.
    pub read_seconds: NonZeroU32,
    /// The URL that the end of each posted run is reported to.
    pub webhook_url: Option<Secret>,
    /// The key that those reports are signed with.
    pub webhook_secret: Option<Secret>,
}

impl Default for ApiSettings {
    fn default() -> ApiSettings {
        ApiSettings {
            listen: ([127, 0, 0, 1], 8080).into(),
            token: None,
            max_body_bytes: 8 << 20,
            max_items: 1000,
            max_connections: NonZeroUsize::new(512).expect("not zero"),
            max_buffered_bytes: 64 << 20,
            read_seconds: NonZeroU32::new(10).expect("not zero"),
            webhook_url: None,
            webhook_secret: None,
        }
    }
}
