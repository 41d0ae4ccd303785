//! The flags of the puzzle commands.

use std::path::PathBuf;

use clap::{Args, Subcommand, value_parser};

use super::{Generate, PlaceFlags, SearchFlags, Train, Tune};

#[derive(Subcommand)]
pub enum Puzzles {
    /// Solve positions, and say whether each solution is unique and how surprising it is
    Score(Score),
    /// Find the puzzles in a run's games
    Mine(Mine),
    /// Compose new puzzles by mutating given ones
    Evolve(Evolve),
    /// Compose new puzzles with a neural network
    Generate(Generate),
    /// Train such a network on a file of puzzles
    Train(Train),
    /// Tune a trained network towards puzzles with one surprising solution
    Tune(Tune),
}

#[derive(Args)]
pub struct Score {
    /// Files with a position on each line (FEN, EPD, JSON or Lichess's CSV), or - for standard input
    #[arg(value_name = "INPUT", required = true)]
    pub inputs: Vec<PathBuf>,
    /// Print a line of JSON for each position
    #[arg(long)]
    pub json: bool,
    /// Also judge each by the published definitions of unique and counter-intuitive
    #[arg(long)]
    pub published: bool,
    /// Write them to a folder too: as JSON Lines, CSV, PGN and a booklet
    #[arg(long, value_name = "DIR", value_parser = super::path())]
    pub out: Option<PathBuf>,
    #[command(flatten)]
    pub search: SearchFlags,
    #[command(flatten)]
    pub place: PlaceFlags,
}

#[derive(Args)]
#[command(mut_arg("profile", |arg| arg.help("How deep to search [default: as the run did]")))]
pub struct Mine {
    /// A run's folder, its stories.jsonl, a run's id or `latest`
    #[arg(value_name = "DIR")]
    pub stories: PathBuf,
    /// Print a line of JSON for each puzzle
    #[arg(long)]
    pub json: bool,
    /// The folder for the puzzles' files [default: the stories' own]
    #[arg(long, value_name = "DIR", value_parser = super::path())]
    pub out: Option<PathBuf>,
    #[command(flatten)]
    pub search: SearchFlags,
    #[command(flatten)]
    pub place: PlaceFlags,
}

#[derive(Args)]
pub struct Evolve {
    /// Files of positions to start from, as for `score`. Not needed to resume
    #[arg(value_name = "INPUT")]
    pub inputs: Vec<PathBuf>,
    /// The folder for the puzzles. An evolution that is in it goes on
    #[arg(long, value_name = "DIR", value_parser = super::path())]
    pub out: PathBuf,
    /// The random seed [default: 1]
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    /// How many positions live on from each generation [default: 80]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=10_000))]
    pub population: Option<u16>,
    /// Stop after this generation, counting those of earlier runs
    #[arg(long, value_name = "N")]
    pub generations: Option<u32>,
    /// Start no generation that would end later than this [default: 10, without --generations]
    #[arg(long, value_name = "M", value_parser = minutes)]
    pub minutes: Option<std::time::Duration>,
    /// Allow positions that no game would reach, such as three rooks
    #[arg(long)]
    pub wild: bool,
    /// Print a line of JSON for each puzzle
    #[arg(long)]
    pub json: bool,
    #[command(flatten)]
    pub search: SearchFlags,
    #[command(flatten)]
    pub place: PlaceFlags,
}

pub fn minutes(text: &str) -> Result<std::time::Duration, &'static str> {
    let seconds = text.parse().ok().map(|minutes: f64| 60.0 * minutes);
    seconds
        .and_then(|seconds| std::time::Duration::try_from_secs_f64(seconds).ok())
        .ok_or("it is a number of minutes")
}
