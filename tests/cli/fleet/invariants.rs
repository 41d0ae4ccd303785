//! Windows, lanes, engines and the sweep.

use std::{thread, time::Duration};

use lapin::BasicProperties;
use plytale_fleet::{Lane, Queue};

use super::rig::{ON_ONE_MACHINE, RUNTIME, Rig, assert_are_one_machines_searches};
use crate::desk::{many_games, wait_until};

#[test]
fn the_window_bounds_redis_and_the_queue() {
    let rig = Rig::new();
    rig.desk.write("many.pgn", many_games(70, 1));
    let narrow = [("PLYTALE_FLEET__WINDOW", "2")];
    rig.start_with("submit many.pgn --run run", &narrow).exits(0);
    assert_eq!(rig.redis::<Vec<String>>(&["KEYS", "*:item:*"]).len(), 2);
    assert_eq!(rig.queue(&rig.jobs_queue(Lane::Users)).0, 2, "a bundle for each game");

    let _roles = [
        rig.start("worker"),
        rig.start_with("aggregator", &narrow),
        rig.start_with("aggregator", &narrow),
    ];
    wait_until("the run ends", || {
        assert!(rig.redis::<Vec<String>>(&["KEYS", "*:item:*"]).len() <= 2);
        rig.redis::<Vec<String>>(&["KEYS", "*:run:*"]).is_empty()
    });
    assert_eq!(rig.status("run")["told"], 70);
}

#[test]
fn runs_that_want_the_same_positions_share_their_searches() {
    let mut rig = Rig::new();
    rig.desk.export("PLYTALE_FLEET__BUNDLE_MILLISECONDS", "0");
    ["one", "two", "three"].into_iter().for_each(|run| rig.submit(run));
    let (worker, _aggregator) = (rig.start("worker"), rig.start("aggregator"));
    ["one", "two", "three"].into_iter().for_each(|run| rig.ends_well(run));
    assert_eq!(
        Some(worker.metric("plytale_search_seconds_count")),
        ON_ONE_MACHINE.record["searches"].as_f64()
    );
}

#[test]
fn a_question_in_the_nightly_lane_is_sent_again_for_a_user() {
    let rig = Rig::new();
    rig.desk.run("submit games.pgn --run night --lane nightly").exits(0);
    let queued = rig.queue(&rig.jobs_queue(Lane::Nightly)).0;
    rig.submit("user");
    let _roles = [rig.start("worker --lane users"), rig.start("aggregator")];
    rig.ends_well("user");
    rig.ends_well("night");
    assert!(queued > 0 && rig.queue(&rig.jobs_queue(Lane::Nightly)).0 >= queued);

    let nightly = rig.start("worker --lane nightly");
    wait_until("the answered jobs are skipped", || {
        rig.queue(&rig.jobs_queue(Lane::Nightly)) == (0, 2)
    });
    assert_eq!(nightly.metric("plytale_search_seconds_count"), 0.0);
}

#[test]
fn a_small_batch_behind_a_large_nightly_backlog_finishes_first() {
    let mut rig = Rig::new();
    rig.desk.export("PLYTALE_FLEET__BUNDLE_MILLISECONDS", "0");
    rig.desk.write("many.pgn", many_games(100, 30));
    rig.desk.write("small.pgn", "1. f3 e5 2. g4 *");
    rig.desk.run("submit many.pgn --run night --lane nightly").exits(0);
    rig.desk.faulty_engine("", "sleep 0.05");
    let _roles = [rig.start("worker --engine ./engine --engines 1"), rig.start("aggregator")];
    let backlog = rig.queue(&rig.jobs_queue(Lane::Nightly)).0 as usize;
    wait_until("the night's work has begun", || rig.faults() > 3);
    rig.desk.run("tell small.pgn --out out --fleet").exits(0);
    assert!(backlog > 2000 && rig.faults() < backlog / 2, "{} of {backlog}", rig.faults());
}

#[test]
fn the_sweep_sends_a_lost_job_again_and_leaves_a_queued_one_alone() {
    let (rig, short) = (Rig::new(), [("PLYTALE_FLEET__LEASE_SECONDS", "1")]);
    rig.submit("run");
    let jobs = rig.jobs_queue(Lane::Users);
    let (queued, sweepers) =
        (rig.queue(&jobs).0, [(); 2].map(|()| rig.start_with("aggregator", &short)));
    let resent =
        || sweepers.iter().map(|role| role.metric("plytale_resent_messages_total")).sum::<f64>();
    sweepers[0].wait_for_log("a run is not moving");
    thread::sleep(Duration::from_secs(1));
    assert_eq!((rig.queue(&jobs).0, resent()), (queued, 0.0));

    let (_connection, channel) = rig.channel();
    RUNTIME.block_on(channel.queue_purge(jobs.as_str().into(), Default::default())).unwrap();
    wait_until("each is sent again, once", || {
        (rig.queue(&jobs).0, resent()) == (queued, queued.into())
    });
    let _worker = rig.start("worker");
    rig.ends_well("run");
}

#[test]
fn a_run_waits_for_its_own_engine() {
    let rig = Rig::new();
    rig.submit("old");
    rig.desk.script(r#""$stockfish" | while read -r line; do echo "${line/id name Stockfish/id name Nextfish}"; done"#);
    let (upgraded, _aggregator) = (rig.start("worker --engine ./engine"), rig.start("aggregator"));
    wait_until("it is on duty", || rig.desk.run("status").stdout.contains("Nextfish"));
    rig.desk.run("tell games.pgn --out new --fleet").exits(0);
    assert!(rig.desk.record("new")["engine"].as_str().unwrap().starts_with("Nextfish"));

    let status = rig.status("old");
    assert!(
        status["problems"]
            .to_string()
            .contains("no worker in the users lane has the run's engine, Stockfish")
    );
    assert_eq!(status["told"], 0);
    drop(upgraded);
    let _old = rig.start("worker");
    rig.ends_well("old");
    assert_are_one_machines_searches(rig.desk.record("old")["searches"].as_f64().unwrap());
}

#[test]
fn a_worker_has_a_channel_for_each_engine_and_checks_its_speed() {
    let rig = Rig::new();
    let _worker = rig.start("worker --engines 3");
    wait_until("three consume", || rig.queue(&rig.jobs_queue(Lane::Users)).1 == 3);
    let mut slow = rig.start_with(
        "worker",
        &[("PLYTALE_PROFILE", "production"), ("PLYTALE_FLEET__CONSUMER_TIMEOUT_SECONDS", "5")],
    );
    slow.exits(1);
    assert!(slow.log().contains("raise its consumer_timeout"));
}

#[test]
fn a_worker_whose_engine_is_gone_stops_and_fails_nothing() {
    let rig = Rig::new();
    rig.desk.faulty_engine(crate::desk::SECOND_GAME_ONLY, "rm engine; exit");
    rig.submit("run");
    rig.start_with("worker --engine ./engine --engines 1", &[("PLYTALE_FLEET__ATTEMPTS", "1")])
        .exits(1);
    let _roles = [rig.start("worker"), rig.start("aggregator")];
    rig.ends_well("run");
}

#[test]
fn an_unreadable_message_is_dead_lettered() {
    let rig = Rig::new();
    let _roles = [rig.start("worker"), rig.start("aggregator")];
    let (jobs, answered) =
        (rig.jobs_queue(Lane::Users), Queue::Answered(Lane::Users).name(&rig.namespace));
    wait_until("the queues are there", || rig.queue(&jobs).1 > 0 && rig.queue(&answered).1 > 0);
    let no_kings = format!(
        "v1|{}|hash 1 depth 1 nodes 10000 multipv 1|8/8/8/8/8/8/8/R7 w - - 0 1",
        *super::rig::ENGINE
    );
    let messages = [
        (&jobs, "garbage".to_owned()),
        (&jobs, format!(r#"{{"version": 1, "sent": 0, "job": "{no_kings}"}}"#)),
        (&answered, r#"{"version": 2, "sent": 0, "answered": "users/run/0"}"#.to_owned()),
        (&answered, r#"{"version": 1, "sent": 0, "answered": "users/../0"}"#.to_owned()),
    ];
    let (_connection, channel) = rig.channel();
    for (queue, text) in messages {
        let sending = channel.basic_publish(
            "".into(),
            queue.as_str().into(),
            Default::default(),
            text.as_bytes(),
            BasicProperties::default(),
        );
        RUNTIME.block_on(sending).unwrap();
    }
    wait_until("all four are dead", || rig.queue(&Queue::Dead.name(&rig.namespace)).0 == 4);
    rig.submit("run");
    rig.ends_well("run");
}
