//! A way to a server on loopback, on which connections can be harmed.

use std::{
    future::pending,
    sync::{Arc, Mutex, MutexGuard},
    time::Duration,
};

use tokio::{
    io::{AsyncRead, AsyncReadExt, AsyncWrite, AsyncWriteExt},
    net::{TcpListener, TcpStream},
    sync::watch,
    task::{JoinHandle, JoinSet},
    time::{Instant, sleep_until},
};

use super::rig::RUNTIME;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Harm {
    /// Bytes are held back for a time, on new connections too, and then arrive.
    Stall(Duration),
    Cut,
    /// The socket stays open at both ends, and its bytes are dropped for good.
    BlackHole,
}

pub struct Proxy {
    pub port: u16,
    shared: Arc<Mutex<Shared>>,
    accepting: JoinHandle<()>,
}

struct Shared {
    target: u16,
    stalled_until: Instant,
    connections: Vec<watch::Sender<Option<Harm>>>,
}

impl Proxy {
    pub fn to(target: u16) -> Proxy {
        let listener = RUNTIME.block_on(TcpListener::bind("127.0.0.1:0")).expect("a free port");
        let port = listener.local_addr().expect("an address").port();
        let shared = Arc::new(Mutex::new(Shared {
            target,
            stalled_until: Instant::now(),
            connections: Vec::new(),
        }));
        Proxy { port, accepting: RUNTIME.spawn(accept(listener, shared.clone())), shared }
    }

    /// Harms those of the open connections that `is_hit` picks, and returns how many they are.
    pub fn harm(&self, harm: Harm, mut is_hit: impl FnMut() -> bool) -> usize {
        let mut shared = locked(&self.shared);
        shared
            .connections
            .retain(|connection| !connection.is_closed() && connection.borrow().is_none());
        if let Harm::Stall(time) = harm {
            shared.stalled_until = Instant::now() + time;
            return shared.connections.len();
        }
        let hit: Vec<_> = shared.connections.iter().filter(|_| is_hit()).collect();
        hit.iter().for_each(|connection| _ = connection.send_replace(Some(harm)));
        hit.len()
    }

    /// New connections go to another server, as they do when a name is moved.
    pub fn redirect(&self, target: u16) {
        locked(&self.shared).target = target;
    }
}

impl Drop for Proxy {
    fn drop(&mut self) {
        self.accepting.abort();
    }
}

fn locked(shared: &Mutex<Shared>) -> MutexGuard<'_, Shared> {
    shared.lock().expect("no panic")
}

async fn accept(listener: TcpListener, shared: Arc<Mutex<Shared>>) {
    let mut relays = JoinSet::new();
    while let Ok((client, _)) = listener.accept().await {
        let (harm, harmed) = watch::channel(None);
        locked(&shared).connections.push(harm);
        relays.spawn(relay(client, harmed, shared.clone()));
    }
}

async fn relay(
    mut client: TcpStream,
    mut harmed: watch::Receiver<Option<Harm>>,
    shared: Arc<Mutex<Shared>>,
) {
    let target = locked(&shared).target;
    let Ok(mut server) = TcpStream::connect(("127.0.0.1", target)).await else { return };
    let _ = (client.set_nodelay(true), server.set_nodelay(true));
    let ((mut from_client, to_client), (mut from_server, to_server)) =
        (client.split(), server.split());
    let (mut to_client, mut to_server) = (to_client, to_server);
    let harm = tokio::select! {
        harm = harmed.wait_for(Option::is_some) => harm.ok().and_then(|harm| *harm),
        _ = pass_on(&mut from_client, &mut to_server, &shared) => None,
        _ = pass_on(&mut from_server, &mut to_client, &shared) => None,
    };
    if harm == Some(Harm::BlackHole) {
        let (mut one, mut other) = (tokio::io::sink(), tokio::io::sink());
        let _ = tokio::join!(
            tokio::io::copy(&mut from_client, &mut one),
            tokio::io::copy(&mut from_server, &mut other)
        );
        pending::<()>().await;
    }
}

async fn pass_on(
    from: &mut (impl AsyncRead + Unpin),
    to: &mut (impl AsyncWrite + Unpin),
    shared: &Mutex<Shared>,
) -> std::io::Result<()> {
    let mut buffer = vec![0; 16 << 10];
    loop {
        let count = from.read(&mut buffer).await?;
        let until = locked(shared).stalled_until;
        if until > Instant::now() {
            sleep_until(until).await;
        }
        if count == 0 {
            return Ok(());
        }
        to.write_all(&buffer[..count]).await?;
    }
}
