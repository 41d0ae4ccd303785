//! One run, on a fleet whose every process and connection can be harmed.

use std::{
    fs,
    path::Path,
    thread,
    time::{Duration, Instant},
};

use fastrand::Rng;
use plytale_fleet::{Haste, Lane, Queue};
use rustix::process::Signal;

use super::schedule::{COMMANDS, Fault};
use crate::{
    desk::{Desk, wait_until},
    fleet::{
        bucket::Bucket,
        proxy::Proxy,
        rig::{ENGINE, ON_ONE_MACHINE, RUNTIME, Rig},
        servers::Server,
    },
    role::Role,
};

const PRODUCER: usize = 0;
/// A fault that is not due by then comes anyway, on top of those that hold the run up.
const LONGEST_GAP: Duration = Duration::from_millis(1500);
const TICK: Duration = Duration::from_millis(20);
const REDIS_LOG: &str = "redis/appendonlydir/appendonly.aof.1.incr.aof";

fn use_replaying_engine(desk: &mut Desk, recorded: &Path) {
    let stockfish = plytale_engine::discover(None).expect("a Stockfish");
    desk.export(
        "PLYTALE_ENGINE",
        concat!(env!("CARGO_MANIFEST_DIR"), "/tests/cli/fleet/chaos/replay.sh"),
    );
    desk.export("STOCKFISH", &stockfish.to_string_lossy());
    desk.export("RECORDED", &recorded.to_string_lossy());
}

/// Fills the replaying engine's folder from a real engine's answers, and counts the run's searches.
pub fn record(recorded: &Path) -> u64 {
    fs::create_dir(recorded).expect("a folder");
    let mut desk = Desk::new();
    use_replaying_engine(&mut desk, recorded);
    desk.run("tell games.pgn --out out").exits(0);
    assert!(desk.stories("out") == ON_ONE_MACHINE.stories, "the replaying engine differs");
    desk.read("searches").len() as u64
}

enum Mend {
    Start(usize),
    Continue(usize),
    FreeRedis,
    FreeStore,
}

struct Process {
    role: Option<Role>,
    /// To Redis, the broker and the store.
    ways: [Proxy; 3],
}

pub struct Stage {
    processes: Vec<Process>,
    bucket: Bucket,
    rig: Rig,
    rng: Rng,
    mends: Vec<(Instant, Mend)>,
    /// The length of Redis's log at earlier times.
    log_lengths: Vec<(Instant, u64)>,
    is_submitted: bool,
}

impl Stage {
    pub fn new(broker: Server, recorded: &Path, seed: u64) -> Stage {
        let mut rig = Rig::on(Desk::new(), "", Some(broker)).impatient();
        use_replaying_engine(&mut rig.desk, recorded);
        rig.desk.export("PLYTALE_FLEET__LEASE_SECONDS", "2");
        // So that items wait their turn.
        rig.desk.export("PLYTALE_FLEET__WINDOW", "2");
        let bucket = Bucket::for_desk(&mut rig.desk);
        let ports = [rig.redis.ports[0], rig.broker_port(), bucket.port];
        let processes = COMMANDS.map(|_| Process { role: None, ways: ports.map(Proxy::to) }).into();
        let (mends, log_lengths) = Default::default();
        Stage {
            processes,
            bucket,
            rig,
            rng: Rng::with_seed(seed),
            mends,
            log_lengths,
            is_submitted: false,
        }
    }

    /// Returns the broker, and whether the run had to be submitted again because Redis lost it.
    pub fn play(mut self, faults: &[(f64, Fault)], searches: u64) -> (Server, bool) {
        (0..COMMANDS.len()).for_each(|index| self.start(index));
        for (share, fault) in faults {
            let started = Instant::now();
            while (self.length_of("searches") as f64) < share * searches as f64
                && started.elapsed() < LONGEST_GAP
            {
                self.tick();
            }
            self.inflict(*fault);
        }
        wait_until("the faults are over and the run is submitted", || {
            self.tick();
            self.mends.is_empty() && self.is_submitted
        });

        self.wait_until_redis_has_no_run();
        let status = self.rig.status("run");
        let is_lost = status["state"] == "lost";
        if is_lost {
            assert!(faults.iter().any(|(_, fault)| matches!(fault, Fault::RollBackRedis(_))));
            assert!(status["problems"].to_string().contains("Submit it again"));
            self.rig.submit("run");
            self.wait_until_redis_has_no_run();
        }
        self.rig.ends_well("run");
        for (process, command) in self.processes.iter_mut().zip(COMMANDS).skip(PRODUCER + 1) {
            let role = process.role.as_mut().expect("it was started again");
            if let Some(status) = role.child.try_wait().expect("a child") {
                panic!("`{command}` has quit, with {status}");
            }
            assert_eq!(role.get("/healthz").0, 200);
        }
        self.processes.clear();
        self.delete_queues();
        (self.rig.broker.take().expect("its own"), is_lost)
    }

    fn start(&mut self, index: usize) {
        let process = &mut self.processes[index];
        let [redis, broker, store] = process.ways.each_ref().map(|way| way.port);
        let ways = [
            ("PLYTALE_FLEET__REDIS", &*format!("redis://127.0.0.1:{redis}")),
            ("PLYTALE_FLEET__BROKER", &format!("amqp://127.0.0.1:{broker}")),
            ("AWS_ENDPOINT", &format!("http://127.0.0.1:{store}")),
        ];
        process.role = Some(self.rig.start_with(COMMANDS[index], &ways));
    }

    fn inflict(&mut self, fault: Fault) {
        let mend = match fault {
            Fault::Kill(index, time) => {
                self.signal(index, Signal::KILL).then_some((time, Mend::Start(index)))
            }
            Fault::Terminate(index, time) => {
                self.signal(index, Signal::TERM).then_some((time, Mend::Start(index)))
            }
            Fault::Stop(index, time) => {
                self.signal(index, Signal::STOP).then_some((time, Mend::Continue(index)))
            }
            Fault::Harm(whose, way, harm) => {
                let processes = self.processes.iter().enumerate();
                for (_, process) in
                    processes.filter(|(index, _)| whose.is_none_or(|own| own == *index))
                {
                    process.ways[way as usize]
                        .harm(harm, || whose.is_none() || self.rng.u8(..3) > 0);
                }
                None
            }
            Fault::FillRedis(time) => {
                self.limit_redis("1");
                Some((time, Mend::FreeRedis))
            }
            Fault::FillStore(time) => {
                self.bucket.set_full(true);
                Some((time, Mend::FreeStore))
            }
            Fault::RollBackRedis(time) => {
                self.roll_back_redis(time);
                None
            }
            Fault::CrashBroker { loses_leaders } => {
                let broker = self.rig.broker.as_mut().expect("its own");
                broker.kill();
                if loses_leaders {
                    broker.forget_queue_names();
                }
                broker.resume();
                None
            }
        };
        self.mends.extend(mend.map(|(time, mend)| (Instant::now() + time, mend)));
    }

    /// False when there is no such process.
    fn signal(&self, index: usize, signal: Signal) -> bool {
        self.processes[index].role.as_ref().inspect(|role| role.signal(signal)).is_some()
    }

    fn tick(&mut self) {
        thread::sleep(TICK);
        let now = Instant::now();
        self.log_lengths.push((now, self.length_of(REDIS_LOG)));
        for (_, mend) in self.mends.extract_if(.., |(due, _)| *due <= now).collect::<Vec<_>>() {
            match mend {
                Mend::Start(PRODUCER) => (),
                Mend::Start(index) => self.start(index),
                Mend::Continue(index) => _ = self.signal(index, Signal::CONT),
                Mend::FreeRedis => self.limit_redis("0"),
                Mend::FreeStore => self.bucket.set_full(false),
            }
        }
        // A producer that has failed is run again, as a job would be.
        let producer = &mut self.processes[PRODUCER].role;
        match producer.as_mut().and_then(|role| role.child.try_wait().expect("a child")) {
            Some(status) if status.success() => (self.is_submitted, *producer) = (true, None),
            Some(_) => self.start(PRODUCER),
            None => (),
        }
    }

    fn length_of(&self, file: &str) -> u64 {
        fs::metadata(self.rig.desk.path(file)).map_or(0, |metadata| metadata.len())
    }

    fn limit_redis(&self, bytes: &str) {
        self.rig.redis::<()>(&["CONFIG", "SET", "maxmemory", bytes]);
    }

    fn roll_back_redis(&mut self, time: Duration) {
        self.rig.redis.kill();
        self.log_lengths.retain(|(at, _)| at.elapsed() >= time);
        let length = self.log_lengths.last().map_or(0, |(_, length)| *length);
        let log = fs::OpenOptions::new().write(true).open(self.rig.desk.path(REDIS_LOG));
        log.and_then(|log| log.set_len(length.min(log.metadata()?.len()))).expect("Redis's log");
        self.rig.redis.resume();
        wait_until("Redis has loaded", || self.rig.redis.ask::<u64>(&["DBSIZE"]).is_ok());
    }

    /// Asking Redis takes far less of the machine than `status` does.
    fn wait_until_redis_has_no_run(&self) {
        let key = format!("{}:v1:run:run", self.rig.namespace);
        wait_until("the run ends", || {
            thread::sleep(4 * TICK);
            !self.rig.redis::<bool>(&["EXISTS", &key])
        });
    }

    fn delete_queues(&self) {
        let (_connection, channel) = self.rig.channel();
        let of_lane = |lane| [Queue::Jobs(lane, ENGINE.clone()), Queue::Answered(lane)];
        let ahead = Haste::BOTH.map(|haste| Queue::Ahead(haste, ENGINE.clone()));
        for queue in Lane::BOTH.into_iter().flat_map(of_lane).chain(ahead).chain([Queue::Dead]) {
            let _ = RUNTIME.block_on(
                channel.queue_delete(queue.name(&self.rig.namespace).into(), Default::default()),
            );
        }
    }
}
