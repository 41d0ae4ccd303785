//! A player's games from Lichess or Chess.com.
//!
//! They are downloaded to a temporary file before any is told. A site will not hold a reply open
//! for as long as an engine takes.

mod chesscom;
mod http;
mod lichess;

use std::{fmt, io, num::NonZeroUsize, str::FromStr};

use http::Http;
use plytale_settings::Sites;

use crate::{Batch, Player, Selection};

const USUAL_LATEST: NonZeroUsize = NonZeroUsize::new(10).expect("not zero");

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Site {
    Lichess,
    Chesscom,
}

impl fmt::Display for Site {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(if *self == Site::Lichess { "Lichess" } else { "Chess.com" })
    }
}

/// A name that either site could have, and so is safe in a URL.
#[derive(Clone, Debug)]
pub struct UserName(String);

#[derive(Debug, thiserror::Error)]
#[error("a user name has 1 to 50 letters, digits, `_` and `-`")]
pub struct BadUserName;

impl FromStr for UserName {
    type Err = BadUserName;

    fn from_str(name: &str) -> Result<UserName, BadUserName> {
        let name = name.trim().trim_start_matches('@');
        let fits = name.chars().all(|c| c.is_ascii_alphanumeric() || "_-".contains(c));
        (fits && (1..=50).contains(&name.len()))
            .then(|| UserName(name.to_owned()))
            .ok_or(BadUserName)
    }
}

#[derive(Debug, thiserror::Error)]
pub enum SiteError {
    #[error("{0} has no user \"{1}\", or the account is closed")]
    UnknownUser(Site, String),
    #[error("{site} refused the request (HTTP {status}){advice}")]
    Refused { site: Site, status: u16, advice: &'static str },
    #[error("\"{name}\" has no games on {site}{}", if *.filtered { " that pass the filters" } else { "" })]
    NoGames { site: Site, name: String, filtered: bool },
    #[error("cannot get the games from {0}: {1}")]
    Failed(Site, String),
    #[error("cannot keep the download in a temporary file: {0}")]
    Spool(#[from] io::Error),
}

/// Downloads the games that a selection asks for, one request at a time. Blocks.
/// `tell_user` hears of each wait.
pub fn download(
    site: Site,
    name: &UserName,
    selection: &Selection,
    settings: &Sites,
    tell_user: &dyn Fn(&str),
) -> Result<Batch, SiteError> {
    let latest = selection.latest.unwrap_or(USUAL_LATEST);
    let player = Some(Player::new(&name.0));
    let selection = Selection { player, latest: Some(latest), ..selection.clone() };
    let http = Http::new(site, settings, tell_user)?;
    let inputs = match site {
        Site::Lichess => lichess::download(&http, &name.0, &selection, latest.get())?,
        Site::Chesscom => chesscom::download(&http, &name.0, &selection, latest.get())?,
    };
    if inputs.is_empty() {
        let filtered = selection.rated || selection.since.is_some() || !selection.speeds.is_empty();
        return Err(SiteError::NoGames { site, name: name.0.clone(), filtered });
    }
    Ok(Batch { inputs, selection })
}

impl std::fmt::Display for UserName {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&self.0)
    }
}
