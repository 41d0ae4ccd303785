//! The commands and their flags.

mod concepts;
mod explain;
mod generator;
mod players;
mod puzzles;
mod store;
mod stories;

use std::{num::NonZeroUsize, path::PathBuf};

use chrono::NaiveDate;
use clap::{
    ArgGroup, Args, Parser, Subcommand,
    builder::{PathBufValueParser, TypedValueParser},
};
pub use concepts::{Concepts, Discover, ExplainMove, GameFlags, GameName, Measure};
pub use explain::Explain;
pub use generator::{Generate, Train, Tune};
pub use players::{Baseline, Diagnose, Export, Open, Report, SurveyFlags};
use plytale_fleet::{Lane, RunId};
use plytale_producer::site::UserName;
use plytale_settings::Config;
use plytale_story::{tags::Speed, words::Language};
pub use puzzles::{Evolve, Mine, Puzzles, Score};
pub use store::{Erase, Prune};
pub use stories::{
    Catalogue, Diff, Moments, Publish, Recheck, Regenerate, ResultFlags, Serve, Stats,
};

use crate::terminal::{Detail, Screen};

/// Turns chess games into short, true stories about their mistakes.
#[derive(Parser)]
#[command(
    version,
    after_help = "Exit status: 0 all done, 1 nothing done, 2 wrong usage, 3 some items skipped or failed."
)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Command,
}

#[derive(Subcommand)]
pub enum Command {
    /// Review your games in a browser
    Open(Open),
    /// Tell the mistakes in games and story sets
    Tell(Tell),
    /// Say why a move is good or bad, or what to do in a position
    Explain(Explain),
    /// Write a site that shows a run's stories on a board
    Report(Report),
    /// Write a run's stories as annotated PGN
    Export(Export),
    /// Find the tactics that a player keeps missing and allowing
    Diagnose(Diagnose),
    /// Measure the figures that a diagnosis compares a player with
    Baseline(Baseline),
    /// Find, rank and compose positions with one surprising solution
    #[command(subcommand)]
    Puzzles(Puzzles),
    /// Discover the concepts of chess, Go or shogi, and explain moves with them
    #[command(subcommand)]
    Concepts(Concepts),
    /// Read input and report on it, without an engine
    Check(Check),
    /// Tell the catalogue or earlier stories again, searching only what the cache lacks
    Regenerate(Regenerate),
    /// Put the claims of stories to deeper searches, and correct them
    Recheck(Recheck),
    /// Show what changed between two runs
    Diff(Diff),
    /// Count how mistakes are told
    Stats(Stats),
    /// Write one flat row for each moment, as CSV or Parquet
    Moments(Moments),
    /// Make a run the latest, or roll back
    Publish(Publish),
    /// Keep the sources of the production stories
    #[command(subcommand)]
    Catalogue(Catalogue),
    /// Delete old runs, and the stories that only they refer to
    Prune(Prune),
    /// Delete a player's stories, and take their name out of all others
    Erase(Erase),
    /// Serve the HTTP API and the review app
    Serve(Serve),
    /// Start a run on the fleet, and print its id
    Submit(Submit),
    /// Show how a run stands, or the whole fleet
    Status(Status),
    /// Write a run's stories to a folder
    Fetch(Fetch),
    /// Stop a run. The stories that are told already can be fetched
    Cancel(OneRun),
    /// Try a run's failed items again
    Retry(OneRun),
    /// Search the fleet's positions with this machine's engines
    Worker(Worker),
    /// Turn the fleet's answers into further jobs and stories
    Aggregator,
}

#[derive(Args)]
pub struct Tell {
    #[command(flatten)]
    pub input: InputFlags,
    #[command(flatten)]
    pub output: OutputFlags,
    #[command(flatten)]
    pub search: SearchFlags,
    #[command(flatten)]
    pub place: PlaceFlags,
}

#[derive(Args)]
pub struct Check {
    #[command(flatten)]
    pub input: InputFlags,
    /// Print the report as JSON
    #[arg(long)]
    pub json: bool,
}

#[derive(Args)]
pub struct Submit {
    #[command(flatten)]
    pub input: InputFlags,
    #[command(flatten)]
    pub search: SearchFlags,
    #[command(flatten)]
    pub run: RunFlags,
}

#[derive(Args)]
pub struct Status {
    pub run: Option<RunId>,
    /// Print it as JSON
    #[arg(long)]
    pub json: bool,
}

#[derive(Args)]
pub struct Fetch {
    pub run: RunId,
    #[command(flatten)]
    pub output: OutputFlags,
    /// Wait for the run to end
    #[arg(long)]
    pub wait: bool,
}

#[derive(Args)]
pub struct OneRun {
    pub run: RunId,
}

#[derive(Args)]
pub struct Worker {
    /// The lanes to serve: users, nightly, or both
    #[arg(
        long = "lane",
        value_name = "LANE",
        value_delimiter = ',',
        default_value = "users,nightly"
    )]
    pub lanes: Vec<Lane>,
    /// The Stockfish to use
    #[arg(long, value_name = "PATH", value_parser = path())]
    pub engine: Option<PathBuf>,
    /// A folder of Maia's weights, for the runs that use them
    #[arg(long, value_name = "DIR", value_parser = path())]
    pub maia: Option<PathBuf>,
    /// A folder of Syzygy tablebases, for the runs that use them
    #[arg(long, value_name = "DIR", value_parser = path())]
    pub syzygy: Option<PathBuf>,
    /// How many engines to run [default: one for each core]
    #[arg(long, value_name = "N")]
    pub engines: Option<NonZeroUsize>,
}

#[derive(Args)]
#[command(next_help_heading = "Input")]
#[command(group(ArgGroup::new("source").required(true).multiple(true).args(["inputs", "lichess", "chesscom", "fen"])))]
pub struct InputFlags {
    /// PGN files, story sets, the sites' JSON, folders of them, or - for standard input
    #[arg(value_name = "INPUT")]
    pub inputs: Vec<PathBuf>,
    /// This Lichess user's games
    #[arg(long, value_name = "NAME")]
    pub lichess: Option<UserName>,
    /// This Chess.com user's games
    #[arg(long, value_name = "NAME")]
    pub chesscom: Option<UserName>,
    /// One position, before the move
    #[arg(long, requires = "played")]
    pub fen: Option<String>,
    /// The move that was played in it
    #[arg(long = "move", value_name = "MOVE", requires = "fen")]
    pub played: Option<String>,
    /// Only this player's games, told to them as "you"
    #[arg(long, value_name = "NAME")]
    pub player: Option<String>,
    /// Only the latest N games [default: 10 from a site, and all from files]
    #[arg(long, value_name = "N")]
    pub latest: Option<NonZeroUsize>,
    /// Only ultrabullet, bullet, blitz, rapid, classical or daily games
    #[arg(long, value_delimiter = ',')]
    pub speed: Vec<Speed>,
    /// Only rated games
    #[arg(long)]
    pub rated: bool,
    /// Only games from this day on
    #[arg(long, value_name = "YYYY-MM-DD", value_parser = day)]
    pub since: Option<NaiveDate>,
}

fn day(text: &str) -> Result<NaiveDate, &'static str> {
    let day = text
        .replace(['.', '/'], "-")
        .parse()
        .ok()
        .filter(|_| text.find(['-', '.', '/']) == Some(4));
    day.ok_or("a day is written as in 2025-03-31")
}

#[derive(Args)]
#[command(next_help_heading = "Output")]
pub struct OutputFlags {
    /// The folder for stories.jsonl and run.json
    #[arg(long, value_name = "DIR", value_parser = path())]
    pub out: PathBuf,
    /// Print every moment of every game, and not only the key ones of a few
    #[arg(long)]
    pub all: bool,
    #[command(flatten)]
    pub language: LanguageFlag,
}

#[derive(Args, Clone, Copy)]
pub struct LanguageFlag {
    /// The language to word stories in: en, de, es or fr. Stored stories stay in English
    #[arg(long, value_name = "CODE", default_value = "en")]
    pub lang: Language,
}

impl OutputFlags {
    pub fn screen(&self) -> Screen {
        Screen::new(if self.all { Detail::All } else { Detail::Key })
            .in_language(self.language.lang)
    }
}

#[derive(Args, Clone)]
#[command(next_help_heading = "Search")]
pub struct SearchFlags {
    /// How deep to search: quick, standard (the default), production, or one of your own
    #[arg(long, value_name = "P")]
    pub profile: Option<String>,
    /// The Stockfish to use. On a fleet, workers with the same version search
    #[arg(long, value_name = "PATH", value_parser = path())]
    engine: Option<PathBuf>,
    /// A folder of Maia's weights, to follow the moves that people are likely to play
    #[arg(long, value_name = "DIR", value_parser = path())]
    maia: Option<PathBuf>,
    /// A folder of Syzygy tablebases, to judge and tell endings exactly
    #[arg(long, value_name = "DIR", value_parser = path())]
    syzygy: Option<PathBuf>,
}

impl SearchFlags {
    pub fn over(self, config: Config) -> Config {
        let (profile, engine) =
            (self.profile.unwrap_or(config.profile), self.engine.or(config.engine));
        Config {
            profile,
            engine,
            maia: self.maia.or(config.maia),
            syzygy: self.syzygy.or(config.syzygy),
            ..config
        }
    }
}

/// Where the searches are made.
#[derive(Args)]
#[command(next_help_heading = "Search")]
pub struct PlaceFlags {
    /// How many engines to run [default: one for each core]
    #[arg(long, value_name = "N", conflicts_with = "fleet")]
    engines: Option<NonZeroUsize>,
    /// The file that keeps the engine's answers [default: ~/.cache/plytale/cache.sqlite]
    #[arg(long, value_name = "FILE", conflicts_with = "fleet", value_parser = path())]
    cache: Option<PathBuf>,
    /// Search on the fleet: submit, wait and fetch
    #[arg(long)]
    pub fleet: bool,
    #[command(flatten)]
    pub run: RunFlags,
}

impl PlaceFlags {
    pub fn over(&self, config: Config) -> Config {
        let (engines, cache) =
            (self.engines.or(config.engines), self.cache.clone().or(config.cache));
        Config { engines, cache, ..config }
    }
}

#[derive(Args)]
#[command(next_help_heading = "Fleet")]
pub struct RunFlags {
    /// The run's id. Using it again with the same input adds nothing twice [default: a new one]
    #[arg(long, value_name = "ID", alias = "run-id")]
    pub run: Option<RunId>,
    /// users, or nightly for work that can wait [default: nightly for regenerate and recheck]
    #[arg(long)]
    pub lane: Option<Lane>,
    /// Add the items to the catalogue too
    #[arg(long)]
    pub catalogue: bool,
}

/// A shell leaves the `~` of `--out=~/games` as it is.
fn path() -> impl TypedValueParser<Value = PathBuf> {
    PathBufValueParser::new().map(|path| plytale_fleet::config::with_home(&path))
}
