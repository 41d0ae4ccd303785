//! One conversation with an engine. After any fault it is dropped, never repaired.

use std::{io, path::Path, time::Duration};

use plytale_chess::{Answer, EngineId, Limits, Misfit, Question};
use tokio::time::{Instant, timeout};

use crate::{
    process::Process,
    uci::{self, Blocks, Output},
};

/// A fiftieth of what a slow core manages. An engine that talks on past its node cap at this
/// speed will never finish.
const SLOWEST_NODES_PER_SECOND: u64 = 10_000;

/// What went wrong with an engine's process. After any of these the process is thrown away.
#[derive(Debug, thiserror::Error)]
pub enum Fault {
    /// The program could not be run.
    #[error("it cannot be started ({0})")]
    Start(io::Error),
    /// It closed its input or output, as it does when it crashes.
    #[error("it quit")]
    Quit,
    /// It stopped replying, reading its input or using the CPU, for longer than is allowed.
    #[error("it stopped responding")]
    Hang,
    /// Its search went on for far longer than the node cap could take.
    #[error("its search did not end")]
    Endless,
    /// It printed a line that no working engine prints. This holds the first 60 characters.
    #[error("it printed {0:?}")]
    Garbage(String),
    /// It gave no name in the UCI handshake, or lacks `Hash`, `MultiPV` or `UCI_Chess960`.
    #[error("it does not speak UCI with the options {}", OPTIONS.join(", "))]
    NotUci,
    /// It is a Stockfish before 15.1, whose scores are on another scale. This holds its name.
    #[error("it is {0}, and Stockfish before 15.1 scores on another scale: install a newer one")]
    TooOld(String),
    /// Its search ended without a full set of lines with exact scores at any depth.
    #[error("it gave no complete line")]
    NoAnswer,
    /// Its answer does not fit the question, such as a line with an illegal move.
    #[error("it gave {0}")]
    Misfit(#[from] Misfit),
    /// It is not the engine that the question names, as after an upgrade. This holds what it is.
    #[error("it has become another engine, {0}")]
    Replaced(EngineId),
}

const OPTIONS: [&str; 3] = ["Hash", "MultiPV", "UCI_Chess960"];

pub struct Engine {
    process: Process,
    id: EngineId,
    hash_mb: Option<u32>,
    patience: Duration,
}

impl Engine {
    pub async fn start(path: &Path, patience: Duration) -> Result<Engine, Fault> {
        let mut process = Process::spawn(path, &[]).map_err(Fault::Start)?;
        // Loading the networks takes a while on a busy machine.
        let id =
            timeout(3 * patience, handshake(&mut process)).await.map_err(|_| Fault::Hang)??;
        let mut engine = Engine { process, id, hash_mb: None, patience };
        // With Chess960 on, castling has one spelling, king takes rook, in every kind of game.
        engine
            .write("setoption name Threads value 1\nsetoption name UCI_Chess960 value true\n")
            .await?;
        engine.write(uci::NEW_GAME).await?;
        Ok(engine)
    }

    pub fn id(&self) -> &EngineId {
        &self.id
    }

    pub async fn search(&mut self, question: &Question, limits: Limits) -> Result<Answer, Fault> {
        if self.hash_mb.replace(limits.hash_mb) != Some(limits.hash_mb) {
            self.write(&format!("setoption name Hash value {}\n", limits.hash_mb)).await?;
        }
        self.write(&uci::commands(question, limits)).await?;

        let started = Instant::now();
        let longest =
            Duration::from_secs(limits.node_cap / SLOWEST_NODES_PER_SECOND) + 3 * self.patience;
        let (mut blocks, mut vitals) =
            (Blocks::new(limits).until(question.steady()), Vitals::default());
        while started.elapsed() < longest {
            let Ok(line) = timeout(self.patience / 2, self.process.read_line()).await else {
                self.check(&mut vitals).await?;
                continue;
            };
            let line = line.ok().flatten().ok_or(Fault::Quit)?;
            match uci::parse(&line).map_err(|_| Fault::Garbage(line.chars().take(60).collect()))? {
                Output::Line(info) => {
                    vitals = Vitals::default();
                    let was_steady = blocks.is_steady();
                    blocks.push(info);
                    if blocks.is_steady() && !was_steady {
                        self.write("stop\n").await?;
                    }
                }
                Output::Ready | Output::Other => vitals.unanswered = 0,
                Output::BestMove => {
                    // Clearing is most of a shallow search, and goes on while the next is fetched.
                    self.write(uci::NEW_GAME).await?;
                    let answer = blocks.into_answer().ok_or(Fault::NoAnswer)?;
                    answer.fits(question)?;
                    return Ok(answer);
                }
            }
        }
        Err(Fault::Endless)
    }

    /// A deep search can be silent for minutes. It is alive while it uses the CPU and answers
    /// `isready`, which Stockfish does during a search.
    async fn check(&mut self, vitals: &mut Vitals) -> Result<(), Fault> {
        let ticks = self.process.cpu_ticks();
        vitals.idle = if ticks.is_some() && ticks == vitals.ticks { vitals.idle + 1 } else { 0 };
        if vitals.idle >= 2 || vitals.unanswered >= 2 {
            return Err(Fault::Hang);
        }
        (vitals.ticks, vitals.unanswered) = (ticks, vitals.unanswered + 1);
        self.write("isready\n").await
    }

    async fn write(&mut self, lines: &str) -> Result<(), Fault> {
        timeout(self.patience, self.process.write(lines))
            .await
            .map_err(|_| Fault::Hang)?
            .map_err(|_| Fault::Quit)
    }
}

/// Signs of life, taken at each half of the patience that passes in silence.
#[derive(Default)]
struct Vitals {
    ticks: Option<u64>,
    /// Checks in a row with no CPU time used.
    idle: u8,
    /// Checks in a row with no reply.
    unanswered: u8,
}

async fn handshake(process: &mut Process) -> Result<EngineId, Fault> {
    const MOST_LINES: usize = 1000;
    process.write("uci\n").await.map_err(|_| Fault::Quit)?;
    let (mut name, mut networks, mut missing) = (None, Vec::new(), OPTIONS.to_vec());
    for _ in 0..MOST_LINES {
        let line = process.read_line().await.ok().flatten().ok_or(Fault::Quit)?;
        match line.split_whitespace().collect::<Vec<_>>()[..] {
            ["id", "name", ref words @ ..] => name = Some(words.join(" ")),
            ["option", "name", option, .., "default", file] if option.starts_with("EvalFile") => {
                networks.push(file.to_owned());
            }
            ["option", "name", option, ..] => missing.retain(|wanted| *wanted != option),
            ["uciok"] => break,
            _ => (),
        }
    }
    match name.filter(|_| missing.is_empty()) {
        Some(name) if is_too_old(&name) => Err(Fault::TooOld(name)),
        Some(name) => Ok(EngineId::new(&name, &networks)),
        None => Err(Fault::NotUci),
    }
}

/// A development build of those years has a date of six digits for its version.
fn is_too_old(name: &str) -> bool {
    let version = name.strip_prefix("Stockfish ").and_then(|rest| rest.split(' ').next());
    let mut numbers =
        version.into_iter().flat_map(|version| version.split('.')).map(str::parse::<u32>);
    match (numbers.next(), numbers.next()) {
        (Some(Ok(major)), minor) => {
            (major, minor.and_then(Result::ok).unwrap_or(0)) < (15, 1) || major >= 10_000
        }
        _ => false,
    }
}
