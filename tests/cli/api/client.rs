//! A running server, as a site's own service calls it.

use std::{
    io::{BufRead, BufReader, Write},
    net::TcpStream,
};

use reqwest::{
    Method,
    blocking::{Client, RequestBuilder},
};
use serde_json::Value;

use crate::{
    desk::{Desk, PATIENCE, wait_until},
    role::Role,
};

pub const TOKEN: &str = "open-sesame";

pub struct Site {
    pub url: String,
    pub client: Client,
    pub server: Role,
}

impl Site {
    pub fn start(desk: &Desk, arguments: &str) -> Site {
        let limits = [("PLYTALE_API__MAX_BODY_BYTES", "10000"), ("PLYTALE_API__MAX_ITEMS", "5")];
        Site::with(desk, arguments, &limits)
    }

    pub fn with(desk: &Desk, arguments: &str, limits: &[(&str, &str)]) -> Site {
        let settings = [limits, &[("PLYTALE_API__TOKEN", TOKEN)]].concat();
        let server = Role::start(desk, &format!("{arguments} --listen 127.0.0.1:0"), &settings);
        let client = Client::builder().no_proxy().timeout(PATIENCE).build().expect("a client");
        Site { url: format!("http://{}", server.logged("api")), client, server }
    }

    pub fn get(&self, path: &str) -> (u16, Value) {
        send(self.client.get(format!("{}{path}", self.url)).bearer_auth(TOKEN))
    }

    pub fn post(&self, query: &str, key: &str, body: &str) -> (u16, Value) {
        let request = self.client.post(format!("{}/v1/runs{query}", self.url)).bearer_auth(TOKEN);
        send(request.header("Idempotency-Key", key).body(body.to_owned()))
    }

    /// Checks a reply against the API's own description of it.
    pub fn described(&self, route: &str, method: &str, (status, body): (u16, Value)) -> Value {
        let mut description = self.get("/openapi.json").1;
        let schema = &description["paths"][route][method]["responses"][status.to_string()]["content"]
            ["application/json"]["schema"];
        description["$ref"] = schema["$ref"].clone();
        jsonschema::validate(&description, &body).expect("a reply as it is described");
        body
    }

    /// A connection on which some text has been sent, and nothing more will be.
    pub fn stalled(&self, text: &[u8]) -> TcpStream {
        let mut stream = TcpStream::connect(&self.url["http://".len()..]).expect("a connection");
        // The server may refuse it before it has all been sent.
        let _ = stream.write_all(text);
        stream
    }

    pub fn call(&self, method: Method, path: &str) -> (u16, Value) {
        send(self.client.request(method, format!("{}{path}", self.url)).bearer_auth(TOKEN))
    }

    /// Posts a batch, and returns the path of its run and the ids of its stories.
    pub fn start_run(&self, query: &str, key: &str, body: &str) -> (String, Vec<String>) {
        let (status, accepted) = self.post(query, key, body);
        assert_eq!(status, 202, "{accepted}");
        let ids = serde_json::from_value(accepted["ids"].clone()).expect("ids");
        (format!("/v1/runs/{}", accepted["run"].as_str().expect("a run")), ids)
    }

    #[track_caller]
    pub fn wait_for(&self, run: &str) -> Value {
        wait_until("the run ends", || !self.get(run).1["ended"].is_null());
        self.get(run).1
    }

    /// The same as [`Site::start_run`], and it waits for the run's end.
    pub fn tell(&self, query: &str, key: &str, body: &str) -> Vec<String> {
        let (run, ids) = self.start_run(query, key, body);
        self.wait_for(&run);
        ids
    }

    /// Every row of a list, from pages of two.
    pub fn all(&self, route: &str, path: &str, field: &str) -> Vec<Value> {
        let (mut rows, mut after) = (Vec::new(), String::new());
        loop {
            let page = self.described(route, "get", self.get(&format!("{path}?limit=2{after}")));
            rows.extend(page[field].as_array().unwrap_or_else(|| panic!("{page}")).clone());
            let Some(next) = page["next"].as_str() else { return rows };
            after = format!("&after={next}");
        }
    }

    pub fn stories_of(&self, user: &str) -> Vec<Value> {
        self.all("/v1/users/{name}/stories", &format!("/v1/users/{user}/stories"), "stories")
    }

    /// Each event's name and data, as they arrive.
    pub fn events(&self, run: &str) -> impl Iterator<Item = (String, Value)> + use<> {
        let request = self.client.get(format!("{}{run}/events", self.url)).bearer_auth(TOKEN);
        let mut lines =
            BufReader::new(request.send().expect("a stream")).lines().map_while(Result::ok);
        std::iter::from_fn(move || {
            let name = lines.find_map(|line| Some(line.strip_prefix("event: ")?.to_owned()))?;
            Some((name, serde_json::from_str(lines.next()?.strip_prefix("data: ")?).expect("JSON")))
        })
    }
}

pub fn send(request: RequestBuilder) -> (u16, Value) {
    let reply = request.send().expect("a reply");
    (
        reply.status().as_u16(),
        serde_json::from_slice(&reply.bytes().expect("a body")).expect("JSON"),
    )
}
