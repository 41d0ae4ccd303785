//! The flags of the commands that train and run the puzzle generator.

use std::{path::PathBuf, time::Duration};

use clap::{Args, value_parser};

use super::{PlaceFlags, SearchFlags, path, puzzles::minutes};

#[derive(Args)]
pub struct Generate {
    /// How many positions to sample. A few in a hundred become puzzles
    #[arg(long, value_name = "N", default_value_t = 1000, value_parser = value_parser!(u32).range(1..))]
    pub count: u32,
    /// The random seed
    #[arg(long, value_name = "S", default_value_t = 1)]
    pub seed: u64,
    /// The folder for the puzzles
    #[arg(long, value_name = "DIR", value_parser = path())]
    pub out: PathBuf,
    /// Only puzzles with this theme, such as fork or backRankMate
    #[arg(long, value_name = "T")]
    pub theme: Option<String>,
    /// A generator.safetensors from `train` or `tune` [default: the built-in weights]
    #[arg(long, value_name = "FILE", value_parser = path())]
    pub weights: Option<PathBuf>,
    /// Also judge each by the published definitions of unique and counter-intuitive
    #[arg(long)]
    pub published: bool,
    /// Print a line of JSON for each puzzle
    #[arg(long)]
    pub json: bool,
    #[command(flatten)]
    pub search: SearchFlags,
    #[command(flatten)]
    pub place: PlaceFlags,
}

#[derive(Args)]
pub struct Train {
    /// Files of puzzles with their key moves, as for `score`
    #[arg(value_name = "INPUT", required = true)]
    pub inputs: Vec<PathBuf>,
    /// The folder for the weights. A training that is in it goes on
    #[arg(long, value_name = "DIR", value_parser = path())]
    pub out: PathBuf,
    /// The random seed [default: 1]
    #[arg(long, value_name = "S")]
    pub seed: Option<u64>,
    /// The network's width, a multiple of 32 [default: 160]
    #[arg(long, value_name = "N")]
    pub width: Option<usize>,
    /// The network's layers [default: 5]
    #[arg(long, value_name = "N")]
    pub layers: Option<usize>,
    /// How many steps the whole training has [default: 4000]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..))]
    pub steps: Option<u32>,
    /// How many puzzles each step learns from [default: 256]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=4096))]
    pub batch: Option<u16>,
    /// Pause after this long. The same command carries on
    #[arg(long, value_name = "M", value_parser = minutes)]
    pub minutes: Option<Duration>,
}

#[derive(Args)]
pub struct Tune {
    /// The files of puzzles that the network was trained on
    #[arg(value_name = "INPUT", required = true)]
    pub inputs: Vec<PathBuf>,
    /// The generator.safetensors to start from [default: the built-in weights]
    #[arg(long, value_name = "FILE", value_parser = path())]
    pub weights: Option<PathBuf>,
    /// The folder for the tuned weights. A tuning that is in it goes on
    #[arg(long, value_name = "DIR", value_parser = path())]
    pub out: PathBuf,
    /// The random seed [default: 1]
    #[arg(long, value_name = "S")]
    pub seed: Option<u64>,
    /// How many positions each round samples [default: 4000]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=1_000_000))]
    pub count: Option<u32>,
    /// Stop after this round, counting those of earlier runs
    #[arg(long, value_name = "N", default_value_t = 16, value_parser = value_parser!(u32).range(1..))]
    pub rounds: u32,
    #[command(flatten)]
    pub search: SearchFlags,
    #[command(flatten)]
    pub place: PlaceFlags,
}
