//! Headless Chromium, through ChromeDriver on loopback.

use std::{
    net::TcpStream,
    os::unix::process::CommandExt,
    path::Path,
    process::{Child, Command, Stdio},
};

use reqwest::blocking::Client;
use rustix::process::{Pid, Signal, geteuid, kill_process_group};
use serde_json::{Value, json};

use crate::{
    desk::{Desk, wait_until},
    fleet::servers::free_port,
};

pub const RIGHT_ARROW: &str = "\u{e014}";

pub struct Browser {
    driver: Child,
    client: Client,
    url: String,
}

impl Browser {
    pub fn start(desk: &Desk) -> Browser {
        let (port, mut command) = (free_port(), Command::new("chromedriver"));
        command
            .arg(format!("--port={port}"))
            .process_group(0)
            .stdout(Stdio::null())
            .stderr(Stdio::null());
        let client = Client::builder().no_proxy().timeout(None).build().expect("a client");
        let driver = command.spawn().expect("chromedriver, which `make test` installs");
        let mut browser = Browser { driver, client, url: format!("http://127.0.0.1:{port}") };
        wait_until("ChromeDriver listens", || TcpStream::connect(("127.0.0.1", port)).is_ok());
        let flags = "--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking \
            --disable-component-update --disable-sync --window-size=1280,900 --host-resolver-rules=MAP * ~NOTFOUND";
        let mut flags: Vec<String> =
            flags.replace(" --", "\n--").lines().map(str::to_owned).collect();
        flags.push(format!("--user-data-dir={}", desk.path("browser").display()));
        flags.extend(geteuid().is_root().then(|| "--no-sandbox".to_owned()));
        let wanted =
            json!({"goog:chromeOptions": {"args": flags}, "goog:loggingPrefs": {"browser": "ALL"}});
        let session = browser.post("session", json!({"capabilities": {"alwaysMatch": wanted}}));
        browser.url += &format!("/session/{}", session["sessionId"].as_str().expect("a session"));
        browser
    }

    #[track_caller]
    fn post(&self, path: &str, body: Value) -> Value {
        let reply = self.client.post(format!("{}/{path}", self.url)).body(body.to_string()).send();
        let reply: Value =
            serde_json::from_str(&reply.and_then(|reply| reply.text()).expect("a reply"))
                .expect("JSON");
        assert!(reply["value"]["error"].is_null(), "{path} {body}: {}", reply["value"]["message"]);
        reply["value"].clone()
    }

    pub fn open(&self, file: &Path) {
        self.post("url", json!({"url": format!("file://{}", file.display())}));
    }

    pub fn eval(&self, expression: &str) -> Value {
        self.post("execute/sync", json!({"script": format!("return {expression}"), "args": []}))
    }

    /// The text of all that a selector finds, a line for each.
    pub fn text(&self, selector: &str) -> String {
        let script = format!(
            "[...document.querySelectorAll({})].map((node) => node.textContent).join('\\n')",
            json!(selector)
        );
        self.eval(&script).as_str().expect("text").to_owned()
    }

    /// As a FEN has it, or nothing.
    pub fn piece_on(&self, square: &str) -> Value {
        self.eval(&format!("document.querySelector('[data-square={square}]').dataset.piece"))
    }

    #[track_caller]
    fn act_on(&self, selector: &str, action: &str, body: Value) {
        let found = self.post("element", json!({"using": "css selector", "value": selector}));
        let id = found
            .as_object()
            .and_then(|found| found.values().next()?.as_str())
            .expect("an element");
        self.post(&format!("element/{id}/{action}"), body);
    }

    #[track_caller]
    pub fn click(&self, selector: &str) {
        self.act_on(selector, "click", json!({}));
    }

    #[track_caller]
    pub fn type_into(&self, selector: &str, keys: &str) {
        self.act_on(selector, "value", json!({"text": keys}));
    }

    pub fn become_a_phone(&self) {
        let screen = json!({"width": 360, "height": 740, "deviceScaleFactor": 1, "mobile": false});
        self.post(
            "goog/cdp/execute",
            json!({"cmd": "Emulation.setDeviceMetricsOverride", "params": screen}),
        );
    }

    /// The page is no wider than the screen, and the console has said nothing since the last look.
    #[track_caller]
    pub fn is_sound(&self) {
        assert_eq!(self.eval("document.documentElement.scrollWidth <= innerWidth"), true);
        assert_eq!(self.post("se/log", json!({"type": "browser"})), json!([]));
    }
}

impl Drop for Browser {
    fn drop(&mut self) {
        let _ = self.client.delete(&self.url).send();
        let _ = kill_process_group(Pid::from_child(&self.driver), Signal::KILL);
        let _ = self.driver.wait();
    }
}
