//! A connection to one Redis, or to all the nodes of a cluster.

use redis::{
    Cmd, FromRedisValue, Pipeline, RedisFuture, RedisResult, Value,
    aio::{ConnectionLike, MultiplexedConnection},
    cluster_async::ClusterConnection,
    cluster_routing::{Route, RoutingInfo, SingleNodeRoutingInfo, SlotAddr},
};

#[derive(Clone)]
pub enum Connection {
    Single(MultiplexedConnection),
    Cluster(ClusterConnection),
}

impl Connection {
    /// Sends a command that names no key to the server that has `key`.
    pub async fn beside<T: FromRedisValue>(&mut self, key: &str, command: &Cmd) -> RedisResult<T> {
        let Connection::Cluster(cluster) = self else { return command.query_async(self).await };
        let node = SingleNodeRoutingInfo::SpecificNode(Route::with_key(key, SlotAddr::Master));
        let reply = cluster.route_command(command.clone(), RoutingInfo::SingleNode(node)).await?;
        Ok(T::from_redis_value(reply.extract_error()?)?)
    }
}

impl ConnectionLike for Connection {
    fn req_packed_command<'a>(&'a mut self, command: &'a Cmd) -> RedisFuture<'a, Value> {
        match self {
            Connection::Single(own) => own.req_packed_command(command),
            Connection::Cluster(own) => own.req_packed_command(command),
        }
    }

    fn req_packed_commands<'a>(
        &'a mut self,
        commands: &'a Pipeline,
        offset: usize,
        count: usize,
    ) -> RedisFuture<'a, Vec<Value>> {
        match self {
            Connection::Single(own) => own.req_packed_commands(commands, offset, count),
            Connection::Cluster(own) => own.req_packed_commands(commands, offset, count),
        }
    }

    fn get_db(&self) -> i64 {
        match self {
            Connection::Single(own) => own.get_db(),
            Connection::Cluster(own) => own.get_db(),
        }
    }
}
