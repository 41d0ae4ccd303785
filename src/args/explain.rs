//! The flags of `plytale explain`.

use std::path::PathBuf;

use clap::{ArgGroup, Args};

use super::{LanguageFlag, PlaceFlags, SearchFlags};
use crate::question::Question;

#[derive(Args)]
#[command(
    group(ArgGroup::new("position").required(true).args(["stories", "fen"])),
    mut_arg("id", |arg| arg.requires("stories")),
    mut_arg("ply", |arg| arg.requires("stories")),
    mut_arg("profile", |arg| arg.help("How deep to search [default: quick]")),
    mut_arg("catalogue", |arg| arg.hide(true).conflicts_with("position")),
)]
pub struct Explain {
    /// A run's folder, its stories.jsonl, a run's id or `latest`
    #[arg(requires = "ply")]
    pub stories: Option<PathBuf>,
    #[command(flatten)]
    pub question: Question,
    /// Print the explanation as JSON
    #[arg(long)]
    pub json: bool,
    #[command(flatten)]
    pub language: LanguageFlag,
    #[command(flatten)]
    pub search: SearchFlags,
    #[command(flatten)]
    pub place: PlaceFlags,
}
