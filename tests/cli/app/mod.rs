//! The review app, in a browser and through its routes.

mod access;
mod board;
mod crawl;
mod fleet;
mod journey;
mod progress;

use serde_json::{Value, json};

use crate::{
    desk::{Desk, wait_until},
    role::Role,
    web::{Web, reply},
};

/// White, the reader, leaves the queen to be taken at move 3.
const HANGS: &str = "e4 e5 Qh5 Nf6 Nc3 Nxh5 d3 Nf6";

const SHALLOW: [(&str, &str); 1] = [("PLYTALE_EXPLAIN_PROFILE", "tiny")];

/// A running `plytale open`.
pub struct App {
    pub url: String,
    _server: Role,
}

impl App {
    pub fn open(desk: &Desk, arguments: &str) -> App {
        let server =
            Role::start(desk, format!("open --no-browser --port 0 {arguments}").trim(), &SHALLOW);
        let url = || Some(server.log().split_once("is at ")?.1.split_once('\n')?.0.to_owned());
        wait_until("the app listens", || url().is_some());
        App { url: url().unwrap_or_default(), _server: server }
    }
}

/// Stands in for Lichess, where only Reader has games: four alike, with the latest first.
fn lichess(desk: &mut Desk) -> Web {
    let game = |number: i64| -> Value {
        let player = |name: String| json!({"user": {"name": name}, "rating": 1400});
        json!({
            "id": format!("game000{number}"), "rated": true, "variant": "standard", "speed": "blitz",
            "createdAt": 1_767_000_000_000 - 86_400_000 * number, "status": "resign", "winner": "black",
            "players": {"white": player("Reader".into()), "black": player(format!("Rival{number}"))},
            "moves": HANGS, "clock": {"initial": 300, "increment": 0},
            "clocks": [30_000, 30_000, 29_000, 29_000, 4000, 28_000, 3000, 27_000],
        })
    };
    let web =
        Web::serve(move |request, _| match request.path.to_lowercase().contains("/reader?") {
            true => {
                reply("200 OK", &(1..=4).map(|own| format!("{}\n", game(own))).collect::<String>())
            }
            false => reply("404 Not Found", ""),
        });
    desk.export("PLYTALE_SITES__LICHESS_URL", &web.url);
    web
}
