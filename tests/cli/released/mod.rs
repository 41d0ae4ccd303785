//! What a released binary stored still opens whole. `make.sh` made the archive with that binary.

use std::{fs, io::Write, net::TcpStream, process::Command};

use plytale_aggregator::{diagnosis, puzzles};
use plytale_story::format::Story;
use serde_json::{Value, json};

use crate::{
    api::Site,
    desk::{Desk, Ran, wait_until},
    fleet::{rig::Rig, servers::SHARED_BROKER},
    traces::{in_files, in_redis},
};

const HERE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/cli/released");

/// The archive fixes their names, and the broker is shared.
static OLD_QUEUES: std::sync::Mutex<()> = std::sync::Mutex::new(());

fn unpack(desk: &mut Desk) {
    let mut tar = Command::new("tar");
    tar.args(["--no-same-owner", "-xzf", &format!("{HERE}/4944c8c.tar.gz")])
        .current_dir(desk.path(""));
    Ran::of(&mut tar).exits(0);
    let stockfish = plytale_engine::discover(None).expect("a Stockfish");
    desk.export("STOCKFISH", &stockfish.to_string_lossy());
    desk.export("PLYTALE_ENGINE", &format!("{HERE}/engine.sh"));
}

fn released() -> Desk {
    let mut desk = Desk::new();
    unpack(&mut desk);
    desk
}

/// Every value of the stored JSON is in what was read from it, which may have more.
#[track_caller]
fn is_whole(stored: &str, read: impl serde::Serialize) {
    fn is_within(old: &Value, new: &Value) -> bool {
        match (old, new) {
            (Value::Object(old), _) => old.iter().all(|(name, value)| is_within(value, &new[name])),
            (Value::Array(old), Value::Array(new)) => {
                old.len() == new.len() && old.iter().zip(new).all(|(old, new)| is_within(old, new))
            }
            _ => old == new,
        }
    }
    let json = |text: &str| serde_json::from_str::<Value>(text).expect("JSON");
    let read = serde_json::to_string(&read).expect("JSON");
    assert!(is_within(&json(stored), &json(&read)), "{stored}\nwas read as\n{read}");
}

#[test]
fn a_run_and_its_cache() {
    let desk = released();
    for line in desk.stories("run").lines() {
        is_whole(line, serde_json::from_str::<Story>(line).unwrap());
    }
    for command in ["report run", "export run", "stats run", "puzzles mine run --out again"] {
        desk.run(command).exits(0);
    }
    let pgn = desk.read("run/stories.pgn").replace('\n', " ");
    assert!(pgn.contains("e6 was a mistake."), "the old words are kept: {pgn}");

    desk.run("regenerate run --out new").exits(0);
    let (record, diff) = (desk.record("new"), desk.run("diff run new --json").json());
    assert_eq!(record["stages"]["confirm"], Value::Null, "the cache has the moves' judgements");
    assert_eq!([&diff["old_moments"], &diff["new_moments"]], [&record["moments"]; 2]);
}

#[test]
fn a_store_with_re_checks_and_publications() {
    let desk = released();
    desk.run("fetch latest --out old").exits(0);
    desk.run("regenerate --out new").exits(0);
    let rulings = |run| {
        let of_moment = |(_, moment): (Value, Value)| {
            let findings = moment["recheck"]["findings"].as_array().cloned().unwrap_or_default();
            let lasting = findings
                .into_iter()
                .filter(|own| own["claim"] == "sum" || own["claim"] == "closing");
            lasting
                .map(|own| format!("{} {} {}", moment["move"], own["claim"], own["verdict"]))
                .collect::<Vec<_>>()
        };
        desk.moments(run).into_iter().flat_map(of_moment).collect::<Vec<_>>()
    };
    assert!(rulings("old").len() >= 8);
    assert_eq!(rulings("new"), rulings("old"), "new words refute no old closing");

    desk.run("publish --rollback").exits(0);
    assert_eq!(desk.run("status latest --json").json()["run"], "first");
}

#[test]
fn a_store_is_served_regenerated_erased_from_and_pruned() {
    let desk = released();
    // Its games are told to nobody, so one is given a user, as `--player` would have done.
    let key = "c90a3f7536318d8d091b710694e7351c";
    for file in [
        format!("catalogue/{key}"),
        format!("runs/first/stories/{key}"),
        format!("runs/checked/stories/{key}"),
    ] {
        let file = format!("store/{file}.json");
        desk.write(&file, desk.read(&file).replacen(r#""user":null"#, r#""user":"white""#, 1));
    }
    desk.run("fetch latest --out old").exits(0);
    let old: Vec<Value> =
        desk.stories("old").lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    let site = Site::start(&desk, "serve");
    let served = |story: &Value| {
        site.get(&format!("/v1/runs/checked/stories/{}", story["id"].as_str().unwrap()))
    };
    assert!(old.iter().all(|story| served(story).1 == *story));
    let rows = site.stories_of("One");
    assert_eq!((rows.len(), &rows[0]["state"]), (1, &json!("told")));
    desk.run("regenerate --publish --run new").exits(0);

    let (name, place) = (r#""One""#, desk.path(""));
    assert!(in_files(&place, name).contains(&desk.path("cache.sqlite").display().to_string()));
    // The store has a live run of a fleet, whose Redis is not here.
    fs::remove_dir_all(desk.path("store/runs/live")).unwrap();
    let said = desk.run("erase --player one").exits(0).stdout;
    assert!(said.contains("Erased 1 story") && in_files(&place, name).is_empty(), "{said}");
    let (own, other): (Vec<_>, Vec<_>) = old.iter().partition(|story| story["user"] == "white");
    assert_eq!(served(own[0]).0, 404);
    is_whole(&other[0].to_string().replace(name, r#""?""#), served(other[0]).1);

    assert_eq!(desk.run("prune --keep 2 --json").json()["runs"], json!(["first"]));
    desk.run("publish --rollback").exits(0);
    desk.run("fetch latest --out left").exits(0);
    is_whole(&other[0].to_string().replace(name, r#""?""#), served(other[0]).1);
}

#[test]
fn a_diagnosis_puzzles_and_an_evolution() {
    let desk = released();
    is_whole(
        &desk.read("diagnosis/diagnosis.json"),
        diagnosis::read(&desk.path("diagnosis")).unwrap(),
    );
    desk.run("diagnose games.pgn --player One --out diagnosis").exits(0);

    let (stored, read) = (
        desk.read("puzzles/puzzles.jsonl"),
        puzzles::read(&desk.path("puzzles")).unwrap().unwrap(),
    );
    assert!(!read.is_empty() && read.len() == stored.lines().count());
    stored.lines().zip(read).for_each(|(line, puzzle)| is_whole(line, puzzle));

    is_whole(
        &desk.read("evolution/evolution.json"),
        puzzles::read_evolution(&desk.path("evolution")).unwrap(),
    );
    desk.run("puzzles evolve --out evolution --generations 3").exits(0);
}

#[test]
fn a_live_fleet_run_is_erased_from() {
    let _alone = OLD_QUEUES.lock();
    let (rig, name) = (with_a_live_run(), r#""One""#);
    assert!(!in_redis(&rig, name).is_empty());
    rig.desk.run("erase --player One").exits(0);
    let _roles = [rig.start("worker"), rig.start("aggregator")];
    rig.desk.run("fetch live --wait --out live").exits(0);
    assert_eq!(rig.desk.stories("live").lines().count(), 2);
    assert_eq!((in_redis(&rig, name), in_files(&rig.desk.path(""), name)), (vec![], vec![]));
}

fn with_a_live_run() -> Rig {
    let mut rig = Rig::new();
    unpack(&mut rig.desk);
    rig.desk.export("PLYTALE_FLEET__REDIS", &format!("redis://127.0.0.1:{}", rig.redis.ports[0]));
    rig.desk.export("PLYTALE_FLEET__BROKER", &rig.broker_url);
    // Redis's log is a list of commands.
    let mut redis = TcpStream::connect(("127.0.0.1", rig.redis.ports[0])).expect("a connection");
    redis
        .write_all(
            &[fs::read(rig.desk.path("redis.aof")).expect("a file"), b"SET loaded 1\r\n".into()]
                .concat(),
        )
        .expect("a connection");
    wait_until("Redis has the old state", || rig.redis::<bool>(&["EXISTS", "loaded"]));
    restore_queues(&rig.desk);
    let status = rig.status("live");
    assert_eq!((&status["state"], &status["told"]), (&json!("running"), &json!(1)));
    rig
}

#[test]
fn a_live_fleet_run_is_finished() {
    let _alone = OLD_QUEUES.lock();
    let rig = with_a_live_run();
    let _roles = [rig.start("worker"), rig.start("aggregator")];
    rig.desk.run("fetch live --wait --out live").exits(0);
    let (stories, earlier) = (rig.desk.stories("live"), rig.desk.stories("run"));
    assert_eq!(stories.lines().next(), earlier.lines().next());
    assert!(stories.lines().nth(1).unwrap().contains("e6 was a blunder."));
    assert_eq!(rig.queue("released.v1.dead").0, 0);
}

/// The queues as the released binary declared them, with the jobs that it left.
fn restore_queues(desk: &Desk) {
    let client = reqwest::blocking::Client::builder().no_proxy().build().expect("a client");
    let call = |method, path: String, body: Value| {
        let url = format!("http://127.0.0.1:{}/api/{path}", SHARED_BROKER.ports[1]);
        let request =
            client.request(method, url).basic_auth("guest", Some("guest")).body(body.to_string());
        let send = || request.try_clone().expect("a plain body").send();
        wait_until(&path, || send().is_ok_and(|reply| reply.status().is_success()));
    };
    let list = |file| serde_json::from_str::<Vec<Value>>(&desk.read(file)).expect("a list");
    for queue in list("queues.json") {
        let path = format!("queues/%2F/{}", queue["name"].as_str().expect("a name"));
        call(reqwest::Method::PUT, path, json!({"durable": true, "arguments": queue["arguments"]}));
    }
    assert!(!list("messages.json").is_empty());
    for message in list("messages.json") {
        let (key, payload) = (&message["routing_key"], &message["payload"]);
        let body = json!({"properties": {}, "routing_key": key, "payload": payload, "payload_encoding": "string"});
        call(reqwest::Method::POST, "exchanges/%2F/amq.default/publish".to_owned(), body);
    }
}
