//! A run that stands still says why, and goes on by itself when the cause is gone.

use std::{
    io::{self, BufRead, BufReader, Write},
    thread,
};

use rustix::process::Signal;

use super::{bucket::Bucket, faults::in_mid_run, rig::Rig};
use crate::desk::{Desk, wait_until};

#[test]
fn redis_is_out_of_memory() {
    let rig = Rig::new();
    let _roles = in_mid_run(&rig);
    rig.redis::<()>(&["CONFIG", "SET", "maxmemory", "1"]);
    rig.open_gate();
    rig.wait_for_problem("run", "it is out of memory");
    rig.redis::<()>(&["CONFIG", "SET", "maxmemory", "0"]);
    rig.ends_well("run");
}

#[test]
fn the_store_is_full() {
    let mut rig = Rig::new();
    let bucket = Bucket::for_desk(&mut rig.desk);
    let _roles = in_mid_run(&rig);
    bucket.set_full(true);
    rig.open_gate();
    rig.wait_for_problem("run", "507 Insufficient Storage");
    bucket.set_full(false);
    rig.ends_well("run");
}

#[test]
fn the_queues_have_no_leader_after_a_crash() {
    let mut rig = Rig::with_own_broker(Desk::new(), "", "").impatient();
    let (_worker, aggregator) = in_mid_run(&rig);
    let broker = rig.broker.as_mut().unwrap();
    broker.kill();
    broker.forget_queue_names();
    broker.resume();
    rig.open_gate();
    rig.wait_for_problem("run", "has no leader");
    rig.ends_well("run");
    assert!(aggregator.log().contains("replacing a queue that has no leader"));
}

#[test]
fn the_broker_is_short_of_disk() {
    let rig =
        Rig::with_own_broker(Desk::new(), "", "disk_free_limit.absolute = 1000000GB").impatient();
    let (_worker, aggregator) = (rig.start("worker"), rig.start("aggregator"));
    let _producer = rig.start("submit games.pgn --run run");
    wait_until("the run has begun", || rig.desk.run("status run").status == Some(0));
    rig.wait_for_problem("run", "short of memory or disk");
    assert_eq!(aggregator.get("/healthz").0, 200);
}

#[test]
fn a_run_that_only_waits_says_for_what() {
    let mut rig = Rig::new();
    rig.desk.export("PLYTALE_FLEET__LEASE_SECONDS", "2");
    let (worker, _aggregator) = in_mid_run(&rig);
    rig.wait_for_problem("run", "a long search");
    rig.desk.write("other.pgn", "1. h4 h5 *");
    rig.desk.run("submit other.pgn --run other").exits(0);
    rig.wait_for_problem("other", "no worker has taken its jobs");
    worker.signal(Signal::STOP);
    rig.wait_for_problem("run", "no worker in the users lane");
}

#[test]
fn liveness_fails_for_a_stuck_loop_and_not_for_an_outage() {
    let mut rig = Rig::new();
    rig.desk.export("PLYTALE_FLEET__TIMEOUT_SECONDS", "1");
    let healthy = rig.start("aggregator");
    // The other one's log goes to a pipe that is full, so its next warning blocks its loops.
    let (reader, mut writer) = io::pipe().unwrap();
    let mut command = rig.desk.command("aggregator");
    let mut blocked = command.stderr(writer.try_clone().unwrap()).spawn().unwrap();
    let mut lines = BufReader::new(reader).lines();
    let address = lines.find_map(|line| {
        Some(
            serde_json::from_str::<serde_json::Value>(&line.ok()?).ok()?["address"]
                .as_str()?
                .to_owned(),
        )
    });
    lines.find(|line| line.as_ref().is_ok_and(|line| line.contains("has started")));
    thread::spawn(move || while writer.write_all(&[b'\n'; 512]).is_ok() {});
    rig.redis.kill();

    let client = reqwest::blocking::Client::builder().no_proxy().build().unwrap();
    let probe = || client.get(format!("http://{}/healthz", address.as_ref().unwrap())).send();
    wait_until("it is found stuck", || probe().is_ok_and(|reply| reply.status() == 503));
    blocked.kill().unwrap();
    blocked.wait().unwrap();
    assert_eq!((healthy.get("/healthz").0, healthy.get("/readyz").0), (200, 503));
}
