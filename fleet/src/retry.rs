//! Waiting for a server that has gone away.

use std::{
    sync::atomic::{AtomicBool, Ordering::Relaxed},
    time::Duration,
};

use plytale_settings::Secret;
use tokio::time::{Instant, sleep};

use crate::{FleetError, Result, Server, pulse, trouble::Trouble};

const FIRST_PAUSE: Duration = Duration::from_millis(100);
const LONGEST_PAUSE: Duration = Duration::from_secs(5);

/// How long to keep trying a server that cannot be used.
#[derive(Clone, Copy, Debug)]
pub enum Patience {
    /// A long-running role waits for as long as it takes.
    Endless,
    /// A command waits this long for a server that it has reached before. One that it has never
    /// reached is more likely a wrong setting.
    Limited(Duration),
}

/// A failed attempt, classed by what happens next.
pub enum Failure {
    Passing(String),
    Final(String),
}

impl Failure {
    pub fn silence(timeout: Duration) -> Failure {
        Failure::Passing(format!("it did not answer within {} s", timeout.as_secs()))
    }
}

pub struct Retry {
    server: Server,
    url: Secret,
    patience: Patience,
    reached: AtomicBool,
}

impl Retry {
    pub fn new(server: Server, url: &Secret, patience: Patience) -> Retry {
        Retry { server, url: url.clone(), patience, reached: AtomicBool::new(false) }
    }

    /// An attempt that failed may have taken effect, so each must be safe to repeat.
    pub async fn run<T, F>(&self, mut attempt: impl FnMut() -> F) -> Result<T>
    where
        F: Future<Output = Result<T, Failure>>,
    {
        let (started, mut pause, mut trouble) = (Instant::now(), FIRST_PAUSE, None);
        loop {
            let may_wait = || match self.patience {
                Patience::Endless => true,
                Patience::Limited(limit) => self.reached.load(Relaxed) && started.elapsed() < limit,
            };
            let outcome = attempt().await;
            pulse::beat();
            match outcome {
                Ok(value) => {
                    self.reached.store(true, Relaxed);
                    return Ok(value);
                }
                Err(Failure::Passing(cause)) if may_wait() => {
                    let error = self.error(&cause);
                    tracing::warn!(%error, "trying again");
                    trouble.replace(Trouble::new(error.to_string()));
                }
                Err(Failure::Passing(cause) | Failure::Final(cause)) => {
                    return Err(self.error(&cause));
                }
            }
            // Jitter keeps a thousand workers from coming back at once.
            sleep(pause.mul_f64(0.5 + fastrand::f64() / 2.0)).await;
            pause = LONGEST_PAUSE.min(2 * pause);
        }
    }

    pub fn error(&self, cause: &str) -> FleetError {
        let (place, cause) = (self.url.to_string(), self.url.scrub(cause));
        FleetError::Unavailable { server: self.server, place, cause }
    }
}
