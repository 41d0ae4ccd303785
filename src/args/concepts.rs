//! The flags of the commands that discover concepts and explain moves with them.

use std::{num::NonZeroUsize, path::PathBuf};

use clap::{ArgGroup, Args, Subcommand, ValueEnum, value_parser};
use plytale_fleet::Lane;

use super::path;

#[derive(Subcommand)]
pub enum Concepts {
    /// Label positions with the engine, and find the concepts that tell winning from losing
    Discover(Discover),
    /// Measure how well a library explains the mistakes of held-out games
    Measure(Measure),
    /// Name up to three concepts that set the engine's move apart from another
    Explain(ExplainMove),
    /// Print a library's concepts, or the names that expressions can use
    List(List),
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum GameName {
    Chess,
    Go,
    Shogi,
}

#[derive(Args)]
pub struct Discover {
    /// Files or folders of games: PGN, SGF, or a line of USI for each. Without any, the engine plays itself
    #[arg(value_name = "INPUT", value_parser = path())]
    pub inputs: Vec<PathBuf>,
    /// The folder for library.json. A discovery that is in it goes on
    #[arg(long, value_name = "DIR", value_parser = path())]
    pub out: PathBuf,
    /// How many positions to label, half of them winning [default: 4000]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(4..=200_000))]
    pub positions: Option<u32>,
    /// Stop after this round of proposals, counting those of earlier runs
    #[arg(long, value_name = "N", default_value_t = 30)]
    pub rounds: usize,
    /// The random seed [default: 1]
    #[arg(long, value_name = "S")]
    pub seed: Option<u64>,
    /// Ask a language model for the proposals, at an OpenAI-compatible address such as http://localhost:8080/v1
    #[arg(long, value_name = "URL", requires = "model")]
    pub endpoint: Option<String>,
    /// The model to ask there
    #[arg(long, value_name = "NAME", requires = "endpoint")]
    pub model: Option<String>,
    /// The environment variable that holds the endpoint's key
    #[arg(long, value_name = "NAME", requires = "endpoint")]
    pub key_variable: Option<String>,
    #[command(flatten)]
    pub game: GameFlags,
}

#[derive(Args)]
pub struct Measure {
    /// Files or folders of games, as for `discover`. Only the held-out quarter is used
    #[arg(value_name = "INPUT", value_parser = path())]
    pub inputs: Vec<PathBuf>,
    /// A library.json [default: the built-in one]
    #[arg(long, value_name = "FILE", value_parser = path())]
    pub library: Option<PathBuf>,
    /// How many episodes to measure on
    #[arg(long, value_name = "N", default_value_t = 100, value_parser = value_parser!(u16).range(1..))]
    pub episodes: u16,
    /// The random seed
    #[arg(long, value_name = "S", default_value_t = 1)]
    pub seed: u64,
    /// Keep the episodes in this folder, to carry on after a stop or to measure another library on them
    #[arg(long, value_name = "DIR", value_parser = path())]
    pub out: Option<PathBuf>,
    /// Print the result as JSON
    #[arg(long)]
    pub json: bool,
    #[command(flatten)]
    pub game: GameFlags,
}

#[derive(Args)]
#[command(group(ArgGroup::new("start").required(true).args(["record", "position"])))]
#[command(group(ArgGroup::new("which").required(true).multiple(true).args(["ply", "played"])))]
pub struct ExplainMove {
    /// A file of games, of which the first is used
    #[arg(value_name = "RECORD", value_parser = path())]
    pub record: Option<PathBuf>,
    /// The position before the move: FEN for chess, SGF for Go, SFEN for shogi
    #[arg(long, value_name = "TEXT", aliases = ["fen", "sgf", "sfen"])]
    pub position: Option<String>,
    /// The record's Nth move, counting both sides' [default: the position after its last]
    #[arg(long, value_name = "N", conflicts_with = "position")]
    pub ply: Option<NonZeroUsize>,
    /// The move, as in Nf3, Q16 or 7g7f [default: the record's]
    #[arg(long = "move", value_name = "MOVE")]
    pub played: Option<String>,
    /// A library.json [default: the built-in one]
    #[arg(long, value_name = "FILE", value_parser = path())]
    pub library: Option<PathBuf>,
    /// Also write a page with pictures of the boards
    #[arg(long, value_name = "FILE", value_parser = path())]
    pub html: Option<PathBuf>,
    /// Print the explanation as JSON
    #[arg(long)]
    pub json: bool,
    #[command(flatten)]
    pub game: GameFlags,
}

#[derive(Args)]
pub struct List {
    /// The game
    #[arg(long, value_name = "G")]
    pub game: GameName,
    /// A library.json [default: the built-in one]
    #[arg(long, value_name = "FILE", value_parser = path())]
    pub library: Option<PathBuf>,
    /// Print the game's things and qualities, with their definitions
    #[arg(long, conflicts_with = "library")]
    pub vocabulary: bool,
}

#[derive(Args)]
#[command(next_help_heading = "Game and engine")]
pub struct GameFlags {
    /// The game
    #[arg(long = "game", value_name = "G")]
    pub name: GameName,
    /// The Stockfish, KataGo or Fairy-Stockfish to use [default: the installed one]
    #[arg(long, value_name = "PATH", value_parser = path())]
    pub engine: Option<PathBuf>,
    /// How many engines to run [default: one for each core]
    #[arg(long, value_name = "N", conflicts_with = "fleet")]
    pub engines: Option<NonZeroUsize>,
    /// For Go, KataGo's network [default: a small one that is installed with it]
    #[arg(long, value_name = "FILE", value_parser = path())]
    pub network: Option<PathBuf>,
    /// For chess, the file that keeps the engine's answers [default: ~/.cache/plytale/cache.sqlite]
    #[arg(long, value_name = "FILE", conflicts_with = "fleet", value_parser = path())]
    pub cache: Option<PathBuf>,
    /// For chess, search on the fleet
    #[arg(long)]
    pub fleet: bool,
    /// The fleet's lane: users, or nightly for work that can wait [default: users]
    #[arg(long, requires = "fleet")]
    pub lane: Option<Lane>,
}
