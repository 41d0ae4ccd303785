//! Who may open what: a user's token, and strangers on loopback.

use reqwest::{Method, blocking::Client};
use serde_json::{Value, json};

use super::{App, lichess};
use crate::{
    api::{Site, send},
    browser::Browser,
    desk::{Desk, GAMES, wait_until},
};

const PROGRESS: &str = r#"{"format": 1, "cards": {"a": {"streak": 1, "due": 5, "at": 2}}}"#;

fn token_of(site: &Site, user: &str, query: &str) -> Value {
    let reply = site.call(Method::POST, &format!("/v1/users/{user}/tokens{query}"));
    site.described("/v1/users/{name}/tokens", "post", reply)
}

fn as_user(site: &Site, token: &Value, request: &str, body: &str) -> (u16, Value) {
    let (method, path) = request.split_once(' ').expect("a method");
    let request =
        site.client.request(method.parse().expect("a method"), format!("{}{path}", site.url));
    send(request.bearer_auth(token["token"].as_str().expect("a token")).body(body.to_owned()))
}

#[test]
fn a_users_token_opens_their_own_things_and_nothing_else() {
    let mut desk = Desk::new();
    let (_lichess, site) = (lichess(&mut desk), Site::start(&desk, "serve"));
    let (run, others) = site.start_run("?player=Two", "two", GAMES);
    let (other, own) = (&others[0], &site.tell("?player=One", "one", GAMES)[0]);
    let [one, two] = ["ONE", "two"].map(|user| token_of(&site, user, ""));
    assert_eq!(as_user(&site, &two, "POST /v1/users/two/progress", PROGRESS).0, 200);
    let things = || {
        ["/v1/users/two/stories", "/v1/users/two/progress", &format!("/v1/stories/{other}")]
            .map(|own| site.get(own))
    };
    let before = things();

    let question = |id: &str| json!({"id": id, "ply": 1}).to_string();
    for (name, id, statuses) in [("one", own, [200, 200]), ("two", other, [403, 404])] {
        let by_name = [
            ("GET /v1/users/NAME/stories", ""),
            ("GET /v1/users/NAME/progress", ""),
            ("POST /v1/users/NAME/progress", PROGRESS),
            ("DELETE /v1/users/NAME/progress", ""),
            ("GET /app/users/NAME/diagnosis", ""),
            ("POST /app/users/NAME/diagnosis", ""),
            ("POST /app/games?player=NAME", GAMES),
        ];
        let by_id = [
            ("GET /v1/stories/ID", ""),
            ("GET /app/games/ID", ""),
            ("POST /app/games/ID", ""),
            ("POST /app/games/ID/first-look", ""),
            ("POST /v1/explain", &question(id)),
            ("POST /app/explain", &question(id)),
        ];
        for (requests, status) in [&by_name[..], &by_id].into_iter().zip(statuses) {
            for (request, body) in requests {
                let request = request.replace("NAME", name).replace("ID", id);
                assert_eq!(as_user(&site, &one, &request, body).0, status, "{request}");
            }
        }
    }
    let in_run = json!({"id": other, "run": run.rsplit('/').next(), "ply": 1}).to_string();
    let of_run = ["", "/events", "/stats", "/stories", &format!("/stories/{other}")];
    let of_run = of_run.map(|rest| format!("GET {run}{rest}"));
    let for_the_site = [
        "GET /v1/runs",
        "POST /v1/runs",
        "GET /v1/publications",
        &format!("POST {run}/cancel"),
        &format!("POST {run}/retry"),
        "DELETE /v1/users/one",
        "POST /v1/users/one/tokens",
        "POST /app/downloads?site=lichess&name=Reader",
        "POST /v1/explain",
    ];
    for request in of_run.iter().map(String::as_str).chain(for_the_site) {
        assert_eq!(as_user(&site, &one, request, &in_run).0, 403, "{request}");
    }

    // A game of their own cannot be put in the place of another's.
    let game = json!({"tags": {"White": "Other", "Black": "One"}, "moves": ["e4"]});
    let forged = json!({"id": other, "user": "black", "game": game}).to_string();
    let added = as_user(&site, &one, "POST /app/games", &forged).1;
    assert!(added["ids"][0].as_str().is_some_and(|id| !id.starts_with(other)), "{added}");
    let listed = as_user(&site, &one, "GET /app/games", "").1;
    assert_eq!(listed["headings"].as_array().unwrap().len(), 3);
    assert_eq!(things(), before);

    let brief = token_of(&site, "one", "?seconds=1");
    wait_until("it expires", || as_user(&site, &brief, "GET /app/games", "").0 == 401);

    let browser = Browser::start(&desk);
    browser.visit(&site.url);
    browser.wait_for(".problem", "You are not signed in");
    browser.visit(&format!("{}{}", site.url, one["app"].as_str().unwrap()));
    assert_eq!(browser.wait_for("a.game", "One").lines().count(), 3);
    assert_eq!(browser.eval("location.hash"), "");
}

#[test]
fn without_a_token_other_origins_and_host_names_are_refused() {
    let desk = Desk::new();
    let (app, client) = (App::open(&desk, ""), Client::builder().no_proxy().build().unwrap());
    let own = app.url.trim_end_matches('/');
    let port = own.rsplit(':').next().unwrap();
    for (header, value, status) in [
        ("Origin", own, 200),
        ("Host", &format!("localhost:{port}"), 200),
        ("Origin", "http://other.invalid", 403),
        ("Origin", "http://127.0.0.1", 403),
        ("Origin", "null", 403),
        ("Host", &format!("other.invalid:{port}"), 403),
        ("Host", "127.0.0.1.other.invalid", 403),
    ] {
        for path in ["/", "/app/games", "/v1/runs", "/v1/users/one/progress"] {
            let reply = client.get(format!("{own}{path}")).header(header, value).send().unwrap();
            assert_eq!(reply.status(), status, "{path} with {header}: {value}");
        }
    }
    assert_eq!(send(client.post(format!("{own}/v1/users/one/tokens"))).0, 409);
    desk.run(&format!("open --no-browser --port {port}")).exits(1).warns("cannot listen on port");
    desk.run("open --no-browser missing.pgn").exits(1).warns("missing.pgn");
}
