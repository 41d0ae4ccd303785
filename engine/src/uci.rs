//! The text of the UCI protocol: a question as commands, and a search's output as an answer.

use std::{collections::BTreeMap, str::SplitAsciiWhitespace};

use plytale_chess::{Answer, Iteration, Limits, Question, Score, Steady, Variation};
use shakmaty::uci::UciMove;

/// A line that no working engine prints.
#[derive(Debug, PartialEq, Eq)]
pub struct Garbage;

/// What a line that an engine prints during a search means.
#[derive(Debug, PartialEq, Eq)]
pub enum Output {
    /// An `info` line with a score and a line of moves.
    Line(Info),
    /// `bestmove`: the search has ended.
    BestMove,
    /// `readyok`: the reply to `isready`.
    Ready,
    /// Progress and chatter.
    Other,
}

/// One line of moves that a search reports, with its score, depth and rank. [`Blocks`] gathers
/// them.
#[derive(Debug, PartialEq, Eq)]
pub struct Info {
    depth: u8,
    multipv: usize,
    nodes: u64,
    /// The score is exact, and not a bound.
    exact: bool,
    variation: Variation,
}

/// Goes before each search, so that nothing is left in the hash and the answer repeats.
pub const NEW_GAME: &str = "ucinewgame\n";

/// The UCI commands that set up a question's position and start its search, each ending in a
/// newline. They do not set the size of the hash, or clear it.
pub fn commands(question: &Question, limits: Limits) -> String {
    let list = |word: &str, moves: &[UciMove]| match moves {
        [] => String::new(),
        _ => moves.iter().fold(format!(" {word}"), |list, uci| format!("{list} {uci}")),
    };

    format!(
        "setoption name MultiPV value {}\nposition fen {}{}\ngo depth {} nodes {}{}\n",
        limits.multipv,
        question.fen(),
        list("moves", question.history()),
        limits.depth,
        limits.node_cap,
        list("searchmoves", question.searchmoves()),
    )
}

/// Reads one line that an engine printed during a search.
pub fn parse(line: &str) -> Result<Output, Garbage> {
    let mut words = line.split_ascii_whitespace();
    match words.next() {
        Some("info") => info(words).ok_or(Garbage),
        Some("bestmove") => Ok(Output::BestMove),
        Some("readyok") => Ok(Output::Ready),
        None => Ok(Output::Other),
        Some(_) => Err(Garbage),
    }
}

fn info(mut words: SplitAsciiWhitespace) -> Option<Output> {
    let (mut depth, mut multipv, mut nodes, mut exact, mut score) = (None, 1, 0, true, None);
    while let Some(word) = words.next() {
        match word {
            "string" => break,
            "depth" => depth = Some(words.next()?.parse().ok()?),
            "multipv" => multipv = words.next()?.parse().ok()?,
            "nodes" => nodes = words.next()?.parse().ok()?,
            "cp" => score = Some(Score::Cp(words.next()?.parse().ok()?)),
            "mate" => {
                let moves: i16 = words.next()?.parse().ok()?;
                score =
                    Some(if moves > 0 { Score::Mates } else { Score::Mated }(moves.unsigned_abs()));
            }
            "lowerbound" | "upperbound" => exact = false,
            "pv" => {
                let moves = words.map(|word| word.parse().ok()).collect::<Option<_>>()?;
                let variation = Variation { score: score?, moves };
                return Some(Output::Line(Info {
                    depth: depth?,
                    multipv,
                    nodes,
                    exact,
                    variation,
                }));
            }
            _ => (),
        }
    }
    Some(Output::Other)
}

/// Gathers a search's lines into blocks, and keeps the sound ones.
///
/// A long or stopped search also prints bounds, and blocks of mixed depth in which a move can
/// appear twice. A block is sound when it is complete, exact, of one depth and without repeats.
pub struct Blocks {
    lines: usize,
    node_cap: u64,
    current: Vec<Info>,
    sound: BTreeMap<u8, Vec<Variation>>,
    nodes: u64,
    rule: Option<Steady>,
    is_steady: bool,
}

impl Blocks {
    /// Starts with no lines, for a search with these limits. A block has `limits.multipv` lines.
    pub fn new(limits: Limits) -> Blocks {
        let (lines, node_cap) = (limits.multipv.get().into(), limits.node_cap);
        let (current, sound) = Default::default();
        Blocks { lines, node_cap, current, sound, nodes: 0, rule: None, is_steady: false }
    }

    /// Makes the first block that meets `rule` the last. What the engine prints before it stops
    /// depends on timing, and is left out.
    #[must_use]
    pub fn until(self, rule: Option<Steady>) -> Blocks {
        Blocks { rule, ..self }
    }

    /// Whether a block has met the rule, so that the search can stop.
    pub fn is_steady(&self) -> bool {
        self.is_steady
    }

    /// Adds the next line that the engine printed. A line out of rank order drops the block that
    /// was being gathered.
    pub fn push(&mut self, info: Info) {
        if self.is_steady {
            return;
        }
        self.nodes = self.nodes.max(info.nodes);
        if info.multipv != self.current.len() + 1 {
            self.current.clear();
        }
        if info.multipv == self.current.len() + 1 {
            self.current.push(info);
        }
        if self.current.len() < self.lines {
            return;
        }
        let block = std::mem::take(&mut self.current);
        let (depth, first) = (block[0].depth, |info: &Info| info.variation.moves.first().copied());
        let sound = block.iter().enumerate().all(|(index, info)| {
            info.exact
                && info.depth == depth
                && block[..index].iter().all(|other| first(other) != first(info))
        });
        // What is printed on reaching the cap looks complete, but its last lines were cut off.
        if sound && (self.nodes < self.node_cap || self.sound.is_empty()) {
            self.sound.insert(depth, block.into_iter().map(|info| info.variation).collect());
            self.is_steady = self.rule.is_some_and(|rule| rule.is_met_by(&self.iterations()));
        }
    }

    fn iterations(&self) -> Vec<Iteration> {
        self.sound.iter().map(|(depth, block)| Iteration::of(*depth, block)).collect()
    }

    /// The answer from the deepest sound block, with the rankings of the shallower ones. `None` if
    /// no block was sound.
    pub fn into_answer(mut self) -> Option<Answer> {
        let (depth, variations) = self.sound.pop_last()?;
        let on_the_way = self.iterations();
        Some(Answer { depth, nodes: self.nodes, variations, on_the_way, likely: Vec::new() })
    }
}
