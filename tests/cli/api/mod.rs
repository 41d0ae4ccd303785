//! The HTTP API, through a plain client.

mod client;
mod stories;
mod waiting;

use std::{
    env, fs,
    io::{Read, Write},
    net::TcpStream,
};

pub use client::{Site, TOKEN, send};
use reqwest::blocking::Client;
use serde_json::{Value, json};

use crate::{
    desk::{Desk, GAMES, many_games, wait_until},
    fleet::rig::{ON_ONE_MACHINE, Rig},
    role::Role,
};

impl Site {
    fn tells_the_games(&self, desk: &Desk) {
        let accepted = self.described("/v1/runs", "post", self.post("", "monday", GAMES));
        let run = format!("/v1/runs/{}", accepted["run"].as_str().expect("a run"));
        wait_until("the run is done", || {
            self.described("/v1/runs/{run}", "get", self.get(&run))["state"] == "done"
        });
        assert_eq!(self.post("", "monday", GAMES), (202, accepted.clone()));
        assert_eq!(self.post("", "monday", "1. e4 *").0, 409);
        assert_eq!(
            self.described("/v1/runs/{run}/stats", "get", self.get(&format!("{run}/stats"))),
            ON_ONE_MACHINE.statistics
        );

        assert_eq!(self.get("/v1/runs/latest").0, 404);
        desk.run(&format!("publish {}", accepted["run"].as_str().expect("a run"))).exits(0);
        for (id, line) in
            accepted["ids"].as_array().expect("ids").iter().zip(ON_ONE_MACHINE.stories.lines())
        {
            for run in [&run, "/v1/runs/latest"] {
                let story = self.get(&format!("{run}/stories/{}", id.as_str().expect("an id")));
                assert_eq!(
                    self.described("/v1/runs/{run}/stories/{id}", "get", story),
                    serde_json::from_str::<Value>(line).expect("JSON")
                );
            }
        }
        self.answers_questions(accepted["ids"][0].as_str().expect("an id"));
        assert_eq!(desk.run("catalogue list").stdout.lines().count(), 3);
    }

    fn ask(&self, query: &str, accepted: &str, question: Value) -> (u16, Value) {
        let request = self.client.post(format!("{}/v1/explain{query}", self.url));
        let request = request.bearer_auth(TOKEN).header("Accept-Language", accepted);
        send(request.body(question.to_string()))
    }

    fn answers_questions(&self, id: &str) {
        let question = json!({"id": id, "ply": 1, "line": "e4 e5 Qh5 Nc6 Bc4", "move": "Nf6"});
        let summary = |query, accepted| {
            let reply = self.ask(query, accepted, question.clone());
            self.described("/v1/explain", "post", reply)["summary"].to_string()
        };
        assert!(summary("", "tlh").contains("Nf6 is a blunder"));
        assert!(summary("", "tlh, de-CH;q=0.9, fr;q=0.8").contains("Sf6"));
        assert!(summary("?lang=es", "de").contains("Cf6"));

        let long = json!({"id": id, "ply": 1, "line": "Nf3 Nf6 Ng1 Ng8 ".repeat(16)});
        let refusals = [
            (self.ask("?lang=tlh", "", question), 400, "the known languages are en, de, es, fr"),
            (self.ask("", "", long), 400, "the line has 64 plies, and may have 60 at most"),
            (self.ask("", "", json!({"id": "other", "ply": 1})), 404, "has no story"),
            (self.ask("", "", json!({"move": "e4"})), 400, "give either `fen`, or `id` and `ply`"),
        ];
        for ((status, body), wanted, cause) in refusals {
            assert!(status == wanted && body["error"].to_string().contains(cause), "{body}");
        }
        let story = |query| self.get(&format!("/v1/runs/latest/stories/{id}{query}")).1;
        let (english, german) = (story(""), story("?lang=de"));
        assert_eq!(english["moves"], german["moves"]);
        assert_ne!(english["summary"], german["summary"]);
    }
}

#[test]
fn a_batch_goes_from_submission_to_story_on_the_fleet() {
    let rig = Rig::new();
    let _roles = [rig.start("worker"), rig.start("aggregator")];
    Site::start(&rig.desk, "serve --fleet").tells_the_games(&rig.desk);
}

#[test]
fn a_batch_goes_from_submission_to_story_on_one_machine_across_a_restart() {
    let desk = Desk::new();
    desk.faulty_engine("", "sleep 600");
    let stuck = Site::start(&desk, "serve --engine ./engine");
    let run = format!("/v1/runs/{}", stuck.post("", "monday", GAMES).1["run"].as_str().unwrap());
    assert!(stuck.get(&format!("{run}/stories/x")).1["error"].to_string().contains("still going"));
    drop(stuck);

    let site = Site::start(&desk, "serve");
    wait_until("the run is taken up again", || site.get(&run).1["state"] == "done");
    site.tells_the_games(&desk);
}

#[test]
fn a_clients_own_story_is_not_served_when_telling_it_fails() {
    let desk = Desk::new();
    desk.write(
        "set.jsonl",
        r#"{"moments": [{"fen": "7k/8/6K1/8/8/8/8/R7 w - - 0 1", "move": "Ra2"}]}"#,
    );
    desk.run("tell set.jsonl --out out --cache other.sqlite").exits(0);
    desk.faulty_engine("", "exit 1");
    let site = Site::start(&desk, "serve --engine ./engine");
    let accepted = site.post("", "monday", &desk.read("out/stories.jsonl")).1;
    let run = format!("/v1/runs/{}", accepted["run"].as_str().unwrap());
    wait_until("it has failed", || site.get(&run).1["failed"] == 1);
    let (status, body) =
        site.get(&format!("{run}/stories/{}", accepted["ids"][0].as_str().unwrap()));
    assert!(status == 404 && body.to_string().contains("telling it failed"), "{status} {body}");
}

#[test]
fn a_blank_token_is_no_token() {
    let desk = Desk::new();
    desk.set("[api]\ntoken = ' '");
    desk.run("serve --listen 192.0.2.1:80").exits(2).warns("`api.token` is required");
    let server = Role::start(&desk, "serve --listen 127.0.0.1:0", &[]);
    let client = Client::builder().no_proxy().build().unwrap();
    let url = format!("http://{}/v1/runs/nothing", server.logged("api"));
    assert_eq!(send(client.get(url)).0, 404);
}

#[test]
fn what_is_wrong_with_a_request_is_named() {
    let desk = Desk::new();
    desk.run("serve --listen 192.0.2.1:80").exits(2).warns("`api.token` is required");
    let site = Site::start(&desk, "serve");
    let url = format!("{}/v1/runs/latest", site.url);
    for ((status, body), wanted, said) in [
        (send(site.client.get(&url)), 401, "token is missing or wrong"),
        (send(site.client.get(&url).bearer_auth("open")), 401, "token is missing or wrong"),
        (site.post("", "a", &" ".repeat(10_001)), 413, "larger than 10000 bytes"),
        (site.post("", "b", &many_games(6, 1)), 413, "more than 5 items"),
        (site.post("", "c", "1. e5 *"), 422, "1. e5 is illegal"),
        (site.post("?profile=deep", "d", GAMES), 400, "there is no profile"),
        (site.post("?depth=3", "e", GAMES), 400, "unknown field `depth`"),
        (site.post("?player=nobody", "f", GAMES), 422, "no game has the player"),
        (site.get("/v1/runs/..%2Fx"), 400, "no run's id"),
        (site.get("/v1/runs/run/stories/..%2Fx"), 400, "has no `..`"),
        (site.get("/v1/runs/nothing/stats"), 404, "there is no run nothing"),
        (site.get("/v2"), 404, "no such route"),
    ] {
        assert!(status == wanted && body.to_string().contains(said), "{said}: {status} {body}");
    }
    assert!(!desk.path("store/runs").exists());

    let (path, text) = (
        concat!(env!("CARGO_MANIFEST_DIR"), "/docs/openapi.json"),
        format!("{:#}\n", site.get("/openapi.json").1),
    );
    if env::var_os("WRITE_SCHEMAS").is_some() {
        fs::write(path, &text).unwrap();
    }
    assert!(fs::read_to_string(path).unwrap() == text, "run `make schemas`");
}

#[test]
fn batches_share_their_engines_and_a_user_overtakes_the_night() {
    let mut desk = Desk::new();
    // Each search of the night's game waits until it is let through.
    desk.script(
        r#"echo >>starts
        while read -r line; do
          [[ $line == position*/7P/* ]] && until mv ticket used 2>/dev/null || [ -e open ]; do sleep 0.05; done
          echo "$line"
        done | "$stockfish""#,
    );
    desk.export("PLYTALE_ENGINES", "1");
    let site = Site::start(&desk, "serve --engine ./engine");
    let is_done = |key: &Value| {
        site.get(&format!("/v1/runs/{}", key["run"].as_str().unwrap())).1["state"] == "done"
    };
    let let_one_through = || {
        desk.write("ticket", "");
        wait_until("the ticket is used", || !desk.path("ticket").exists());
    };

    let night =
        site.post("?lane=nightly", "night", "1. h4 a6 2. a3 b6 3. b3 c6 4. c3 d6 5. d3 e6 *").1;
    let_one_through();
    let user = site.post("", "user", "1. e4 e5 *").1;
    wait_until("the user's run is done", || {
        // The search in hand is not interrupted.
        desk.write("ticket", "");
        std::thread::sleep(std::time::Duration::from_secs(1));
        is_done(&user)
    });
    assert!(!is_done(&night));

    desk.write("open", "");
    wait_until("the night's run is done", || is_done(&night));
    assert_eq!(desk.read("starts").len(), 1);
}

fn upload(announced: usize, sent: usize) -> Vec<u8> {
    let head = format!("POST /v1/runs HTTP/1.1\r\nHost: site\r\nAuthorization: Bearer {TOKEN}\r\n");
    format!("{head}Content-Length: {announced}\r\n\r\n{}", " ".repeat(sent)).into_bytes()
}

/// The status line, or nothing if the server closes the connection without a reply.
fn status_on(mut stream: &TcpStream) -> String {
    let mut start = [0; 12];
    stream.read_exact(&mut start).map_or(String::new(), |()| String::from_utf8_lossy(&start).into())
}

#[test]
fn idle_connections_make_way_and_large_uploads_share_their_memory() {
    let limits = [
        ("PLYTALE_API__MAX_CONNECTIONS", "8"),
        ("PLYTALE_API__READ_SECONDS", "3600"),
        ("PLYTALE_API__MAX_BODY_BYTES", "200000"),
        ("PLYTALE_API__MAX_BUFFERED_BYTES", "200000"),
    ];
    let desk = Desk::new();
    let site = Site::with(&desk, "serve", &limits);
    let idle: Vec<_> = (0..30).map(|_| site.stalled(b"GET /open")).collect();
    assert_eq!(site.get("/openapi.json").0, 200);
    assert_eq!(status_on(&idle[0]), "");

    assert_eq!(status_on(&site.stalled(&upload(200_001, 0))), "HTTP/1.1 413");
    let _stalled = [(); 2].map(|()| site.stalled(&upload(200_000, 190_000)));
    let refused = "plytale_requests_total{route=\"/v1/runs\",status=\"503\"}";
    wait_until("an upload is refused", || site.server.get("/metrics").1.contains(refused));
    assert_eq!(site.post("", "small", "1. e4 *").0, 202);
}

#[test]
fn a_silent_client_is_sent_away() {
    let desk = Desk::new();
    let site = Site::with(&desk, "serve", &[("PLYTALE_API__READ_SECONDS", "1")]);
    let (in_head, in_body) = (site.stalled(b"GET /open"), site.stalled(&upload(100, 50)));
    assert_eq!(status_on(&in_body), "HTTP/1.1 408");
    assert!(["", "HTTP/1.1 408"].contains(&status_on(&in_head).as_str()));
}

#[test]
fn fifty_posts_at_once_are_all_taken_and_a_bomb_is_not() {
    let desk = Desk::new();
    let site = Site::start(&desk, "serve");
    let mut bomb = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::best());
    bomb.write_all(&vec![b'\n'; 5_000_000]).unwrap();
    let request = site.client.post(format!("{}/v1/runs", site.url)).bearer_auth(TOKEN);
    let (status, body) = send(request.body(bomb.finish().unwrap()));
    assert!(status == 413 && body["error"].to_string().contains("text is past"), "{body}");

    let (client, url) = (&site.client, format!("{}/v1/runs?player=Secret", site.url));
    let post =
        || send(client.post(&url).bearer_auth(TOKEN).body("[White \"Secret\"]\n\n1. e4 *")).0;
    std::thread::scope(|scope| {
        let posts: Vec<_> = (0..50).map(|_| scope.spawn(post)).collect();
        assert!(posts.into_iter().all(|post| post.join().unwrap() == 202));
    });
    let log = site.server.log();
    assert_eq!(log.matches("a request was answered").count(), 51);
    assert!(!log.contains(TOKEN) && !log.contains("Secret"));
}
