//! A desk with a fleet: its own Redis, store and namespace, and the roles that a test starts.

use std::{env, sync::LazyLock};

use lapin::{Channel, Connection, options::QueueDeclareOptions};
use plytale_chess::EngineId;
use plytale_engine::{Searcher, discover};
use plytale_fleet::{Lane, Queue, RunId};
use plytale_settings::Driver;

use serde_json::Value;
use tokio::runtime::Runtime;

use super::servers::{Kind, SHARED_BROKER, Server};
use crate::{
    desk::{Desk, SECOND_GAME_ONLY, wait_until},
    role::Role,
};

pub static RUNTIME: LazyLock<Runtime> = LazyLock::new(|| Runtime::new().expect("a runtime"));

pub static ENGINE: LazyLock<EngineId> = LazyLock::new(|| {
    let mut searcher = Searcher::new(&discover(None).expect("a Stockfish"), Driver::default());
    RUNTIME.block_on(searcher.identify()).expect("an engine")
});

pub struct Told {
    pub stories: String,
    pub record: Value,
    pub statistics: Value,
}

/// What one machine makes of the usual games.
pub static ON_ONE_MACHINE: LazyLock<Told> = LazyLock::new(|| {
    let desk = Desk::new();
    desk.run("tell games.pgn --out out").exits(0);
    Told {
        stories: desk.stories("out"),
        record: desk.record("out"),
        statistics: desk.run("stats out --json").json(),
    }
});

/// Two bundles that are searched at the same moment may both hold a position that games share.
#[track_caller]
pub fn assert_are_one_machines_searches(count: f64) {
    let least = ON_ONE_MACHINE.record["searches"].as_f64().expect("a count");
    assert!((least..least + 10.0).contains(&count), "{count} for {least}");
}

pub struct Rig {
    pub redis: Server,
    /// `None` when it is the shared one.
    pub broker: Option<Server>,
    pub broker_url: String,
    pub namespace: String,
    pub desk: Desk,
    role_variables: Vec<(&'static str, &'static str)>,
}

impl Rig {
    pub fn new() -> Rig {
        Rig::on(Desk::new(), "", None)
    }

    pub fn with_own_broker(desk: Desk, redis_settings: &str, broker_settings: &str) -> Rig {
        let broker = Server::start(Kind::RabbitMq, &desk.path("rabbitmq"), broker_settings, false);
        Rig::on(desk, redis_settings, Some(broker))
    }

    pub fn on(desk: Desk, redis_settings: &str, broker: Option<Server>) -> Rig {
        let redis = Server::start(Kind::Redis, &desk.path("redis"), redis_settings, false);
        let broker_url = format!(
            "amqp://127.0.0.1:{}",
            broker.as_ref().unwrap_or_else(|| &SHARED_BROKER).ports[0]
        );
        let namespace = RunId::fresh().to_string();
        let store =
            env::var("TEST_STORE").map_or("store".to_owned(), |url| format!("{url}/{namespace}"));
        desk.write(
            "plytale.toml",
            desk.read("plytale.toml").replace("fleet.store", "#").replace("telemetry.", "#"),
        );
        desk.set(&format!( "[driver]\nhang_seconds = 600\nattempts = 2\n[fleet]\nbroker = '{broker_url}'\nredis = 'redis://127.0.0.1:{}'
            store = '{store}'\nnamespace = '{namespace}'\nlease_seconds = 3\nsweep_seconds = 1\ndrain_seconds = 0
            [telemetry]\nlisten = '127.0.0.1:0'",
            redis.ports[0]
        ));
        Rig { redis, broker, broker_url, namespace, desk, role_variables: Vec::new() }
    }

    /// Its roles give a silent server two seconds. Commands keep their usual patience.
    pub fn impatient(mut self) -> Rig {
        self.role_variables.push(("PLYTALE_FLEET__TIMEOUT_SECONDS", "2"));
        self
    }

    pub fn broker_port(&self) -> u16 {
        self.broker.as_ref().unwrap_or_else(|| &SHARED_BROKER).ports[0]
    }

    /// Waits for `status` to name a problem.
    #[track_caller]
    pub fn wait_for_problem(&self, run: &str, text: &str) {
        wait_until(text, || {
            std::thread::sleep(std::time::Duration::from_millis(250));
            self.status(run)["problems"].to_string().contains(text)
        });
    }

    pub fn start(&self, arguments: &str) -> Role {
        self.start_with(arguments, &[])
    }

    pub fn start_with(&self, arguments: &str, variables: &[(&str, &str)]) -> Role {
        Role::start(&self.desk, arguments, &[&self.role_variables, variables].concat())
    }

    /// A worker whose one engine holds its search of the second game until [`Rig::open_gate`].
    pub fn gated_worker(&self, variables: &[(&str, &str)]) -> Role {
        if !self.desk.path("engine").exists() {
            self.desk.faulty_engine(
                SECOND_GAME_ONLY,
                "until [ -e gate ] || [ ! -e engine ]; do sleep 0.05; done",
            );
        }
        self.start_with("worker --engines 1 --engine ./engine", variables)
    }

    pub fn wait_at_gate(&self) {
        wait_until("an engine is at the gate", || self.faults() > 0);
    }

    pub fn open_gate(&self) {
        self.desk.write("gate", "");
    }

    pub fn faults(&self) -> usize {
        self.desk.read("faults").lines().count()
    }

    pub fn submit(&self, run: &str) {
        self.desk.run(&format!("submit games.pgn --run {run}")).exits(0);
    }

    pub fn status(&self, run: &str) -> Value {
        self.desk.run(&format!("status {run} --json")).json()
    }

    pub fn wait_for_end(&self, run: &str) -> Value {
        let mut status = Value::Null;
        wait_until("the run ends", || {
            status = self.status(run);
            status["idle_seconds"].is_null()
        });
        status
    }

    /// The run ends with the same stories and counts as on one machine.
    #[track_caller]
    pub fn ends_well(&self, run: &str) {
        self.wait_for_end(run);
        self.desk.run(&format!("fetch {run} --out {run}")).exits(0);
        assert!(self.desk.stories(run) == ON_ONE_MACHINE.stories, "the stories differ");
        let statistics = self.desk.run(&format!("stats {run} --fleet --json")).json();
        assert!(statistics == ON_ONE_MACHINE.statistics, "the statistics differ");
    }

    pub fn jobs_queue(&self, lane: Lane) -> String {
        Queue::Jobs(lane, ENGINE.clone()).name(&self.namespace)
    }

    pub fn channel(&self) -> (Connection, Channel) {
        RUNTIME.block_on(async {
            let connection =
                Connection::connect(&self.broker_url, Default::default()).await.expect("a broker");
            let channel = connection.create_channel().await.expect("a channel");
            (connection, channel)
        })
    }

    /// A queue's waiting messages and its consumers, or zeros before it is declared.
    pub fn queue(&self, name: &str) -> (u32, u32) {
        let ((_connection, channel), passive) =
            (self.channel(), QueueDeclareOptions::default().passive());
        let queue =
            RUNTIME.block_on(channel.queue_declare(name.into(), passive, Default::default()));
        queue.map_or((0, 0), |queue| (queue.message_count(), queue.consumer_count()))
    }

    pub fn redis<T: redis::FromRedisValue>(&self, command: &[&str]) -> T {
        self.redis.ask(command).expect("a reply")
    }
}
