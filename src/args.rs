//! The commands and their flags.

use std::{num::NonZeroUsize, path::PathBuf};

use clap::{Args, Parser, Subcommand};
use plytale_fleet::config::Config;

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
    /// Tell the mistakes in games and story sets
    Tell(Tell),
}

#[derive(Args)]
pub struct Tell {
    /// PGN files and story sets
    #[arg(required = true, value_name = "INPUT")]
    pub inputs: Vec<PathBuf>,
    /// The folder for stories.jsonl and run.json
    #[arg(long, value_name = "DIR")]
    pub out: PathBuf,
    /// The player to address as "you"
    #[arg(long, value_name = "NAME")]
    pub player: Option<String>,
    /// Print every moment of every game, and not only the key ones of a few
    #[arg(long)]
    pub all: bool,
    #[command(flatten)]
    pub search: SearchFlags,
}

/// The flags that override settings.
#[derive(Args)]
pub struct SearchFlags {
    /// How deep to search: quick, standard (the default), production, or one of your own
    #[arg(long, value_name = "P")]
    profile: Option<String>,
    /// The Stockfish to use
    #[arg(long, value_name = "PATH")]
    engine: Option<PathBuf>,
    /// How many engines to run [default: one for each core]
    #[arg(long, value_name = "N")]
    engines: Option<NonZeroUsize>,
    /// The file that keeps the engine's answers [default: ~/.cache/plytale/cache.sqlite]
    #[arg(long, value_name = "FILE")]
    cache: Option<PathBuf>,
}

impl SearchFlags {
    pub fn over(self, config: Config) -> Config {
        Config {
            profile: self.profile.unwrap_or(config.profile),
            engine: self.engine.or(config.engine),
            engines: self.engines.or(config.engines),
            cache: self.cache.or(config.cache),
            ..config
        }
    }
}
