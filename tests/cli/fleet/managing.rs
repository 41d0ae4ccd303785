//! Failures, `retry`, `cancel`, and slips in an operator's commands.

use plytale_fleet::{Lane, Queue};

use super::rig::Rig;
use crate::desk::{GAMES, SECOND_GAME_ONLY, many_games, wait_until};

#[test]
fn a_poison_job_fails_the_items_that_need_it_until_they_are_retried() {
    let rig = Rig::new();
    rig.desk.faulty_engine(SECOND_GAME_ONLY, "[ -e cured ] || exit");
    rig.submit("one");
    rig.submit("two");
    let _roles = [
        rig.start_with("worker --engine ./engine", &[("PLYTALE_FLEET__ATTEMPTS", "2")]),
        rig.start("aggregator"),
    ];
    for run in ["one", "two"] {
        let status = rig.wait_for_end(run);
        assert_eq!([&status["told"], &status["failed"]], [2, 1]);
        rig.desk
            .run(&format!("fetch {run} --out out"))
            .exits(3)
            .warns("failed games.pgn:6")
            .warns("it quit");
    }
    assert_eq!(rig.faults(), 4, "two workers' attempts, on two processes each");
    wait_until("it is dead-lettered", || rig.queue(&Queue::Dead.name(&rig.namespace)).0 == 1);

    rig.desk.write("cured", "");
    assert!(rig.desk.run("retry one").exits(0).stdout.contains("Trying 1 item"));
    rig.ends_well("one");
    assert!(rig.desk.run("retry one").exits(0).stdout.contains("no failed items"));
}

#[test]
fn a_job_that_takes_its_workers_down_is_given_up() {
    let (rig, once) = (Rig::new(), [("PLYTALE_FLEET__ATTEMPTS", "1")]);
    rig.submit("run");
    let (worker, _aggregator) = (rig.gated_worker(&once), rig.start("aggregator"));
    rig.wait_at_gate();
    drop(worker);
    let _next = rig.gated_worker(&once);
    assert!(
        rig.wait_for_end("run")["failed_items"][0]["reason"]
            .to_string()
            .contains("none finished it")
    );
}

#[test]
fn cancelling_a_run_does_not_strand_another_that_shares_its_positions() {
    let rig = Rig::new();
    rig.desk.write("more.pgn", GAMES.to_owned() + &many_games(5, 10));
    rig.desk.run("submit more.pgn --run first").exits(0);
    rig.submit("second");
    let (worker, _aggregator) = (rig.gated_worker(&[]), rig.start("aggregator"));
    rig.wait_at_gate();
    rig.desk.run("retry first").exits(1).warns("is still going");
    rig.desk.run("fetch first --out out").exits(1).warns("add --wait");
    assert!(rig.desk.run("cancel first").exits(0).stdout.contains("first is cancelled"));
    rig.open_gate();
    rig.ends_well("second");

    assert_eq!(rig.queue(&rig.jobs_queue(Lane::Users)).0, 0);
    assert!(
        worker.metric("plytale_jobs_total{lane=\"users\",outcome=\"skipped\"") >= 40.0,
        "nobody waited for them"
    );
    assert_eq!(rig.redis::<Vec<String>>(&["KEYS", "*:first*"]), [""; 0]);
    rig.desk.run("fetch first --out out").exits(1);
    rig.desk.run("submit more.pgn --run first").exits(1).warns("was cancelled");
}

#[test]
fn an_id_stands_for_one_input_and_one_set_of_settings() {
    let rig = Rig::new();
    rig.submit("run");
    let queued = rig.queue(&rig.jobs_queue(Lane::Users));
    rig.submit("run");
    assert_eq!(rig.queue(&rig.jobs_queue(Lane::Users)), queued);
    rig.desk.write("other.pgn", "1. e4 *");
    for (arguments, status, said) in [
        ("submit other.pgn --run run", 1, "with other input"),
        ("submit games.pgn other.pgn --run run", 1, "with other input"),
        ("submit games.pgn --run run --profile quick", 1, "with other settings"),
        ("submit games.pgn --run ../x", 2, "a name has"),
        ("status nothing", 1, "there is no run nothing"),
    ] {
        rig.desk.run(arguments).exits(status).warns(said);
    }
    assert_eq!(rig.status("run")["items"], 3);
    assert!(rig.desk.run("status").stdout.contains("Problem: no aggregator is running"));
}

#[test]
fn a_run_whose_producer_never_returns_is_cleared() {
    let rig = Rig::new();
    let mut producer = rig.start("submit - --run run");
    std::io::Write::write_all(producer.child.stdin.as_mut().unwrap(), many_games(65, 1).as_bytes())
        .unwrap();
    wait_until("it has begun", || rig.desk.run("status run").stdout.contains("of 64 items"));
    drop(producer);
    let _aggregator = rig.start_with("aggregator", &[("PLYTALE_FLEET__ABANDON_SECONDS", "1")]);
    assert_eq!(rig.wait_for_end("run")["state"], "cancelled");
}
