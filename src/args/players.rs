//! The flags of the commands that make something for a player to open.

use std::{num::NonZeroUsize, path::PathBuf};

use clap::{
    ArgGroup, Args,
    builder::{PossibleValuesParser, TypedValueParser},
};
use plytale_story::words::Language;

use super::{InputFlags, LanguageFlag, PlaceFlags, SearchFlags};

#[derive(Args)]
#[command(mut_group("source", |group| group.required(false)))]
pub struct Open {
    #[command(flatten)]
    pub input: InputFlags,
    #[command(flatten)]
    pub search: SearchFlags,
    /// The port on this machine [default: 7593, or any other if that is taken]
    #[arg(long, value_name = "N", help_heading = "The app")]
    pub port: Option<u16>,
    /// Only print the address, and start no browser
    #[arg(long, help_heading = "The app")]
    pub no_browser: bool,
    /// The language that it opens in: en, de, es or fr [default: the browser's]
    #[arg(long, value_name = "CODE", help_heading = "The app")]
    pub lang: Option<Language>,
}

#[derive(Args)]
pub struct Report {
    /// A run's folder, its stories.jsonl, a run's id or `latest`
    #[arg(value_name = "DIR")]
    pub stories: PathBuf,
    /// The site's folder [default: `report`, beside the stories]
    #[arg(long, value_name = "DIR", value_parser = super::path())]
    pub out: Option<PathBuf>,
    /// The language that the pages open in: en, de, es or fr [default: the browser's]
    #[arg(long, value_name = "CODE")]
    pub lang: Option<Language>,
}

#[derive(Args)]
pub struct Export {
    /// A run's folder, its stories.jsonl, a run's id or `latest`
    #[arg(value_name = "DIR")]
    pub stories: PathBuf,
    /// The PGN file, or - for standard output [default: stories.pgn, beside the stories]
    #[arg(long, value_name = "FILE", value_parser = super::path())]
    pub out: Option<PathBuf>,
    #[command(flatten)]
    pub language: LanguageFlag,
}

#[derive(Args)]
#[command(
    group(ArgGroup::new("who").required(true).multiple(true).args(["player", "lichess", "chesscom"])),
    mut_arg("latest", |arg| arg.help("The latest N rated games [default: 50]")),
    mut_arg("speed", |arg| arg.help("One speed [default: the folder's, or else the most played lately]")),
)]
pub struct Diagnose {
    #[command(flatten)]
    pub input: InputFlags,
    /// The diagnosis's folder. Its earlier games are kept, up to 500
    #[arg(long, value_name = "DIR", help_heading = "Output", value_parser = super::path())]
    pub out: PathBuf,
    /// [default: the folder's, or else 12]
    #[arg(long, help_heading = "Search", value_parser = PossibleValuesParser::new(["12", "16", "20"]).try_map(|depth| depth.parse::<u8>()))]
    pub depth: Option<u8>,
    #[command(flatten)]
    pub survey: SurveyFlags,
}

#[derive(Args)]
pub struct Baseline {
    #[command(flatten)]
    pub input: InputFlags,
    /// The folder for baseline.json
    #[arg(
        long,
        value_name = "DIR",
        help_heading = "Output",
        required_unless_present = "comebacks"
    )]
    pub out: Option<PathBuf>,
    /// How many games to search in each band of 200 rating points
    #[arg(long, value_name = "N", default_value = "150")]
    pub games: NonZeroUsize,
    /// Only print the comeback table, which needs no engine
    #[arg(long, conflicts_with = "out")]
    pub comebacks: bool,
    #[command(flatten)]
    pub survey: SurveyFlags,
}

#[derive(Args)]
#[command(next_help_heading = "Search")]
pub struct SurveyFlags {
    /// The Stockfish to use. On a fleet, workers with the same version search
    #[arg(long, value_name = "PATH", value_parser = super::path())]
    pub engine: Option<PathBuf>,
    #[command(flatten)]
    pub place: PlaceFlags,
}
