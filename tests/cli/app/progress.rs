//! Progress on the server: merged, carried over from a browser, exported, deleted and erased.

use std::thread;

use reqwest::Method;
use serde_json::{Value, json};

use super::{App, lichess};
use crate::{
    api::{Site, TOKEN, send},
    browser::Browser,
    desk::{Desk, wait_until},
    traces::{files, in_files},
};

const ROUTE: &str = "/v1/users/{name}/progress";

fn post(site: &Site, body: &Value) -> (u16, Value) {
    let request = site.client.post(format!("{}/v1/users/Reader/progress", site.url));
    send(request.bearer_auth(TOKEN).body(body.to_string()))
}

#[test]
fn two_servers_lose_no_change_and_an_erasure_takes_all() {
    let mut desk = Desk::new();
    let (_lichess, sites) = (lichess(&mut desk), [(); 2].map(|()| Site::start(&desk, "serve")));
    thread::scope(|scope| {
        for (writer, site) in sites.iter().cycle().take(4).enumerate() {
            let card = move |at: usize| json!({"streak": writer, "due": 1, "at": 10 * at + writer});
            let change = move |at| json!({"format": 1, "cards": {format!("{writer} {at}"): card(at), "all": card(at)}});
            scope.spawn(move || (0..25).for_each(|at| assert_eq!(post(site, &change(at)).0, 200)));
        }
    });
    let [site, _] = &sites;
    let whole = site.described(ROUTE, "get", site.get("/v1/users/reader/progress"));
    assert_eq!(
        (whole["cards"].as_object().unwrap().len(), &whole["cards"]["all"]["at"]),
        (101, &json!(243))
    );
    assert!(files(&desk.path("store/players")).len() < 25);
    let newer = site.described(ROUTE, "post", post(site, &json!({"format": 2})));
    assert!(newer["error"].as_str().unwrap().contains("from a newer Plytale"));

    site.call(Method::POST, "/app/downloads?site=lichess&name=Reader");
    let diagnosed = site.call(Method::POST, "/app/users/Reader/diagnosis").1;
    assert_eq!(diagnosed["view"]["games"][0]["opponent"], "Rival1");
    site.call(Method::DELETE, "/v1/users/rival1");
    assert_eq!(in_files(&desk.path(""), "Rival1"), [""; 0]);
    assert_eq!(site.get("/app/users/Reader/diagnosis").1["view"]["games"][0]["opponent"], "?");
    site.call(Method::DELETE, "/v1/users/reader");
    assert_eq!(files(&desk.path("store/players")).len(), 0);
}

#[test]
fn a_browsers_schedule_is_carried_over_once_and_a_file_brings_it_back() {
    let mut desk = Desk::new();
    let (_lichess, app) = (lichess(&mut desk), App::open(&desk, "--lichess Reader"));
    let (browser, page) = (Browser::start(&desk), format!("{}#diagnosis=Reader", app.url));
    browser.visit(&app.url);
    // As the first release kept it.
    let old = r#"{"format":1,"cards":{"a/5/Allowed":{"streak":3,"due":1},"b/5/Missed":{"streak":0,"due":2}}}"#;
    browser.call("(old) => localStorage.setItem('plytale/reader/blitz', old)", old.into());
    browser.visit(&page);
    browser.wait_for(".tried", "2 positions");
    browser.click(".export");
    let file = "downloads/plytale-progress.json";
    wait_until("it is saved", || desk.read(file).contains(r#""streak":3"#));

    browser.click(".delete");
    browser.click("dialog .cancel");
    wait_until("the question goes", || browser.count("dialog") == 0);
    browser.wait_for(".tried", "2 positions");
    browser.click(".delete");
    browser.is_sound();
    browser.click("dialog .confirm");
    browser.wait_for(".tried", "0 positions");
    browser.reload();
    browser.wait_for(".weakness", "");
    browser.type_into(".import input", desk.path("games.pgn").to_str().unwrap());
    browser.wait_for(".problem", "games.pgn holds no progress");
    assert!(browser.text(".tried").contains("0 positions"));

    let first = browser.new_tab();
    browser.visit(&page);
    browser.wait_for(".tried", "0 positions");
    browser.new_tab();
    browser.visit(&page);
    browser.wait_for(".tried", "0 positions");
    browser.type_into(".import input", desk.path(file).to_str().unwrap());
    browser.switch_to(&first);
    browser.wait_for(".tried", "2 positions");
    browser.is_sound();
}
