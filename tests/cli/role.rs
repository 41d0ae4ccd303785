//! A process of the binary that runs beside a test.

use std::{
    fs,
    process::{Child, Stdio},
};

use plytale_fleet::RunId;
use rustix::process::{Pid, Signal, kill_process};
use serde_json::Value;

use crate::desk::{Desk, wait_until};

/// It is killed when it is dropped.
pub struct Role {
    pub child: Child,
    log: std::path::PathBuf,
}

impl Role {
    pub fn start(desk: &Desk, arguments: &str, variables: &[(&str, &str)]) -> Role {
        let log = desk.path(&format!("{}.log", RunId::fresh()));
        let file = fs::File::create(&log).expect("a log");
        let mut command = desk.command(arguments);
        command.envs(variables.iter().copied()).stdin(Stdio::piped());
        command.stdout(file.try_clone().expect("a second handle")).stderr(file);
        Role { child: command.spawn().expect("the binary runs"), log }
    }

    /// Waits for a field of its structured log.
    pub fn logged(&self, field: &str) -> String {
        let value = |line: &str| {
            Some(serde_json::from_str::<Value>(line).ok()?[field].as_str()?.to_owned())
        };
        let find = || self.log().lines().find_map(value);
        wait_until(field, || find().is_some());
        find().unwrap_or_default()
    }

    pub fn log(&self) -> String {
        fs::read_to_string(&self.log).unwrap_or_default()
    }

    #[track_caller]
    pub fn wait_for_log(&self, text: &str) {
        wait_until(text, || self.log().contains(text));
    }

    pub fn terminate(&self) {
        self.signal(Signal::TERM);
    }

    pub fn signal(&self, signal: Signal) {
        kill_process(Pid::from_child(&self.child), signal).expect("a live process");
    }

    #[track_caller]
    pub fn exits(&mut self, status: i32) {
        wait_until("the process ends", || self.child.try_wait().expect("a child").is_some());
        assert_eq!(self.child.wait().expect("a child").code(), Some(status), "{}", self.log());
    }

    pub fn get(&self, path: &str) -> (u16, String) {
        let client = reqwest::blocking::Client::builder().no_proxy().build().expect("a client");
        let reply =
            client.get(format!("http://{}{path}", self.logged("address"))).send().expect("a reply");
        (reply.status().as_u16(), reply.text().expect("text"))
    }

    /// The sum of the series that begin with `name`.
    pub fn metric(&self, name: &str) -> f64 {
        let (_, text) = self.get("/metrics");
        let series: Vec<&str> = text.lines().filter(|line| line.starts_with(name)).collect();
        assert!(!series.is_empty(), "no {name} in {text}");
        series.iter().filter_map(|line| line.rsplit(' ').next()?.parse::<f64>().ok()).sum()
    }
}

impl Drop for Role {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
        if std::thread::panicking() {
            eprintln!("{}", self.log());
        }
    }
}
