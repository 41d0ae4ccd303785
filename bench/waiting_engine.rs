//! An engine that only waits for as long as Stockfish took, and then repeats what it said. A
//! thousand of them fit on two cores.
//!
//! `speed/crowd.py` fills the folder `RECORDED`, and reads the file `waits` that this adds to.

use std::{
    env, fs,
    io::{self, Write},
    path::{Path, PathBuf},
    sync::mpsc::{self, Receiver},
    thread,
    time::{Duration, SystemTime},
};

use anyhow::Context;
use plytale_chess::{Answer, Score, digest};

/// The speed of an engine of the sizing page.
const NODES_PER_SECOND: f64 = 850_000.0;
/// A worker starts by timing a search that no run has recorded.
const UNRECORDED: &str = "info depth 1 score cp 0 nodes 100000 pv e2e4\n";

fn main() -> anyhow::Result<()> {
    let folder = PathBuf::from(env::var_os("RECORDED").context("RECORDED names no folder")?);
    let mut waits = fs::OpenOptions::new().create(true).append(true).open("waits")?;
    let (sender, commands) = mpsc::channel();
    thread::spawn(move || {
        io::stdin().lines().map_while(Result::ok).try_for_each(|own| sender.send(own))
    });
    let (mut lines, mut position) = (String::new(), String::new());
    while let Ok(command) = commands.recv() {
        match command.split(' ').collect::<Vec<_>>()[..] {
            ["uci"] => say(&fs::read_to_string(folder.join("uci"))?)?,
            ["isready"] => say("readyok\n")?,
            ["quit"] => break,
            ["setoption", _, "MultiPV", _, count] => lines = count.to_owned(),
            ["position", "fen", ref rest @ ..] => position = rest.join(" "),
            ["go", _, depth, _, _, ref only @ ..] => {
                let name =
                    [&lines, &position].map(String::as_str).into_iter().chain(only.iter().copied());
                let answers = recorded(&folder.join(digest(Vec::from_iter(name).join(" "))));
                let waited = search(&answers, depth.parse()?, &commands)?;
                let now = SystemTime::UNIX_EPOCH.elapsed()?.as_secs_f64();
                waits.write_all(format!("{now:.3} {:.4}\n", waited.as_secs_f64()).as_bytes())?;
            }
            _ => (),
        }
    }
    Ok(())
}

/// One position's answers at several depths, shallowest first. Each is a file in its folder.
fn recorded(folder: &Path) -> Vec<Answer> {
    let files = fs::read_dir(folder).into_iter().flatten().flatten();
    let mut answers =
        Vec::from_iter(files.filter_map(|file| Answer::from_bytes(&fs::read(file.path()).ok()?)));
    answers.sort_by_key(|answer| answer.depth);
    answers.dedup_by_key(|answer| answer.depth);
    answers
}

/// Goes through the answers up to a depth, until it is told to stop. Returns the time that
/// Stockfish took to get as far.
fn search(answers: &[Answer], depth: u8, commands: &Receiver<String>) -> io::Result<Duration> {
    let (mut waited, mut reached) = (Duration::ZERO, 0);
    for answer in answers.iter().filter(|answer| answer.depth <= depth) {
        let time = Duration::from_secs_f64(answer.nodes as f64 / NODES_PER_SECOND);
        if commands.recv_timeout(time.saturating_sub(waited)).is_ok() {
            break;
        }
        say(&output(answer, reached))?;
        (waited, reached) = (time, answer.depth);
    }
    say(&format!("{}bestmove 0000\n", if reached == 0 { UNRECORDED } else { "" }))?;
    Ok(waited)
}

/// An answer's lines for the depths after `reached`.
fn output(answer: &Answer, reached: u8) -> String {
    let line = |depth: u8, rank: usize, score: Score, moves: String| {
        let score = match score {
            Score::Cp(cp) => format!("cp {cp}"),
            Score::Mates(moves) => format!("mate {moves}"),
            Score::Mated(moves) => format!("mate -{moves}"),
        };
        let nodes = if depth == answer.depth { answer.nodes } else { 0 };
        format!("info depth {depth} multipv {rank} score {score} nodes {nodes} pv {moves}\n")
    };
    let earlier = answer.on_the_way.iter().filter(|own| own.depth > reached).flat_map(|own| {
        own.ranking
            .iter()
            .zip(1..)
            .map(|((uci, score), rank)| line(own.depth, rank, *score, uci.to_string()))
    });
    let last = answer.variations.iter().zip(1..).map(|(own, rank)| {
        let moves = Vec::from_iter(own.moves.iter().map(ToString::to_string));
        line(answer.depth, rank, own.score, moves.join(" "))
    });
    earlier.chain(last).collect()
}

fn say(text: &str) -> io::Result<()> {
    io::stdout().write_all(text.as_bytes())
}
