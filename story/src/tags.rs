//! What a game's tags say about it, whichever site or program wrote them.

use std::{collections::BTreeMap, fmt, str::FromStr};

use chrono::{NaiveDate, NaiveDateTime, NaiveTime};
use plytale_chess::Side;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

#[doc(hidden)]
pub use crate::released::tags::*;

pub type Tags = BTreeMap<String, String>;

#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema,
)]
#[serde(rename_all = "lowercase")]
pub enum Speed {
    UltraBullet,
    Bullet,
    Blitz,
    Rapid,
    Classical,
    Correspondence,
}

impl Speed {
    const ALL: [Speed; 6] = [
        Speed::UltraBullet,
        Speed::Bullet,
        Speed::Blitz,
        Speed::Rapid,
        Speed::Classical,
        Speed::Correspondence,
    ];
}

impl fmt::Display for Speed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&format!("{self:?}").to_lowercase())
    }
}

#[derive(Debug, thiserror::Error)]
#[error("choose from {}", Speed::ALL.map(|speed| speed.to_string()).join(", "))]
pub struct NoSuchSpeed;

impl FromStr for Speed {
    type Err = NoSuchSpeed;

    fn from_str(name: &str) -> Result<Speed, NoSuchSpeed> {
        let name = name.to_lowercase().replace("daily", "correspondence");
        Speed::ALL.into_iter().find(|speed| speed.to_string() == name).ok_or(NoSuchSpeed)
    }
}

/// A tag's value, unless it is only a placeholder such as `?` or `????.??.??`.
pub fn known<'a>(tags: &'a Tags, name: &str) -> Option<&'a str> {
    tags.get(name)
        .map(|value| value.trim())
        .filter(|value| !value.chars().all(|c| "?.-".contains(c)))
}

pub fn player(tags: &Tags, side: Side) -> Option<&str> {
    tags.get(if side == Side::White { "White" } else { "Black" }).map(|name| name.trim())
}

pub fn rating(tags: &Tags, side: Side) -> Option<u16> {
    let name = if side == Side::White { "WhiteElo" } else { "BlackElo" };
    known(tags, name)?.trim_end_matches('?').parse().ok().filter(|rating| *rating > 0)
}

/// Both sites class a game by its starting time plus forty increments, with different bounds.
pub fn speed(tags: &Tags) -> Option<Speed> {
    const DAY: u64 = 86_400;
    let control = tags.get("TimeControl")?.trim();
    if control == "-" {
        return Some(Speed::Correspondence);
    }
    let first_period = control.split(':').next()?.rsplit('/').next()?;
    let (start, increment) = first_period.split_once('+').unwrap_or((first_period, "0"));
    let seconds = (start.parse::<f64>().ok()? + 40.0 * increment.parse::<f64>().ok()?) as u64;
    let chesscom = known(tags, "Site").is_some_and(|site| site.eq_ignore_ascii_case("chess.com"));
    Some(match (seconds, chesscom) {
        (DAY.., _) => Speed::Correspondence,
        (..30, false) => Speed::UltraBullet,
        (..180, _) => Speed::Bullet,
        (..480, false) | (..600, true) => Speed::Blitz,
        (..1500, false) | (_, true) => Speed::Rapid,
        _ => Speed::Classical,
    })
}

/// Where nothing says so, a game between two rated players is taken to be rated.
pub fn is_rated(tags: &Tags) -> bool {
    let event = known(tags, "Event").unwrap_or_default().to_lowercase();
    match known(tags, "Rated") {
        Some(rated) => rated.eq_ignore_ascii_case("true"),
        None if event.starts_with("casual") || event.contains("unrated") => false,
        None => {
            event.starts_with("rated")
                || rating(tags, Side::White).and(rating(tags, Side::Black)).is_some()
        }
    }
}

/// When a game ended, or else when it began. An unknown month or day counts as the first.
pub fn played_at(tags: &Tags) -> Option<NaiveDateTime> {
    let numbers = |name| {
        let mut parts = known(tags, name)?.split(['.', '-', '/', ':']).map(str::parse::<u32>);
        Some([(); 3].map(|()| parts.next().and_then(Result::ok)))
    };
    [("EndDate", "EndTime"), ("UTCDate", "UTCTime"), ("Date", "Time")].into_iter().find_map(
        |(date, time)| {
            let [year, month, day] = numbers(date)?;
            let year = i32::try_from(year?).ok().filter(|year| *year > 999)?;
            let date = NaiveDate::from_ymd_opt(year, month.unwrap_or(1), day.unwrap_or(1))?;
            let [hour, minute, second] = numbers(time).unwrap_or_default().map(|n| n.unwrap_or(0));
            Some(date.and_time(NaiveTime::from_hms_opt(hour, minute, second).unwrap_or_default()))
        },
    )
}

pub fn is_on_lichess(tags: &Tags) -> bool {
    known(tags, "Site").is_some_and(|site| site.starts_with("https://lichess.org/"))
}

/// How a game ended for one side.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
#[schemars(rename = "Fate")]
pub enum GameResult {
    Won,
    Drew,
    Lost,
    LostOnTime,
    Abandoned,
    Unknown,
}

/// Lichess writes "Time forfeit" and "Abandoned", and Chess.com "NAME won on time" and
/// "NAME won - game abandoned".
pub fn fate(tags: &Tags, side: Side) -> GameResult {
    let how = known(tags, "Termination").unwrap_or_default().to_lowercase();
    match (known(tags, "Result"), side) {
        (Some("1/2-1/2"), _) => GameResult::Drew,
        (Some("1-0"), Side::White) | (Some("0-1"), Side::Black) => GameResult::Won,
        (Some("1-0" | "0-1"), _) if how == "time forfeit" || how.ends_with(" on time") => {
            GameResult::LostOnTime
        }
        (Some("1-0" | "0-1"), _) if how.ends_with("abandoned") => GameResult::Abandoned,
        (Some("1-0" | "0-1"), _) => GameResult::Lost,
        _ => GameResult::Unknown,
    }
}

/// Whether a character steers a terminal or reorders the text after it, and so must not be shown as it is.
pub fn is_steering(c: char) -> bool {
    c.is_control() || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}
