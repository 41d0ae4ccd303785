//! Headless Chromium, through ChromeDriver on loopback.

use std::{
    fs,
    net::TcpStream,
    os::unix::process::CommandExt,
    path::Path,
    process::{Child, Command, Stdio},
};

use plytale_settings::user_folder;
use reqwest::blocking::Client;
use rustix::process::{Pid, Signal, geteuid, kill_process_group};
use serde_json::{Value, json};

use crate::{
    desk::{Desk, PATIENCE, wait_until},
    fleet::servers::free_port,
};

pub const ENTER: &str = "\u{e007}";
pub const HOME: &str = "\u{e011}";
pub const UP_ARROW: &str = "\u{e013}";
pub const RIGHT_ARROW: &str = "\u{e014}";

pub struct Browser {
    driver: Child,
    client: Client,
    url: String,
}

impl Browser {
    /// With a profile of its own, as on another device.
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
            --disable-component-update --disable-sync --disable-ipc-flooding-protection --lang=en \
            --window-size=1280,900 --host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1";
        let mut flags: Vec<String> =
            flags.replace(" --", "\n--").lines().map(str::to_owned).collect();
        flags.push(format!("--user-data-dir={}", desk.path(&format!("browser-{port}")).display()));
        flags.extend(geteuid().is_root().then(|| "--no-sandbox".to_owned()));
        let downloads = json!({"download.default_directory": desk.path("downloads")});
        let wanted = json!({
            "goog:chromeOptions": {"args": flags, "prefs": downloads},
            "goog:loggingPrefs": {"browser": "ALL"},
            "timeouts": {"script": PATIENCE.as_millis() as u64},
        });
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
        assert!(reply["value"]["error"].is_null(), "{}: {path} {body}", reply["value"]["message"]);
        reply["value"].clone()
    }

    pub fn open(&self, file: &Path) {
        self.visit(&format!("file://{}", file.display()));
    }

    pub fn visit(&self, url: &str) {
        self.post("url", json!({"url": url}));
    }

    pub fn reload(&self) {
        self.post("refresh", json!({}));
    }

    pub fn go_back(&self) {
        self.post("back", json!({}));
    }

    /// Opens a tab, and returns its handle.
    pub fn new_tab(&self) -> Value {
        let handle = self.post("window/new", json!({"type": "tab"}))["handle"].clone();
        self.switch_to(&handle);
        handle
    }

    pub fn switch_to(&self, handle: &Value) {
        self.post("window", json!({"handle": handle}));
    }

    #[track_caller]
    pub fn eval(&self, expression: &str) -> Value {
        self.call(&format!("() => {expression}"), Value::Null)
    }

    /// Calls a function, which may be asynchronous.
    #[track_caller]
    pub fn call(&self, function: &str, argument: Value) -> Value {
        let script = format!("return ({function}\n)(arguments[0])");
        self.post("execute/sync", json!({"script": script, "args": [argument]}))
    }

    /// Waits until a selector finds some text, and returns all that it finds.
    #[track_caller]
    pub fn wait_for(&self, selector: &str, text: &str) -> String {
        let is_there = || self.count(selector) > 0 && self.text(selector).contains(text);
        wait_until(&format!("{selector} has {text:?}"), is_there);
        self.text(selector)
    }

    pub fn count(&self, selector: &str) -> u64 {
        let found = self.call("(own) => document.querySelectorAll(own).length", selector.into());
        found.as_u64().expect("a number")
    }

    /// The text of all that a selector finds, a line for each.
    pub fn text(&self, selector: &str) -> String {
        let script = format!(
            "[...document.querySelectorAll({})].map((node) => node.textContent).join('\\n')",
            json!(selector)
        );
        self.eval(&script).as_str().expect("text").replace('\u{a0}', " ")
    }

    /// As a FEN has it, or nothing.
    pub fn piece_on(&self, square: &str) -> Value {
        self.eval(&format!("document.querySelector('.stage [data-at={square}]')?.dataset.piece"))
    }

    #[track_caller]
    fn find(&self, selector: &str) -> Value {
        self.post("element", json!({"using": "css selector", "value": selector}))
    }

    #[track_caller]
    fn act_on(&self, selector: &str, action: &str, body: Value) {
        let found = self.find(selector);
        let id = found.as_object().and_then(|found| found.values().next()?.as_str());
        self.post(&format!("element/{}/{action}", id.expect("an element")), body);
    }

    /// `kind` is `mouse` or `touch`. Each stroke goes down on one element, and up on another.
    #[track_caller]
    pub fn point(&self, kind: &str, strokes: &[[&str; 2]]) {
        let to = |selector: &str| json!({"type": "pointerMove", "origin": self.find(selector), "x": 0, "y": 0, "duration": 20});
        let press = |how| json!({"type": how, "button": 0});
        let stroke = |[from, end]: &[&str; 2]| {
            let on_the_way = (from != end).then(|| to(end));
            [to(from), press("pointerDown")]
                .into_iter()
                .chain(on_the_way)
                .chain([press("pointerUp")])
        };
        let actions: Vec<Value> = strokes.iter().flat_map(stroke).collect();
        let pointer = json!({"type": "pointer", "id": kind, "parameters": {"pointerType": kind}, "actions": actions});
        self.post("actions", json!({"actions": [pointer]}));
    }

    /// Makes a move, such as "e2e4", with two clicks.
    #[track_caller]
    pub fn play(&self, squares: &str) {
        for square in [&squares[..2], &squares[2..]] {
            self.click(&format!("[data-square={square}]"));
        }
    }

    #[track_caller]
    pub fn drag(&self, kind: &str, squares: &str) {
        let [from, to] = [&squares[..2], &squares[2..]].map(|own| format!("[data-square={own}]"));
        self.point(kind, &[[&from, &to]]);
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
        let screen = json!({"width": 390, "height": 700, "deviceScaleFactor": 1, "mobile": false});
        self.post(
            "goog/cdp/execute",
            json!({"cmd": "Emulation.setDeviceMetricsOverride", "params": screen}),
        );
    }

    /// The board and its sentence are both in view, and nothing lies over the sentence.
    #[track_caller]
    pub fn shows_board_and_sentence(&self) {
        let fits = r#"() => {
            const [board, sentence] = [".stage .board", ".sentence"].map((own) => document.querySelector(own).getBoundingClientRect());
            const onTop = document.elementFromPoint(sentence.left + 2, sentence.bottom - 2);
            return board.top > -1 && board.bottom <= innerHeight && !!onTop?.closest(".sentence");
        }"#;
        assert_eq!(self.call(fits, Value::Null), true, "{}", self.text(".sentence"));
    }

    /// What the console has said since the last look.
    pub fn console(&self) -> Value {
        self.post("se/log", json!({"type": "browser"}))
    }

    /// Nothing is wider than the screen, the console is silent, and axe-core finds nothing serious.
    #[track_caller]
    pub fn is_sound(&self) {
        let root = "document.documentElement";
        assert_eq!(self.eval(&format!("{root}.scrollWidth <= {root}.clientWidth")), true);
        assert_eq!(self.console(), json!([]));
        if self.eval("typeof axe") == "undefined" {
            let folder = user_folder("XDG_DATA_HOME", ".local/share").expect("a home");
            let axe = fs::read_to_string(folder.join("axe/node_modules/axe-core/axe.min.js"));
            let script = axe.expect("axe-core, which `make test` installs");
            self.post("execute/sync", json!({"script": script, "args": []}));
        }
        let faults = r#"async () => (await axe.run({ preload: false, resultTypes: ["violations"] })).violations
            .filter(({ impact }) => ["serious", "critical"].includes(impact))
            .map(({ id, nodes }) => `${id}: ${nodes[0].html} ${nodes[0].failureSummary}`)"#;
        assert_eq!(self.call(faults, Value::Null), json!([]));
    }
}

impl Drop for Browser {
    fn drop(&mut self) {
        let _ = self.client.delete(&self.url).send();
        let _ = kill_process_group(Pid::from_child(&self.driver), Signal::KILL);
        let _ = self.driver.wait();
    }
}
