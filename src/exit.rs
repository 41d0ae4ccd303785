//! How the program ends.

use std::{fmt, io, process::ExitCode};

use tokio::signal::unix::{Signal, SignalKind, signal};

#[derive(Clone, Copy, Debug)]
pub enum Exit {
    Done,
    NothingDone,
    Usage,
    /// Some items were skipped or failed.
    Partly,
    Stopped(SignalKind),
}

impl Exit {
    pub fn after(done: u64, left_out: u64) -> Exit {
        match (done, left_out) {
            (0, _) => Exit::NothingDone,
            (_, 0) => Exit::Done,
            _ => Exit::Partly,
        }
    }
}

impl From<Exit> for ExitCode {
    fn from(exit: Exit) -> ExitCode {
        ExitCode::from(match exit {
            Exit::Done => 0,
            Exit::NothingDone => 1,
            Exit::Usage => 2,
            Exit::Partly => 3,
            // As a shell reports a process that the signal ended.
            Exit::Stopped(signal) => u8::try_from(128 + signal.as_raw_value()).unwrap_or(u8::MAX),
        })
    }
}

/// An error in the flags or the settings.
#[derive(Debug)]
pub struct Usage(String);

impl Usage {
    pub fn new(error: impl fmt::Display) -> Usage {
        Usage(error.to_string())
    }
}

impl fmt::Display for Usage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for Usage {}

/// A signal has ended a command, and this is what to do next.
#[derive(Debug)]
pub struct Stopped {
    pub signal: SignalKind,
    pub advice: String,
}

impl fmt::Display for Stopped {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Stopped. {}", self.advice)
    }
}

impl std::error::Error for Stopped {}

/// Ctrl-C and SIGTERM. SIGHUP is left alone, so that `nohup` works.
pub struct StopSignals {
    interrupt: Signal,
    terminate: Signal,
}

impl StopSignals {
    pub fn listen() -> io::Result<StopSignals> {
        Ok(StopSignals {
            interrupt: signal(SignalKind::interrupt())?,
            terminate: signal(SignalKind::terminate())?,
        })
    }

    pub async fn next(&mut self) -> SignalKind {
        tokio::select! {
            _ = self.interrupt.recv() => SignalKind::interrupt(),
            _ = self.terminate.recv() => SignalKind::terminate(),
        }
    }
}
