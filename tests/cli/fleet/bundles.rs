//! Jobs that travel together, and workers of the first release, which cannot read them.

use lapin::options::BasicGetOptions;
use plytale_fleet::{Bundle, Lane};
use serde_json::{Value, json};

use super::rig::{ENGINE, RUNTIME, Rig, assert_are_one_machines_searches};
use crate::desk::{SECOND_GAME_ONLY, wait_until};

const LOST_QUEEN: &str = "1. d4 d5 2. Bg5 e6 3. Bxd8 Kxd8 *";

/// Takes the users' jobs out of their queue, as a worker does that cannot read them.
fn take_all(rig: &Rig) -> Vec<Bundle> {
    let ((_connection, channel), queue) = (rig.channel(), rig.jobs_queue(Lane::Users));
    let take = || {
        let getting = channel.basic_get(queue.as_str().into(), BasicGetOptions { no_ack: true });
        let message: Value = serde_json::from_slice(&RUNTIME.block_on(getting).ok()??.data).ok()?;
        message["job"].as_str()?.parse().ok()
    };
    std::iter::from_fn(take).collect()
}

/// Lists a worker for good, in the words of the first release.
fn list_an_older_worker(rig: &Rig) {
    let role =
        json!({"role": "worker", "id": "old", "engine": *ENGINE, "engines": 1, "lanes": ["users"]});
    rig.redis::<()>(&["ZADD", &format!("{}:v1:roles", rig.namespace), "+inf", &role.to_string()]);
}

#[test]
fn shallow_jobs_go_together_and_deep_ones_singly() {
    let rig = Rig::new();
    rig.desk.write("one.pgn", LOST_QUEEN);
    let sizes = |profile: &str| {
        rig.desk.run(&format!("submit one.pgn --profile {profile}")).exits(0);
        Vec::from_iter(take_all(&rig).iter().map(|bundle| bundle.questions().len()))
    };
    assert_eq!((sizes("standard"), sizes("production")), (vec![7], vec![1; 7]));
}

#[test]
fn a_stopped_worker_leaves_what_it_has_searched_of_a_bundle() {
    let rig = Rig::new();
    rig.submit("run");
    let mut stopped = rig.gated_worker(&[]);
    rig.wait_at_gate();
    let searched = stopped.metric("plytale_search_seconds_count");
    stopped.terminate();
    stopped.exits(0);
    assert_eq!(rig.redis::<Vec<String>>(&["KEYS", "*:answer:*"]).len() as f64, searched);

    let (worker, _aggregator) = (rig.start("worker --engines 1"), rig.start("aggregator"));
    rig.ends_well("run");
    let all = searched + worker.metric("plytale_search_seconds_count");
    assert!(searched > 0.0);
    assert_are_one_machines_searches(all);
}

#[test]
fn a_job_that_fails_takes_only_its_own_item_along() {
    let rig = Rig::new();
    rig.desk.faulty_engine(SECOND_GAME_ONLY, "exit");
    rig.submit("run");
    let once = [("PLYTALE_FLEET__ATTEMPTS", "1")];
    let _roles = [rig.start_with("worker --engine ./engine", &once), rig.start("aggregator")];
    let status = rig.wait_for_end("run");
    assert_eq!((&status["told"], &status["failed"]), (&json!(2), &json!(1)));
    assert!(status["failed_items"][0]["reason"].as_str().unwrap().contains(SECOND_GAME_ONLY));
}

#[test]
fn bundles_that_an_older_worker_gave_up_are_sent_again_as_it_can_read_them() {
    let rig = Rig::new();
    rig.submit("run");
    assert!(take_all(&rig).iter().all(|bundle| !bundle.is_plain()));
    list_an_older_worker(&rig);
    let _aggregator = rig.start("aggregator");
    let mut sent = Vec::new();
    wait_until("they are sent again", || {
        sent.extend(take_all(&rig));
        sent.len() > 20
    });
    assert!(sent.iter().all(Bundle::is_plain));
    let _worker = rig.start("worker");
    rig.ends_well("run");
}

#[test]
fn steady_stories_are_the_same_when_no_search_may_stop_early() {
    let rig = Rig::new();
    rig.desk.write("one.pgn", LOST_QUEEN);
    rig.desk.run("tell one.pgn --profile standard --out here").exits(0);
    // It counts each `stop`, which only a steady question leads to.
    rig.desk.script(r#"while IFS= read -r line; do [[ $line == stop ]] && echo >>faults; echo "$line"; done | "$stockfish""#);
    let roles = [rig.start("worker --engine ./engine"), rig.start("aggregator")];
    rig.desk.run("tell one.pgn --profile standard --fleet --out new").exits(0);
    let stops = rig.faults();
    assert!(stops > 0 && rig.desk.stories("new") == rig.desk.stories("here"));

    drop(roles);
    rig.redis::<()>(&["FLUSHALL"]);
    list_an_older_worker(&rig);
    let store = [("PLYTALE_FLEET__STORE", "another-store")];
    let _roles = [rig.start("worker --engine ./engine"), rig.start_with("aggregator", &store)];
    rig.start_with("tell one.pgn --profile standard --fleet --out old", &store).exits(0);
    assert!(rig.faults() == stops && rig.desk.stories("old") == rig.desk.stories("here"));
    assert!(rig.desk.record("old")["nodes"].as_u64() > rig.desk.record("new")["nodes"].as_u64());
}
