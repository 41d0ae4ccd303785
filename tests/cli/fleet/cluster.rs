//! A Redis Cluster of three masters, each with a replica.

use serde_json::json;

use super::{
    faults::in_mid_run,
    rig::Rig,
    servers::{Kind, Server},
};
use crate::desk::{SECOND_GAME_ONLY, many_games, wait_until};

const MASTERS: usize = 3;
const SLOTS: usize = 16384;

struct Cluster {
    masters: Vec<Server>,
    replicas: Vec<Server>,
}

fn ask(node: &Server, command: &str) -> String {
    node.ask(&Vec::from_iter(command.split(' '))).unwrap_or_default()
}

fn keys(node: &Server, pattern: &str) -> Vec<String> {
    node.ask(&["KEYS", pattern]).expect("a reply")
}

impl Cluster {
    fn for_rig(rig: &mut Rig) -> Cluster {
        let start = |number: usize| {
            let settings = "cluster-node-timeout 3000\nrepl-diskless-sync-delay 0";
            Server::start(
                Kind::ClusterNode,
                &rig.desk.path(&format!("node{number}")),
                settings,
                false,
            )
        };
        let [masters, replicas] =
            [0, MASTERS].map(|from| Vec::from_iter((from..from + MASTERS).map(start)));
        for (number, master) in masters.iter().enumerate() {
            let (from, to) = (number * SLOTS / MASTERS, (number + 1) * SLOTS / MASTERS - 1);
            assert_eq!(ask(master, &format!("CLUSTER ADDSLOTSRANGE {from} {to}")), "OK");
            ask(master, &format!("CLUSTER SET-CONFIG-EPOCH {}", number + 1));
        }
        let [port, bus, ..] = masters[0].ports;
        for node in masters.iter().chain(&replicas).skip(1) {
            assert_eq!(ask(node, &format!("CLUSTER MEET 127.0.0.1 {port} {bus}")), "OK");
        }
        for (replica, master) in replicas.iter().zip(&masters) {
            let follow = format!("CLUSTER REPLICATE {}", ask(master, "CLUSTER MYID"));
            wait_until("the replica knows its master", || ask(replica, &follow) == "OK");
        }
        wait_until("the cluster has formed", || {
            let is_formed = |node| {
                ask(node, "CLUSTER INFO").contains("cluster_state:ok")
                    && ask(node, "CLUSTER NODES").matches("slave").count() == MASTERS
            };
            masters.iter().chain(&replicas).all(is_formed)
                && replicas
                    .iter()
                    .all(|own| ask(own, "INFO replication").contains("link_status:up"))
        });
        let urls = masters.iter().map(|own| format!("redis://127.0.0.1:{}", own.ports[0]));
        rig.desk.export("PLYTALE_FLEET__REDIS", &Vec::from_iter(urls).join(","));
        rig.desk.export("PLYTALE_FLEET__CLUSTER", "true");
        Cluster { masters, replicas }
    }

    fn wait_until_only_the_cache_is_left(&self) {
        let lasting = [":answer:", ":marks", ":roles", ":engines", ":troubles"];
        wait_until("only the cache is left", || {
            let mut all = self.masters.iter().flat_map(|node| keys(node, "*"));
            all.all(|key| lasting.iter().any(|part| key.contains(part)))
        });
    }
}

#[test]
fn every_master_has_a_share_and_a_run_outlives_one_of_them() {
    let mut rig = Rig::new().impatient();
    let mut cluster = Cluster::for_rig(&mut rig);
    rig.desk.export("PLYTALE_FLEET__WINDOW", "24");
    rig.desk.write("many.pgn", many_games(60, 4));
    rig.desk.run("submit many.pgn --run many").exits(0);
    for master in &cluster.masters {
        assert_eq!(keys(master, "*:item:many:*").len(), 24 / MASTERS);
    }
    assert_eq!(rig.status("many")["items"], 60);

    let _roles = in_mid_run(&rig);
    let holder = cluster.masters.iter().position(|own| !keys(own, "*:job:*").is_empty()).unwrap();
    cluster.masters[holder].ask::<u32>(&["WAIT", "1", "0"]).unwrap();
    cluster.masters[holder].kill();
    rig.open_gate();
    cluster.masters[holder] = cluster.replicas.remove(holder);
    wait_until("the replica has taken over", || {
        ask(&cluster.masters[holder], "INFO replication").contains("role:master")
            && cluster.masters.iter().all(|own| ask(own, "CLUSTER INFO").contains("state:ok"))
    });

    rig.ends_well("run");
    rig.desk.run("fetch many --wait --out there").exits(0);
    rig.desk.run("tell many.pgn --out here").exits(0);
    assert!(rig.desk.stories("there") == rig.desk.stories("here"), "the stories differ");
    cluster.wait_until_only_the_cache_is_left();
    assert!(cluster.masters.iter().all(|master| keys(master, "*:answer:*").len() > 20));
    rig.desk.run("tell games.pgn --fleet --out warm").exits(0);
    assert_eq!(rig.desk.record("warm")["searches"], 0);
}

#[test]
fn a_run_is_cancelled_retried_found_lost_and_erased_from() {
    let mut rig = Rig::new();
    let cluster = Cluster::for_rig(&mut rig);
    rig.submit("cancelled");
    rig.desk.run("cancel cancelled").exits(0);
    assert_eq!(rig.status("cancelled")["state"], "cancelled");

    rig.submit("lost");
    ask(&cluster.masters[1], "FLUSHALL");
    assert!(rig.desk.run("status lost").exits(1).stdout.contains("lost is lost"));
    rig.submit("lost");

    rig.desk.faulty_engine(SECOND_GAME_ONLY, "exit");
    let faulty = rig.start_with("worker --engine ./engine", &[("PLYTALE_FLEET__ATTEMPTS", "1")]);
    let _aggregator = rig.start("aggregator");
    let status = rig.wait_for_end("lost");
    assert_eq!((&status["told"], &status["failed"]), (&json!(2), &json!(1)));
    drop(faulty);
    let _worker = rig.start("worker");
    rig.desk.run("retry lost").exits(0);
    rig.ends_well("lost");
    cluster.wait_until_only_the_cache_is_left();

    let stories =
        || cluster.masters.iter().map(|own| keys(own, "*:answer:told:*").len()).sum::<usize>();
    assert_eq!(stories(), 3);
    rig.desk.run("erase --player One").exits(0);
    assert_eq!(stories(), 1, "One has played in two of the games");

    rig.desk.export("PLYTALE_FLEET__CLUSTER", "false");
    rig.desk.export(
        "PLYTALE_FLEET__REDIS",
        &format!("redis://127.0.0.1:{}", cluster.masters[0].ports[0]),
    );
    rig.desk.run("submit games.pgn").exits(1).warns("set `fleet.cluster` to true");
}

#[test]
fn a_lost_run_is_cleared_only_once_nobody_has_submitted_it_for_long() {
    let mut rig = Rig::new().impatient();
    let cluster = Cluster::for_rig(&mut rig);
    let master = &cluster.masters[0];
    let shares = |run: &str| keys(master, &format!("*:run:{run}"));
    for run in ["old", "again"] {
        rig.submit(run);
        shares(run).iter().for_each(|key| _ = master.ask::<u32>(&["HSET", key, "fed", "0"]));
    }
    let count = shares("again").len();
    assert!(count > 0 && shares("old").len() == count);
    ask(&cluster.masters[1], "FLUSHALL");
    rig.submit("again");
    // A sweep that looked just before that submission would find both lost, as it now does.
    ask(&cluster.masters[1], "FLUSHALL");

    let _aggregator = rig.start("aggregator");
    wait_until("the old run is cleared", || shares("old").is_empty());
    assert_eq!(shares("again").len(), count);
}
