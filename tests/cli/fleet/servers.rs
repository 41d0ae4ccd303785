//! Private servers on free loopback ports.

use std::{
    fs,
    io::Write,
    net::{TcpListener, TcpStream},
    path::{Path, PathBuf},
    process::{Child, Command, Stdio},
    sync::{
        LazyLock,
        atomic::{AtomicU16, Ordering},
    },
};

use crate::desk::wait_until;

/// It takes seconds to start, so the tests that do not harm it share one, each in a namespace.
pub static SHARED_BROKER: LazyLock<Server> = LazyLock::new(|| {
    let folder = tempfile::tempdir().expect("a scratch folder").keep();
    Server::start(Kind::RabbitMq, &folder, "", true)
});

#[derive(Clone, Copy)]
pub enum Kind {
    Redis,
    ClusterNode,
    Sentinel,
    RabbitMq,
}

pub struct Server {
    kind: Kind,
    folder: PathBuf,
    /// The first is for clients, and the second is the broker's management API or a cluster's bus.
    pub ports: [u16; 4],
    process: Option<Child>,
}

/// Below the range from which the system picks, so a port stays free while its server restarts.
pub fn free_port() -> u16 {
    static NEXT: LazyLock<AtomicU16> =
        LazyLock::new(|| AtomicU16::new(10_000 + (std::process::id() % 40) as u16 * 500));
    let mut ports = std::iter::repeat_with(|| NEXT.fetch_add(1, Ordering::Relaxed));
    ports.find(|port| TcpListener::bind(("127.0.0.1", *port)).is_ok()).expect("a free port")
}

impl Server {
    pub fn start(kind: Kind, folder: &Path, settings: &str, removes_folder: bool) -> Server {
        fs::create_dir_all(folder).expect("a folder");
        fs::write(folder.join("extra.conf"), settings).expect("a writable folder");
        let mut server = Server {
            kind,
            folder: folder.into(),
            ports: [(); 4].map(|()| free_port()),
            process: None,
        };
        server.launch(removes_folder);
        server
    }

    pub fn resume(&mut self) {
        self.launch(false);
    }

    fn launch(&mut self, removes_folder: bool) {
        let script = concat!(env!("CARGO_MANIFEST_DIR"), "/scripts/server.sh");
        let mut command = Command::new("bash");
        command.args([
            "-c",
            if removes_folder { r#""$0" "$@"; rm -rf "$2""# } else { r#""$0" "$@""# },
            script,
        ]);
        command.arg(match self.kind {
            Kind::Redis => "redis",
            Kind::ClusterNode => "cluster-node",
            Kind::Sentinel => "sentinel",
            Kind::RabbitMq => "rabbitmq",
        });
        command.arg(&self.folder).args(self.ports.map(|port| port.to_string()));
        command.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null());
        self.process = Some(command.spawn().expect("bash"));
        wait_until("the server listens", || {
            let log = fs::read_to_string(self.folder.join("output.log")).unwrap_or_default();
            assert!(!log.contains("command not found") && !log.contains("BOOT FAILED"), "{log}");
            TcpStream::connect(("127.0.0.1", self.ports[0])).is_ok()
        });
    }

    /// Leaves a stopped broker's queues as a crash just after their making does: it has not yet
    /// written their names to its directory on disk, and so they never elect a leader.
    pub fn forget_queue_names(&self) {
        let node = format!("plytale{}@localhost", self.ports[0]);
        let names = self.folder.join(format!("data/{node}/quorum/{node}/names.dets"));
        fs::remove_file(names).expect("the broker's directory of queues");
    }

    /// One command to a Redis or a Sentinel.
    pub fn ask<T: redis::FromRedisValue>(&self, command: &[&str]) -> redis::RedisResult<T> {
        let mut connection = redis::Client::open(("127.0.0.1", self.ports[0]))?.get_connection()?;
        redis::cmd(command[0]).arg(&command[1..]).query(&mut connection)
    }

    /// As by a crash.
    pub fn kill(&mut self) {
        if let Some(mut process) = self.process.take() {
            let _ = process.stdin.as_mut().map(|input| input.write_all(b"kill\n"));
            process.wait().expect("the server ends");
        }
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.kill();
    }
}
