//! Whatever dies in mid-run, the stories are those of one machine.

use std::{io::Write, thread, time::Duration};

use futures_util::StreamExt;
use lapin::{
    BasicProperties,
    options::{BasicConsumeOptions, QueueDeclareOptions},
};
use plytale_fleet::Lane;
use rustix::process::{Pid, Signal, kill_process};

use super::{
    rig::{ON_ONE_MACHINE, RUNTIME, Rig, assert_are_one_machines_searches},
    servers::SHARED_BROKER,
};
use crate::{
    desk::{Desk, many_games, wait_until},
    role::Role,
};

/// A run with one search in hand, and some of its other work done.
pub fn in_mid_run(rig: &Rig) -> (Role, Role) {
    let roles = (rig.gated_worker(&[]), rig.start("aggregator"));
    rig.submit("run");
    rig.wait_at_gate();
    roles
}

#[test]
fn tell_writes_the_same_bytes_and_redis_keeps_nothing_of_the_run() {
    let rig = Rig::new();
    let _roles = [rig.start("worker"), rig.start("aggregator")];
    assert!(
        rig.desk.run("tell games.pgn --out out --fleet").exits(0).stdout.contains("Told 3 stories")
    );
    assert_eq!(rig.desk.stories("out"), ON_ONE_MACHINE.stories);
    assert_are_one_machines_searches(rig.desk.record("out")["searches"].as_f64().unwrap());
    wait_until("only the cache is left", || {
        let lasting = [":answer:", ":marks", ":roles", ":engines"];
        rig.redis::<Vec<String>>(&["KEYS", "*"])
            .iter()
            .all(|key| lasting.iter().any(|part| key.contains(part)))
    });

    rig.desk.run("tell games.pgn --out warm --fleet").exits(0);
    assert_eq!(rig.desk.stories("warm"), ON_ONE_MACHINE.stories);
    assert_eq!(rig.desk.record("warm")["searches"], 0);
}

#[test]
fn a_worker_is_killed() {
    let rig = Rig::new();
    let (worker, _aggregator) = in_mid_run(&rig);
    drop(worker);
    let _another = rig.start("worker");
    rig.ends_well("run");
}

#[test]
fn an_engine_is_killed() {
    let rig = Rig::new();
    let (worker, _aggregator) = in_mid_run(&rig);
    let group = rig.desk.read("engines").trim().parse().unwrap();
    rustix::process::kill_process_group(Pid::from_raw(group).unwrap(), Signal::KILL).unwrap();
    rig.open_gate();
    rig.ends_well("run");
    assert_eq!(worker.metric("plytale_engine_restarts_total"), 1.0);
}

#[test]
fn the_aggregator_is_killed_with_items_in_hand() {
    let rig = Rig::new();
    let (worker, aggregator) = in_mid_run(&rig);
    kill_process(Pid::from_child(&aggregator.child), Signal::STOP).unwrap();
    rig.open_gate();
    // Not all of the jobs: it may have been stopped between noting some and sending them.
    wait_until("the jobs that were sent are done", || {
        let waiting = rig.queue(&rig.jobs_queue(Lane::Users)).0;
        waiting == 0 && worker.metric("plytale_nodes_total") > 0.0
    });
    drop(aggregator);
    let _another = rig.start("aggregator");
    rig.ends_well("run");
}

#[test]
fn the_producer_is_killed_and_run_again() {
    let rig = Rig::new();
    let games = many_games(70, 1);
    rig.desk.write("many.pgn", &games);
    let _roles = [rig.start("worker"), rig.start("aggregator")];
    let mut producer = rig.start("submit - --run run");
    producer.child.stdin.as_mut().unwrap().write_all(games.as_bytes()).unwrap();
    wait_until("a part is told", || {
        rig.desk.run("status run").stdout.contains("taking its input: 64 of 64")
    });
    drop(producer);

    for _ in 0..2 {
        rig.desk.run("submit many.pgn --run run").exits(0);
        assert_eq!(rig.wait_for_end("run")["told"], 70);
    }
    rig.desk.run("fetch run --out fleet").exits(0);
    rig.desk.run("tell many.pgn --out here").exits(0);
    assert_eq!(rig.desk.stories("fleet"), rig.desk.stories("here"));
}

#[test]
fn rabbitmq_restarts() {
    let mut rig = Rig::with_own_broker(Desk::new(), "", "").impatient();
    let (worker, _aggregator) = in_mid_run(&rig);
    rig.broker.as_mut().unwrap().kill();
    wait_until("the worker is not ready", || worker.get("/readyz").0 == 503);
    assert_eq!(worker.get("/healthz").0, 200);
    rig.open_gate();
    rig.broker.as_mut().unwrap().resume();
    rig.ends_well("run");
    assert_eq!(worker.get("/readyz").0, 200);
}

#[test]
fn redis_restarts_without_its_last_writes() {
    let mut rig = Rig::new();
    let _roles = in_mid_run(&rig);
    let mut waiting = rig.start("fetch run --wait --out waited");
    let log = rig.desk.path("redis/appendonlydir/appendonly.aof.1.incr.aof");
    let earlier = std::fs::metadata(&log).unwrap().len();
    // Further jobs are acked, and then Redis forgets their answers.
    let other = rig.start("worker");
    wait_until("two games are told", || rig.status("run")["told"] == 2);
    drop(other);
    rig.redis.kill();
    std::fs::OpenOptions::new().write(true).open(log).unwrap().set_len(earlier).unwrap();
    rig.redis.resume();
    rig.open_gate();
    waiting.exits(0);
    rig.ends_well("run");
}

#[test]
fn the_cache_forgets_everything_throughout() {
    let rig = Rig::new();
    let _roles = [
        rig.start_with("worker", &[("PLYTALE_FLEET__CACHE_SECONDS", "1")]),
        rig.start("aggregator"),
    ];
    let forget =
        "for _, key in ipairs(redis.call('KEYS', '*:answer:*')) do redis.call('DEL', key) end";
    thread::scope(|scope| {
        let run = scope.spawn(|| {
            rig.submit("run");
            rig.ends_well("run");
        });
        while !run.is_finished() {
            rig.redis::<()>(&["EVAL", forget, "0"]);
            thread::sleep(Duration::from_millis(20));
        }
    });
}

#[test]
fn every_message_is_delivered_twice_to_two_aggregators() {
    // The broker's own tracing shows each message, and the test publishes it once more.
    let mut rig = Rig::new();
    let api = format!("http://127.0.0.1:{}/api/vhosts/{}", SHARED_BROKER.ports[1], rig.namespace);
    let client = reqwest::blocking::Client::builder().no_proxy().build().unwrap();
    let put =
        || client.put(&api).basic_auth("guest", Some("guest")).body(r#"{"tracing": true}"#).send();
    wait_until("the virtual host is made", || put().is_ok_and(|reply| reply.status().is_success()));
    rig.broker_url = format!("{}/{}", rig.broker_url, rig.namespace);
    let (_connection, channel) = rig.channel();
    let mut traces = RUNTIME.block_on(async {
        let own = channel
            .queue_declare("".into(), QueueDeclareOptions::exclusive(), Default::default())
            .await
            .unwrap();
        let (queue, no_ack) =
            (own.name().clone(), BasicConsumeOptions { no_ack: true, ..Default::default() });
        channel
            .queue_bind(
                queue.clone(),
                "amq.rabbitmq.trace".into(),
                "publish.#".into(),
                Default::default(),
                Default::default(),
            )
            .await
            .unwrap();
        channel.basic_consume(queue, "".into(), no_ack, Default::default()).await.unwrap()
    });
    RUNTIME.spawn(async move {
        while let Some(Ok(trace)) = traces.next().await {
            let headers = trace.properties.headers().as_ref().unwrap().inner();
            let queue = headers["routing_keys"].as_array().unwrap().as_slice()[0]
                .as_long_string()
                .unwrap()
                .to_string();
            if !trace.data.ends_with(b" ") {
                let copy = [&trace.data[..], b" "].concat();
                let _ = channel
                    .basic_publish(
                        "".into(),
                        queue.into(),
                        Default::default(),
                        &copy,
                        BasicProperties::default(),
                    )
                    .await;
            }
        }
    });

    let vhost = [("PLYTALE_FLEET__BROKER", rig.broker_url.as_str())];
    let [worker, _one, _two] =
        ["worker", "aggregator", "aggregator"].map(|role| rig.start_with(role, &vhost));
    rig.start_with("submit games.pgn --run run", &vhost).exits(0);
    rig.ends_well("run");
    let jobs = |outcome| {
        worker.metric(&format!("plytale_jobs_total{{lane=\"users\",outcome=\"{outcome}\""))
    };
    assert_are_one_machines_searches(jobs("searched"));
    wait_until("each copy is skipped", || jobs("skipped") >= jobs("searched"));
}

#[test]
fn a_run_that_redis_has_lost_is_said_to_be_lost() {
    let rig = Rig::new();
    let _roles = (rig.gated_worker(&[]), rig.start("aggregator"));
    let mut waiting = rig.start("tell games.pgn --out out --fleet --run run");
    rig.wait_at_gate();
    waiting.wait_for_log("has 3 items");
    rig.redis::<()>(&["FLUSHALL"]);
    waiting.exits(1);
    assert!(waiting.log().contains("Redis has lost the run run"));
    assert!(rig.desk.run("status run").exits(1).stdout.contains("run is lost"));

    rig.open_gate();
    rig.submit("run");
    rig.ends_well("run");
}

#[test]
fn a_job_outlasts_the_heartbeat_and_the_consumer_timeout() {
    let desk = Desk::new();
    std::fs::create_dir(desk.path("rabbitmq")).unwrap();
    desk.write("rabbitmq/advanced.config", "[{rabbit, [{channel_tick_interval, 250}]}].");
    let rig = Rig::with_own_broker(desk, "", "consumer_timeout = 3000\nheartbeat = 2");
    let (_holder, _aggregator) = in_mid_run(&rig);
    let other = rig.gated_worker(&[]);
    wait_until("the job has come back and been passed over", || {
        other.metric("plytale_jobs_total{lane=\"users\",outcome=\"skipped\"") > 0.0
    });
    rig.open_gate();
    rig.ends_well("run");
    assert_eq!(rig.faults(), 1, "it was searched once");
    assert_eq!(rig.queue(&rig.jobs_queue(Lane::Users)).0, 0);
}

#[test]
fn sigterm_finishes_the_job_in_hand_or_hands_it_back_at_no_cost() {
    let rig = Rig::new();
    let _aggregator = rig.start("aggregator");
    rig.submit("run");
    // With one attempt allowed, a stop that counted as one would fail the job.
    let mut hasty = rig.gated_worker(&[("PLYTALE_FLEET__DRAIN_SECONDS", "1")]);
    rig.wait_at_gate();
    hasty.terminate();
    hasty.exits(0);
    assert_eq!(rig.desk.live_engines(), 0);

    let mut patient = rig
        .gated_worker(&[("PLYTALE_FLEET__DRAIN_SECONDS", "600"), ("PLYTALE_FLEET__ATTEMPTS", "1")]);
    wait_until("the job is taken again", || rig.faults() == 2);
    patient.terminate();
    patient.wait_for_log("draining");
    assert_eq!(patient.get("/readyz").0, 503);
    rig.open_gate();
    patient.exits(0);

    let _last = rig.gated_worker(&[]);
    rig.ends_well("run");
    assert_eq!(rig.faults(), 2);
}
