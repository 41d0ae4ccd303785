//! The flags of the commands that work on stories which have been told.

use std::{net::SocketAddr, path::PathBuf};

use clap::{ArgGroup, Args, Subcommand};
use plytale_story::{
    diff::Gate,
    stats::{RowName, Split},
};

use super::{InputFlags, PlaceFlags, SearchFlags};

#[derive(Args)]
pub struct Regenerate {
    /// A run's folder, its stories.jsonl, a run's id or `latest` [default: the catalogue]
    pub stories: Option<PathBuf>,
    #[command(flatten)]
    pub result: ResultFlags,
    #[command(flatten)]
    pub search: SearchFlags,
    #[command(flatten)]
    pub place: PlaceFlags,
}

#[derive(Args)]
#[command(mut_arg("profile", |arg| arg.help("How deep to check [default: production]")))]
pub struct Recheck {
    /// A run's folder, a story set, a run's id or `latest`
    pub stories: PathBuf,
    /// Only these stories
    #[arg(long = "id", value_name = "ID")]
    pub ids: Vec<String>,
    /// Only moments at these plies
    #[arg(long = "ply", value_name = "N", value_delimiter = ',')]
    pub plies: Vec<u32>,
    /// Only key moments
    #[arg(long)]
    pub key: bool,
    /// Only the consequence of each move, and not the correct move
    #[arg(long)]
    pub consequences: bool,
    /// At most this many moments, the most doubtful first
    #[arg(long, value_name = "N", alias = "limit")]
    pub max_moments: Option<usize>,
    /// At most this much work, by the estimate
    #[arg(long, value_name = "HOURS", value_parser = amount)]
    pub max_core_hours: Option<f64>,
    /// Only estimate the jobs and core-hours
    #[arg(long)]
    pub dry_run: bool,
    #[command(flatten)]
    pub result: ResultFlags,
    #[command(flatten)]
    pub search: SearchFlags,
    #[command(flatten)]
    pub place: PlaceFlags,
}

#[derive(Args)]
#[command(next_help_heading = "Output")]
pub struct ResultFlags {
    /// The folder for stories.jsonl and run.json [default: the run is kept in the store]
    #[arg(long, value_name = "DIR", value_parser = super::path())]
    pub out: Option<PathBuf>,
    /// Make the result the latest, if it passes the gate
    #[arg(long)]
    pub publish: bool,
    #[command(flatten)]
    pub gate: GateFlags,
}

#[derive(Args)]
#[command(next_help_heading = "Gate")]
pub struct GateFlags {
    /// The most moments that may appear, vanish, or change in more than wording and roads
    #[arg(long, value_name = "PERCENT", value_parser = amount)]
    max_changed: Option<f64>,
    /// The most moments that may vanish
    #[arg(long, value_name = "PERCENT", value_parser = amount)]
    max_vanished: Option<f64>,
    /// The furthest that a category's share may move
    #[arg(long, value_name = "POINTS", value_parser = amount)]
    max_shift: Option<f64>,
    /// The most stories that may be stale
    #[arg(long, value_name = "PERCENT", value_parser = amount)]
    max_stale: Option<f64>,
}

impl GateFlags {
    pub fn over(&self, gate: Gate) -> Gate {
        Gate {
            max_changed: self.max_changed.or(gate.max_changed),
            max_vanished: self.max_vanished.or(gate.max_vanished),
            max_shift: self.max_shift.or(gate.max_shift),
            max_stale: self.max_stale.or(gate.max_stale),
        }
    }
}

fn amount(text: &str) -> Result<f64, &'static str> {
    text.trim_end_matches('%')
        .parse()
        .ok()
        .filter(|amount| *amount >= 0.0)
        .ok_or("it is a number from 0 up")
}

#[derive(Args)]
pub struct Diff {
    /// A run's folder, its stories.jsonl, a run's id or `latest`
    pub old: PathBuf,
    pub new: PathBuf,
    /// Print it as JSON, with every moment that changed
    #[arg(long)]
    pub json: bool,
    /// Take the names as runs in the store, even if there are such folders
    #[arg(long)]
    pub fleet: bool,
    #[command(flatten)]
    pub gate: GateFlags,
}

#[derive(Args)]
pub struct Stats {
    /// Runs' folders, their stories.jsonl, runs' ids or `latest`
    #[arg(required = true, value_name = "DIR")]
    pub stories: Vec<PathBuf>,
    /// Split by rating, speed or phase [default: no split in a table, and all in JSON and CSV]
    #[arg(long, value_delimiter = ',')]
    pub by: Vec<Split>,
    #[arg(long, conflicts_with = "csv")]
    pub json: bool,
    #[arg(long)]
    pub csv: bool,
    /// Take the names as runs in the store, even if there are such folders
    #[arg(long)]
    pub fleet: bool,
}

#[derive(Args)]
pub struct Moments {
    /// A run's folder, its stories.jsonl, a run's id or `latest`
    #[arg(value_name = "DIR")]
    pub stories: PathBuf,
    /// The file to write: Parquet if its name ends in .parquet, or else CSV [default: CSV on standard output]
    #[arg(long, value_name = "FILE", value_parser = super::path())]
    pub out: Option<PathBuf>,
    /// Only the moments that `stats` counts in this row, such as reason=tactic
    #[arg(long = "row", value_name = "TABLE=ROW")]
    pub rows: Vec<RowName>,
    /// Only the moments in this group of `stats`, such as rating=1400-1599 or phase=endgame
    #[arg(long = "group", value_name = "SPLIT=GROUP", value_parser = group)]
    pub groups: Vec<(Split, String)>,
}

fn group(text: &str) -> Result<(Split, String), &'static str> {
    let (split, group) = text.split_once('=').ok_or("it is written as SPLIT=GROUP")?;
    Ok((split.parse()?, group.to_owned()))
}

#[derive(Args)]
#[command(group(ArgGroup::new("what").required(true).args(["stories", "rollback"])))]
pub struct Publish {
    /// A run's id, or a run's folder
    pub stories: Option<PathBuf>,
    /// Publish it whatever the gate says
    #[arg(long)]
    pub force: bool,
    /// Go back to the run that was the latest before
    #[arg(long)]
    pub rollback: bool,
    /// Take the name as a run in the store, even if there is such a folder
    #[arg(long)]
    pub fleet: bool,
    #[command(flatten)]
    pub gate: GateFlags,
}

#[derive(Subcommand)]
pub enum Catalogue {
    /// Add games and story sets. One with a known id replaces the old
    Add(Box<InputFlags>),
    /// Take stories out, by their ids
    Remove {
        #[arg(required = true)]
        ids: Vec<String>,
    },
    /// Print every id
    List,
}

#[derive(Args)]
pub struct Serve {
    /// The address to serve on [default: 127.0.0.1:8080]
    #[arg(long, value_name = "ADDRESS")]
    pub listen: Option<SocketAddr>,
    /// Hand batches to the fleet, and do not tell them on this machine
    #[arg(long)]
    pub fleet: bool,
    #[command(flatten)]
    pub search: SearchFlags,
}
