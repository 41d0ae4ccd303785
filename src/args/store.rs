//! The flags of the commands that take things out of the store.

use std::{num::NonZeroUsize, path::PathBuf};

use clap::Args;
use plytale_story::PlayerName;

#[derive(Args)]
pub struct Erase {
    /// The player, in any case. Give it several times to erase several in one pass
    #[arg(long = "player", value_name = "NAME", required = true)]
    pub players: Vec<PlayerName>,
    /// The cache file to erase from [default: the usual one]
    #[arg(long, value_name = "FILE")]
    pub cache: Option<PathBuf>,
    /// Erase from Redis too, even if no run in the store was told on a fleet
    #[arg(long)]
    pub fleet: bool,
}

#[derive(Args)]
pub struct Prune {
    /// How many publications to keep, counting back from the latest
    #[arg(long, value_name = "N", default_value = "7")]
    pub keep: NonZeroUsize,
    /// How long to keep a run that was not published, after its end
    #[arg(long, value_name = "DAYS", default_value = "7")]
    pub keep_days: u16,
    /// Only say what would be deleted
    #[arg(long)]
    pub dry_run: bool,
    /// Print it as JSON, with the runs' ids
    #[arg(long)]
    pub json: bool,
}
