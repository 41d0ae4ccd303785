//! An engine's process: lines in, lines out, and an end that is certain.

use std::{
    ffi::OsStr,
    fs, io,
    path::Path,
    process::Stdio,
    thread,
    time::{Duration, Instant},
};

use rustix::process::{Pid, Signal, WaitId, WaitIdOptions, kill_process_group, waitid};
use tokio::{
    io::{AsyncBufReadExt, AsyncReadExt, AsyncWriteExt, BufReader},
    process::{Child, ChildStdin, ChildStdout, Command},
};

/// Ten times the longest line that Stockfish can print.
const LONGEST_LINE: usize = 16 * 1024;
/// How long an engine has to end after `quit`, and again after SIGTERM.
const GRACE: Duration = Duration::from_millis(400);

/// The engine has a process group of its own. So Ctrl-C reaches only Plytale, and an engine that
/// a wrapper script started ends with its script.
pub struct Process {
    _child: Child,
    group: Pid,
    input: ChildStdin,
    output: BufReader<ChildStdout>,
    partial: Vec<u8>,
}

impl Process {
    /// Starts a program.
    pub fn spawn(path: &Path, arguments: &[&OsStr]) -> io::Result<Process> {
        let mut command = Command::new(path);
        command.args(arguments);
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null()).process_group(0);
        die_with_parent(&mut command);
        let mut child = command.spawn()?;
        let group = child.id().and_then(|id| Pid::from_raw(id.try_into().ok()?));
        match (group, child.stdin.take(), child.stdout.take()) {
            (Some(group), Some(input), Some(output)) => Ok(Process {
                _child: child,
                group,
                input,
                output: BufReader::new(output),
                partial: Vec::new(),
            }),
            _ => Err(io::ErrorKind::BrokenPipe.into()),
        }
    }

    /// Sends text to its input.
    pub async fn write(&mut self, lines: &str) -> io::Result<()> {
        self.input.write_all(lines.as_bytes()).await?;
        self.input.flush().await
    }

    /// The next line, or `None` at the end. Safe to cancel. An endless line comes in pieces.
    pub async fn read_line(&mut self) -> io::Result<Option<String>> {
        let room = LONGEST_LINE.saturating_sub(self.partial.len()) as u64;
        (&mut self.output).take(room).read_until(b'\n', &mut self.partial).await?;
        let whole = self.partial.ends_with(b"\n") || self.partial.len() >= LONGEST_LINE;
        let line = std::mem::take(&mut self.partial);
        Ok(whole.then(|| String::from_utf8_lossy(&line).trim().to_owned()))
    }

    /// The CPU time of the whole group in clock ticks, on a system that has `/proc`.
    pub fn cpu_ticks(&self) -> Option<u64> {
        let group = self.group.as_raw_nonzero().to_string();
        let ticks = |entry: fs::DirEntry| {
            let stat = fs::read_to_string(entry.path().join("stat")).ok()?;
            // After the name, which may hold anything: state, parent, group, …, user, system.
            let fields: Vec<&str> = stat.rsplit_once(')')?.1.split_whitespace().collect();
            let number = |index: usize| fields.get(index)?.parse::<u64>().ok();
            (*fields.get(2)? == group).then_some(number(11)? + number(12)?)
        };
        fs::read_dir("/proc").ok()?.flatten().filter_map(ticks).reduce(|sum, ticks| sum + ticks)
    }
}

impl Process {
    fn ends_soon(&self) -> bool {
        let options = WaitIdOptions::EXITED | WaitIdOptions::NOWAIT | WaitIdOptions::NOHANG;
        let started = Instant::now();
        while started.elapsed() < GRACE {
            if !matches!(waitid(WaitId::Pid(self.group), options), Ok(None)) {
                return true;
            }
            thread::sleep(Duration::from_millis(2));
        }
        false
    }
}

/// Stockfish 18 keeps its networks in shared memory, which it frees only if it is asked to end.
impl Drop for Process {
    fn drop(&mut self) {
        // These fail only when the group has ended already, or the pipe is full.
        let _ = rustix::io::write(&self.input, b"quit\n");
        if !self.ends_soon() {
            let _ = kill_process_group(self.group, Signal::TERM);
            self.ends_soon();
        }
        let _ = kill_process_group(self.group, Signal::KILL);
        // The wait is short, and lets the child's own destructor reap it, so that no zombie is left.
        let _ = waitid(WaitId::Pid(self.group), WaitIdOptions::EXITED | WaitIdOptions::NOWAIT);
    }
}

/// Covers a `kill -9` of Plytale, when no destructor runs. The signal comes when the spawning
/// thread ends, so engines are started on the runtime's own threads, which last.
#[cfg(target_os = "linux")]
#[allow(unsafe_code)]
fn die_with_parent(command: &mut Command) {
    // SAFETY: the closure makes one system call and allocates nothing, as is required after a fork.
    unsafe {
        command
            .pre_exec(|| Ok(rustix::process::set_parent_process_death_signal(Some(Signal::TERM))?));
    }
}

/// Elsewhere, Stockfish quits when its input closes.
#[cfg(not(target_os = "linux"))]
fn die_with_parent(_: &mut Command) {}
