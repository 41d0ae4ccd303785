//! A connection that has become useless is replaced, and the run ends with no restart.

use axum::http::StatusCode;

use super::{
    bucket::Bucket,
    proxy::{Harm, Proxy},
    rig::Rig,
    servers::{Kind, Server},
};
use crate::{
    desk::{Desk, Ran, wait_until},
    role::Role,
};

/// A run with one search in hand, whose roles have a setting of their own.
fn in_mid_run(rig: &Rig, name: &str, value: &str) -> [Role; 2] {
    let roles =
        [rig.gated_worker(&[(name, value)]), rig.start_with("aggregator", &[(name, value)])];
    rig.submit("run");
    rig.wait_at_gate();
    roles
}

fn survives_a_black_hole(rig: &Rig, target: u16, name: &str, scheme: &str) {
    let proxy = Proxy::to(target);
    let _roles = in_mid_run(rig, name, &format!("{scheme}://127.0.0.1:{}", proxy.port));
    wait_until("a connection is open", || proxy.harm(Harm::BlackHole, || true) > 0);
    rig.open_gate();
    rig.ends_well("run");
}

#[test]
fn redis_goes_silent() {
    let rig = Rig::new().impatient();
    survives_a_black_hole(&rig, rig.redis.ports[0], "PLYTALE_FLEET__REDIS", "redis");
}

#[test]
fn the_broker_goes_silent() {
    // With the broker's own heartbeat of an hour, only ours can find it out.
    let rig = Rig::with_own_broker(Desk::new(), "", "heartbeat = 3600").impatient();
    survives_a_black_hole(&rig, rig.broker_port(), "PLYTALE_FLEET__BROKER", "amqp");
}

#[test]
fn the_store_goes_silent() {
    let mut rig = Rig::new().impatient();
    let bucket = Bucket::for_desk(&mut rig.desk);
    let proxy = Proxy::to(bucket.port);
    let endpoint = format!("http://127.0.0.1:{}", proxy.port);
    let (_worker, aggregator) =
        (rig.start("worker"), rig.start_with("aggregator", &[("AWS_ENDPOINT", &endpoint)]));
    proxy.harm(Harm::Stall(crate::desk::PATIENCE), || true);
    rig.submit("run");
    rig.wait_for_problem("run", "an aggregator cannot use the store");
    assert_eq!(aggregator.get("/healthz").0, 200);
    proxy.harm(Harm::BlackHole, || true);
    proxy.harm(Harm::Stall(Default::default()), || true);
    rig.ends_well("run");
}

/// A copy of the rig's Redis that follows it.
fn replica(rig: &Rig) -> Server {
    let settings = format!("replicaof 127.0.0.1 {}", rig.redis.ports[0]);
    let replica = Server::start(Kind::Redis, &rig.desk.path("replica"), &settings, false);
    wait_until("the replica follows", || {
        replica
            .ask::<String>(&["INFO", "replication"])
            .is_ok_and(|info| info.contains("master_link_status:up"))
    });
    replica
}

const AT_ONCE: &str = "repl-diskless-sync-delay 0";

#[test]
fn redis_becomes_a_replica_and_its_address_moves() {
    let mut rig = Rig::on(Desk::new(), AT_ONCE, None);
    let (replica, proxy) = (replica(&rig), Proxy::to(rig.redis.ports[0]));
    let address = format!("redis://127.0.0.1:{}", proxy.port);
    rig.desk.export("PLYTALE_FLEET__REDIS", &address);
    let _roles = in_mid_run(&rig, "PLYTALE_FLEET__REDIS", &address);
    // This leaves the clients connected, to a server that answers READONLY.
    rig.redis::<()>(&["FAILOVER"]);
    wait_until("the roles are swapped", || {
        replica
            .ask::<String>(&["INFO", "replication"])
            .is_ok_and(|info| info.contains("role:master"))
    });
    proxy.redirect(replica.ports[0]);
    rig.open_gate();
    rig.ends_well("run");
}

#[test]
fn a_sentinel_names_the_new_redis() {
    let mut rig = Rig::on(Desk::new(), AT_ONCE, None).impatient();
    let _replica = replica(&rig);
    let watching = format!(
        "sentinel monitor chess 127.0.0.1 {} 1\nsentinel down-after-milliseconds chess 2000\nsentinel failover-timeout chess 5000",
        rig.redis.ports[0]
    );
    let sentinel = Server::start(Kind::Sentinel, &rig.desk.path("sentinel"), &watching, false);
    wait_until("the sentinel knows the replica", || {
        rig.desk.read("sentinel/output.log").contains("+slave")
    });
    // Nothing listens at the first.
    let urls = [super::servers::free_port(), sentinel.ports[0]]
        .map(|port| format!("redis://127.0.0.1:{port}"));
    rig.desk.export("PLYTALE_FLEET__SENTINELS", &urls.join(","));
    let _roles = {
        rig.desk.export("PLYTALE_FLEET__SENTINEL_MASTER", "chess");
        super::faults::in_mid_run(&rig)
    };
    rig.redis::<u32>(&["WAIT", "1", "0"]);
    rig.redis.kill();
    wait_until("the sentinel has failed over", || {
        rig.desk.read("sentinel/output.log").contains("+switch-master")
    });
    rig.open_gate();
    rig.ends_well("run");
}

#[test]
fn a_password_is_refused_at_first() {
    let rig = Rig::new();
    let address = format!("redis://worker:secret@127.0.0.1:{}", rig.redis.ports[0]);
    let worker = rig.start_with("worker", &[("PLYTALE_FLEET__REDIS", &address)]);
    worker.wait_for_log("cannot use Redis");
    rig.redis::<()>(&["ACL", "SETUSER", "worker", "on", ">secret", "~*", "+@all"]);
    let _aggregator = rig.start("aggregator");
    rig.submit("run");
    rig.ends_well("run");
}

#[test]
fn a_write_that_s3_refuses_as_a_conflict_has_not_happened() {
    let mut desk = Desk::new();
    let bucket = Bucket::for_desk(&mut desk);
    desk.run("tell games.pgn --out out").exits(0);
    for run in ["first", "second"] {
        desk.run(&format!("regenerate out --run {run} --publish")).exits(0);
    }
    let latest = || desk.run("status latest --json").json()["run"].clone();

    bucket.refuse_writes(StatusCode::CONFLICT, usize::MAX);
    let mut hasty = desk.command("publish --rollback");
    Ran::of(hasty.env("PLYTALE_FLEET__PATIENCE_SECONDS", "0")).exits(1).warns("has nothing there");
    assert_eq!(latest(), "second");

    bucket.refuse_writes(StatusCode::CONFLICT, 2);
    desk.run("publish --rollback").exits(0);
    assert_eq!(latest(), "first");
}
