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

/// A chess site from which a player's games can be downloaded.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Site {
    /// Lichess, which sends the games as one stream.
    Lichess,
    /// Chess.com, which sends the games a month at a time.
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

/// A user name is empty, is longer than 50 characters, or has a character that is not allowed.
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

/// Why a player's games could not be downloaded.
#[derive(Debug, thiserror::Error)]
pub enum SiteError {
    /// The site has no user with this name, or the account is closed.
    #[error("{0} has no user \"{1}\", or the account is closed")]
    UnknownUser(Site, String),
    /// The site turned the request down, or still asked for fewer requests at the last attempt.
    #[error("{site} refused the request (HTTP {status}){advice}")]
    Refused {
        /// The site that refused.
        site: Site,
        /// The HTTP status of its reply.
        status: u16,
        /// What the user can do about it, starting with a colon. Empty if there is no advice.
        advice: &'static str,
    },
    /// The user exists, but has no games that are wanted.
    #[error("\"{name}\" has no games on {site}{}", if *.filtered { " that pass the filters" } else { "" })]
    NoGames {
        /// The site that was asked.
        site: Site,
        /// The user's name.
        name: String,
        /// Whether the selection asked for rated games, certain speeds or a first day.
        filtered: bool,
    },
    /// The request could not be made, or its reply could not be used. The text says why.
    #[error("cannot get the games from {0}: {1}")]
    Failed(Site, String),
    /// The temporary file for the download could not be made or written.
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
