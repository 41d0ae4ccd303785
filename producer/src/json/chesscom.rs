//! A game from Chess.com's API: its PGN, and what only the JSON around it says.

use chrono::DateTime;
use serde::Deserialize;

use crate::{pgn, read::Read, text::quoted};

#[derive(Deserialize)]
pub struct Game {
    pgn: Option<String>,
    rules: Option<String>,
    rated: Option<bool>,
    time_control: Option<String>,
    end_time: Option<i64>,
    white: Option<Player>,
    black: Option<Player>,
}

#[derive(Deserialize)]
struct Player {
    username: Option<String>,
}

pub fn read(line: u64, game: Game) -> Read {
    let mut read =
        game.pgn.as_deref().and_then(pgn::first_game).unwrap_or_else(|| {
            Read::refusal(line, "Chess.com gives no PGN for this game".to_owned())
        });
    let is_chess = |rules: &&str| ["chess", "chess960", "oddschess"].contains(rules);
    if let Some(rules) = game.rules.as_deref().filter(|rules| !is_chess(rules)) {
        read.content = Err(format!("the variant {} is not chess or Chess960", quoted(rules)));
    }
    let ended = game.end_time.and_then(|seconds| DateTime::from_timestamp(seconds, 0));
    let at = |form| ended.map(|time| time.format(form).to_string());
    for (name, value) in [
        ("Site", game.end_time.map(|_| "Chess.com".to_owned())),
        ("White", game.white.and_then(|player| player.username)),
        ("Black", game.black.and_then(|player| player.username)),
        ("TimeControl", game.time_control),
        ("Rated", game.rated.map(|rated| rated.to_string())),
    ] {
        if let Some(value) = value {
            read.tags.entry(name.to_owned()).or_insert(value);
        }
    }
    // The site orders its games by this, whatever their PGN says.
    let end = [("EndDate", at("%Y.%m.%d")), ("EndTime", at("%H:%M:%S"))];
    read.tags.extend(end.into_iter().filter_map(|(name, value)| Some((name.to_owned(), value?))));
    Read { line, ..read }
}
