//! For someone who is waiting: turns, events, the webhook, cancelling and retrying.

use std::{
    fs,
    sync::{Arc, Mutex},
};

use axum::http::{HeaderMap, StatusCode};
use hmac::{Hmac, Mac};
use reqwest::Method;
use serde_json::{Value, json};

use super::Site;
use crate::{
    desk::{Desk, GAMES, SECOND_GAME_ONLY, many_games, wait_until},
    fleet::rig::{RUNTIME, Rig},
};

/// Each search for a moment waits for a ticket, once the file `slow` is there.
const TICKETS: &str = "until [ ! -e slow ] || mv ticket used 2>/dev/null; do sleep 0.02; done";

fn game(number: usize) -> &'static str {
    let starts: Vec<_> =
        GAMES.match_indices("[White").map(|(at, _)| at).chain([GAMES.len()]).collect();
    &GAMES[starts[number]..starts[number + 1]]
}

/// The engine is let through one search at a time, until the stream has shown a moment.
fn shows_a_story_as_it_is_told(desk: &Desk, site: &Site) {
    desk.write("slow", "");
    let (run, ids) = site.start_run("?player=One", "game", game(2));
    let story = format!("/v1/stories/{}", ids[0]);
    assert_eq!(site.get(&story).0, 202);
    assert_eq!(site.get(&format!("{run}/stories/{}", ids[0])).1["state"], "waiting");
    assert_eq!(site.get(&format!("{run}/stories/other")).1["state"], "absent");

    let (events, seen) = (site.events(&run), Arc::new(Mutex::new(Vec::new())));
    let own = seen.clone();
    let listening = std::thread::spawn(move || {
        events.for_each(|event| own.lock().expect("no panic").push(event))
    });
    let has_seen = |name: &str| seen.lock().expect("no panic").iter().any(|(own, _)| own == name);
    wait_until("the labels are known", || {
        desk.write("ticket", "");
        has_seen("labels")
    });
    let status = site.get(&run).1;
    assert!(status["told"] == 0 && status["searches"].as_u64() > Some(12), "{status}");
    assert!(status["place"] == 0 && status["seconds_left"].is_u64(), "{status}");
    fs::remove_file(desk.path("slow")).expect("a file");
    listening.join().expect("no panic");

    let (seen, story) = (seen.lock().expect("no panic"), site.get(&story).1);
    let data =
        |name: &'static str| seen.iter().filter(move |(own, _)| own == name).map(|(_, data)| data);
    assert_eq!(data("labels").map(|own| &own["moves"]).collect::<Vec<_>>(), [&story["moves"]]);
    let mut worst_first = story["moments"].as_array().expect("a list").clone();
    worst_first.sort_by(|one, other| {
        other["lost"].as_f64().partial_cmp(&one["lost"].as_f64()).expect("numbers")
    });
    let gist = |moment: &Value| (moment["ply"].clone(), moment["consequence"]["headline"].clone());
    let sent: Vec<_> = data("moment").map(|own| gist(&own["moment"])).collect();
    assert!(sent.len() > 2 && sent == worst_first.iter().map(gist).collect::<Vec<_>>(), "{sent:?}");
    assert_eq!(data("story").next().expect("one")["made"], story["made"]);
    assert_eq!(
        seen.last().map(|(name, data)| (&**name, &data["state"])),
        Some(("end", &json!("done")))
    );

    let late: Vec<_> = site.events(&run).map(|(name, _)| name).collect();
    assert_eq!(late.len(), sent.len() + 4, "{late:?}");
}

#[test]
fn a_story_is_shown_as_it_is_told_on_one_machine() {
    let desk = Desk::new();
    desk.faulty_engine("", TICKETS);
    let site = Site::start(&desk, "serve --engine ./engine");
    shows_a_story_as_it_is_told(&desk, &site);
    assert_eq!(site.server.metric("plytale_story_seconds_count{lane=\"users\"}"), 1.0);
}

#[test]
fn a_story_is_shown_as_it_is_told_on_the_fleet() {
    let rig = Rig::new();
    rig.desk.faulty_engine("", TICKETS);
    let roles = [rig.start("worker --engine ./engine"), rig.start("aggregator")];
    roles[0].wait_for_log("the worker has started");
    shows_a_story_as_it_is_told(&rig.desk, &Site::start(&rig.desk, "serve --fleet"));
    assert_eq!(roles[1].metric("plytale_story_seconds_count{lane=\"users\"}"), 1.0);
}

/// One user sends many games, and then another sends one, while the engine is held.
fn serves_users_in_turn(desk: &Desk, site: &Site) {
    desk.write("slow", "");
    let (many, _) = site.start_run("", "many", &many_games(30, 8));
    let (single, _) = site.start_run("", "single", game(1));
    let place = site.get(&single).1["place"].as_u64().expect("a place");
    assert!((1..=3).contains(&place), "{place}");
    fs::remove_file(desk.path("slow")).expect("a file");
    site.wait_for(&single);
    desk.write("slow", "");
    assert!(site.get(&many).1["told"].as_u64() < Some(15));

    let cancelled = site.call(Method::POST, &format!("{many}/cancel"));
    assert_eq!(site.described("/v1/runs/{run}/cancel", "post", cancelled)["state"], "cancelled");
    assert_eq!(site.call(Method::POST, &format!("{single}/cancel")).0, 409);
    assert_eq!(site.call(Method::POST, &format!("{many}/retry")).0, 409);
    let rows = site.all("/v1/runs/{run}/stories", &format!("{many}/stories"), "stories");
    assert_eq!((rows.len(), &rows[29]["reason"]), (30, &json!("the run was cancelled")));
    fs::remove_file(desk.path("slow")).expect("a file");
}

#[test]
fn one_game_does_not_wait_for_another_users_many_on_one_machine() {
    let desk = Desk::new();
    desk.faulty_engine("", &format!("sleep 0.02; {TICKETS}"));
    serves_users_in_turn(&desk, &Site::with(&desk, "serve --engine ./engine", &[]));
}

#[test]
fn one_game_does_not_wait_for_another_users_many_on_the_fleet() {
    let rig = Rig::new();
    rig.desk.faulty_engine("", &format!("sleep 0.02; {TICKETS}"));
    let roles = [rig.start("worker --engines 1 --engine ./engine"), rig.start("aggregator")];
    roles[0].wait_for_log("the worker has started");
    serves_users_in_turn(&rig.desk, &Site::with(&rig.desk, "serve --fleet", &[]));
}

#[test]
fn a_question_goes_ahead_of_the_fleets_backlog() {
    let rig = Rig::new();
    rig.desk.write("many.pgn", many_games(100, 30));
    rig.desk.run("submit many.pgn --run many").exits(0);
    rig.desk.faulty_engine("", "sleep 0.05");
    let backlog = rig.desk.run("status --json").json()["backlog"][0].clone();
    let _roles = [rig.start("worker --engine ./engine --engines 1"), rig.start("aggregator")];
    let fen = "7k/8/6K1/8/8/8/8/R7 w - - 0 1";
    let mut asking = rig.desk.command("explain --fleet --profile tiny --move Ra2 --fen");
    crate::desk::Ran::of(asking.arg(fen)).exits(0);
    let jobs = backlog["jobs"].as_u64().unwrap() as usize;
    assert!(
        backlog["items"] == 100 && jobs > 2000 && rig.faults() < jobs / 2,
        "{} of {backlog}",
        rig.faults()
    );
}

#[test]
fn a_failed_run_ends_and_is_reported_and_can_be_retried() {
    let reports = Arc::new(Mutex::new(Vec::new()));
    let own = reports.clone();
    let receive = move |headers: HeaderMap, body: String| {
        let mut reports = own.lock().unwrap();
        reports.push((headers["plytale-signature"].to_str().unwrap().to_owned(), body));
        std::future::ready(if reports.len() == 1 {
            StatusCode::BAD_GATEWAY
        } else {
            StatusCode::OK
        })
    };
    let listener = RUNTIME.block_on(tokio::net::TcpListener::bind("127.0.0.1:0")).unwrap();
    let url = format!("http://{}/hook", listener.local_addr().unwrap());
    let receiver = axum::Router::new().route("/hook", axum::routing::post(receive));
    RUNTIME.spawn(async { axum::serve(listener, receiver).await });

    let mut desk = Desk::new();
    desk.export("PLYTALE_API__WEBHOOK_URL", &url);
    desk.run("serve").exits(2).warns("needs `api.webhook_secret`");
    desk.export("PLYTALE_API__WEBHOOK_SECRET", "hush");
    desk.faulty_engine(SECOND_GAME_ONLY, "[ -e mended ] || exit");
    let site = Site::start(&desk, "serve --engine ./engine");
    let (run, ids) = site.start_run("", "monday", GAMES);
    assert_eq!(site.wait_for(&run)["failed"], 1);
    assert_eq!(site.get(&format!("/v1/stories/{}", ids[1])).1["state"], "failed");
    assert!(site.events(&run).any(|(name, data)| name == "failed" && data["id"] == ids[1]));
    wait_until("the report is sent again", || reports.lock().unwrap().len() == 2);

    desk.write("mended", "");
    assert_eq!(site.call(Method::POST, &format!("{run}/retry")).0, 200);
    let is_whole = |(_, body): &(String, String)| body.contains(r#""told":3"#);
    wait_until("the retry is reported", || reports.lock().unwrap().iter().any(is_whole));
    assert_eq!(site.get(&format!("/v1/stories/{}", ids[1])).0, 200);
    for (signature, body) in reports.lock().unwrap().iter() {
        let time = &signature[2..signature.find(',').unwrap()];
        let signer = Hmac::<sha2::Sha256>::new_from_slice(b"hush").unwrap();
        let wanted = signer.chain_update(format!("{time}.{body}")).finalize().into_bytes();
        assert_eq!(*signature, format!("t={time},v1={wanted:x}"));
        assert_eq!(serde_json::from_str::<Value>(body).unwrap()["ids"], json!(ids));
    }
}

#[test]
fn a_run_that_cannot_be_told_at_all_says_why() {
    let desk = Desk::new();
    let site = Site::start(&desk, "serve");
    desk.write("cache.sqlite/in-the-way", "");
    let status = site.wait_for(&site.start_run("", "monday", GAMES).0);
    assert!(
        status["failed"] == 3 && status.to_string().contains("cannot use the cache"),
        "{status}"
    );
}
