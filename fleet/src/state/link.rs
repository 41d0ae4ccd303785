//! The connection to Redis. One that fails in any way is replaced, as the server behind its address
//! may have changed, or the way to it may be gone without a word.

use std::{sync::Arc, time::Duration};

use plytale_settings::FleetSettings;
use redis::{
    AsyncConnectionConfig, Client, ConnectionAddr, ConnectionInfo, IntoConnectionInfo, RedisError,
    RedisResult, TlsMode,
    cluster::ClusterClient,
    io::tcp::{TcpSettings, socket2::TcpKeepalive},
    sentinel::{Sentinel, SentinelNodeConnectionInfo},
};
use tokio::{sync::Mutex, time::timeout};

use super::connection::Connection;
use crate::{FleetError, Result, retry::Failure};

/// A cluster's own retries only follow a slot that has moved. Waiting is left to the caller's.
const REDIRECTIONS: u32 = 3;

pub struct Link {
    address: Address,
    timeout: Duration,
    current: Mutex<Option<Arc<Connection>>>,
}

enum Address {
    Server(ConnectionInfo),
    /// The Sentinels say where the server is, and `server` says how to log in to it.
    Watched {
        sentinels: Vec<ConnectionInfo>,
        master_name: String,
        server: ConnectionInfo,
    },
    Cluster(Box<ClusterClient>),
}

impl Link {
    pub fn new(settings: &FleetSettings) -> Result<Link> {
        let bad = |key, cause: &str| FleetError::Setting { key, cause: cause.to_owned() };
        let keepalive = TcpKeepalive::new().with_time(settings.timeout());
        let tcp = TcpSettings::default().set_keepalive(keepalive);
        let read = |key, url: &str| match url.into_connection_info() {
            Ok(info) => Ok(info.set_tcp_settings(tcp.clone())),
            Err(_) => Err(bad(key, "it is not a redis:// or rediss:// URL")),
        };
        let list = |key, urls: &str| -> Result<Vec<_>> {
            urls.split(',').map(|url| read(key, url.trim())).collect()
        };
        let redis = settings.redis.reveal();
        let address = match (&settings.sentinels, settings.cluster) {
            (None, false) => Address::Server(read("fleet.redis", redis)?),
            (Some(sentinels), false) => Address::Watched {
                server: read("fleet.redis", redis)?,
                sentinels: list("fleet.sentinels", sentinels.reveal())?,
                master_name: settings.sentinel_master.clone(),
            },
            (None, true) => {
                let nodes = ClusterClient::builder(list("fleet.redis", redis)?);
                let client = nodes.retries(REDIRECTIONS).tcp_settings(tcp.clone()).build();
                Address::Cluster(
                    client.map_err(|error| bad("fleet.redis", &error.to_string()))?.into(),
                )
            }
            (Some(_), true) => {
                return Err(bad(
                    "fleet.sentinels",
                    "a Redis Cluster has none, and fails over by itself",
                ));
            }
        };
        Ok(Link { address, timeout: settings.timeout(), current: Mutex::default() })
    }

    /// One attempt at a request.
    pub async fn ask<T, F>(&self, request: impl FnOnce(Connection) -> F) -> Result<T, Failure>
    where
        F: Future<Output = RedisResult<T>>,
    {
        let connecting = timeout(self.timeout, self.connection()).await;
        let connection = connecting.map_err(|_| Failure::silence(self.timeout))?;
        let connection = connection.map_err(|error| Failure::Passing(error.to_string()))?;
        let failure = match timeout(self.timeout, request((*connection).clone())).await {
            Ok(Ok(reply)) => return Ok(reply),
            Ok(Err(error)) if is_out_of_memory(&error) => {
                return Err(Failure::Passing(format!("it is out of memory ({error})")));
            }
            Ok(Err(error))
                if matches!(*connection, Connection::Single(_))
                    && matches!(error.code(), Some("MOVED" | "CROSSSLOT")) =>
            {
                let cause = "it is a node of a Redis Cluster: set `fleet.cluster` to true";
                return Err(Failure::Final(cause.to_owned()));
            }
            Ok(Err(error)) if is_our_fault(&error) => {
                return Err(Failure::Final(error.to_string()));
            }
            Ok(Err(error)) => Failure::Passing(error.to_string()),
            Err(_) => Failure::silence(self.timeout),
        };
        // Another request may have replaced it already.
        self.current.lock().await.take_if(|current| Arc::ptr_eq(current, &connection));
        Err(failure)
    }

    async fn connection(&self) -> RedisResult<Arc<Connection>> {
        let mut current = self.current.lock().await;
        if let Some(connection) = &*current {
            return Ok(connection.clone());
        }
        Ok(current.insert(self.address.connect().await?.into()).clone())
    }
}

impl Address {
    async fn connect(&self) -> RedisResult<Connection> {
        let client = match self {
            Address::Server(server) => Client::open(server.clone())?,
            Address::Watched { sentinels, master_name, server } => {
                let mut master = SentinelNodeConnectionInfo::default()
                    .set_redis_connection_info(server.redis_settings().clone())
                    .set_tcp_settings(server.tcp_settings().clone());
                if let ConnectionAddr::TcpTls { .. } = server.addr() {
                    master = master.set_tls_mode(TlsMode::Secure);
                }
                Sentinel::build(sentinels.clone())?
                    .async_master_for(master_name, Some(&master))
                    .await?
            }
            Address::Cluster(cluster) => {
                return cluster.get_async_connection().await.map(Connection::Cluster);
            }
        };
        let options =
            AsyncConnectionConfig::new().set_connection_timeout(None).set_response_timeout(None);
        client.get_multiplexed_async_connection_with_config(&options).await.map(Connection::Single)
    }
}

fn is_out_of_memory(error: &RedisError) -> bool {
    error.code() == Some("OOM") || error.to_string().contains("OOM command")
}

/// Anything else passes with a restart, a failover or a free place for one more client.
fn is_our_fault(error: &RedisError) -> bool {
    matches!(error.code(), Some("ERR" | "WRONGTYPE"))
        && !error.to_string().contains("max number of clients")
}
