//! The connection to Redis. One that fails in any way is replaced, as the server behind its address
//! may have changed, or the way to it may be gone without a word.

use std::{sync::Arc, time::Duration};

use plytale_settings::FleetSettings;
use redis::{
    AsyncConnectionConfig, Client, ConnectionAddr, ConnectionInfo, IntoConnectionInfo, RedisError,
    RedisResult, TlsMode,
    aio::MultiplexedConnection,
    io::tcp::socket2::TcpKeepalive,
    sentinel::{Sentinel, SentinelNodeConnectionInfo},
};
use tokio::{sync::Mutex, time::timeout};

use crate::{FleetError, Result, retry::Failure};

pub struct Link {
    server: ConnectionInfo,
    /// If there are any, they say where the server is.
    sentinels: Vec<ConnectionInfo>,
    master_name: String,
    timeout: Duration,
    current: Mutex<Option<Arc<MultiplexedConnection>>>,
}

impl Link {
    pub fn new(settings: &FleetSettings) -> Result<Link> {
        let read = |key, url: &str| {
            let cause = "it is not a redis:// or rediss:// URL".to_owned();
            let info =
                url.into_connection_info().map_err(|_| FleetError::Setting { key, cause })?;
            let keepalive = TcpKeepalive::new().with_time(settings.timeout());
            let tcp = info.tcp_settings().clone().set_keepalive(keepalive);
            Ok(info.set_tcp_settings(tcp))
        };
        let sentinels = settings.sentinels.iter().flat_map(|urls| urls.reveal().split(','));
        Ok(Link {
            server: read("fleet.redis", settings.redis.reveal())?,
            sentinels: sentinels
                .map(|url| read("fleet.sentinels", url.trim()))
                .collect::<Result<_>>()?,
            master_name: settings.sentinel_master.clone(),
            timeout: settings.timeout(),
            current: Mutex::default(),
        })
    }

    /// One attempt at a request.
    pub async fn ask<T, F>(
        &self,
        request: impl FnOnce(MultiplexedConnection) -> F,
    ) -> Result<T, Failure>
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

    async fn connection(&self) -> RedisResult<Arc<MultiplexedConnection>> {
        let mut current = self.current.lock().await;
        if let Some(connection) = &*current {
            return Ok(connection.clone());
        }
        let options =
            AsyncConnectionConfig::new().set_connection_timeout(None).set_response_timeout(None);
        let connection =
            self.client().await?.get_multiplexed_async_connection_with_config(&options).await?;
        Ok(current.insert(connection.into()).clone())
    }

    async fn client(&self) -> RedisResult<Client> {
        if self.sentinels.is_empty() {
            return Client::open(self.server.clone());
        }
        let mut master = SentinelNodeConnectionInfo::default()
            .set_redis_connection_info(self.server.redis_settings().clone())
            .set_tcp_settings(self.server.tcp_settings().clone());
        if let ConnectionAddr::TcpTls { .. } = self.server.addr() {
            master = master.set_tls_mode(TlsMode::Secure);
        }
        Sentinel::build(self.sentinels.clone())?
            .async_master_for(&self.master_name, Some(&master))
            .await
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
