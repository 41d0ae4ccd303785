//! What a game's tags say about it, whichever site or program wrote them.

use std::{collections::BTreeMap, fmt, str::FromStr};

use chrono::{NaiveDate, NaiveDateTime, NaiveTime};
use plytale_chess::Side;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

#[doc(hidden)]
pub use crate::released::tags::*;

/// A game's PGN tags, by name.
pub type Tags = BTreeMap<String, String>;

/// How fast a game is played, by a player's starting time plus forty increments.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema,
)]
#[serde(rename_all = "lowercase")]
pub enum Speed {
    /// Under 30 seconds. On Chess.com that is bullet.
    UltraBullet,
    /// Under 3 minutes.
    Bullet,
    /// From 3 minutes to under 8, or to under 10 on Chess.com.
    Blitz,
    /// From 8 minutes to under 25. On Chess.com, from 10 minutes to under a day.
    Rapid,
    /// From 25 minutes to under a day. On Chess.com that is rapid.
    Classical,
    /// A day or more, or no clock at all.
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

/// The error for a name that is not a speed's. Its message lists the names that are.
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

/// The name of a side's player, even if it is only a placeholder such as `?`.
pub fn player(tags: &Tags, side: Side) -> Option<&str> {
    tags.get(if side == Side::White { "White" } else { "Black" }).map(|name| name.trim())
}

/// A side's rating, even if it is provisional. `None` if its tag is missing, 0 or not a number.
pub fn rating(tags: &Tags, side: Side) -> Option<u16> {
    let name = if side == Side::White { "WhiteElo" } else { "BlackElo" };
    known(tags, name)?.trim_end_matches('?').parse().ok().filter(|rating| *rating > 0)
}

/// A game's speed, by Chess.com's bounds if it was played there and otherwise by Lichess's. `None`
/// if its `TimeControl` tag is missing or cannot be read.
pub fn speed(tags: &Tags) -> Option<Speed> {
    const DAY: u64 = 86_400;
    if tags.get("TimeControl")?.trim() == "-" {
        return Some(Speed::Correspondence);
    }
    let (start, increment) = time_control(tags)?;
    let seconds = (start + 40.0 * increment) as u64;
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

/// A player's starting time and increment in a game's first period, in seconds.
pub(crate) fn time_control(tags: &Tags) -> Option<(f64, f64)> {
    let first_period = tags.get("TimeControl")?.trim().split(':').next()?.rsplit('/').next()?;
    let (start, increment) = first_period.split_once('+').unwrap_or((first_period, "0"));
    start.parse().ok().zip(increment.parse().ok())
}

/// Whether a game was rated. Where no tag says, one between two rated players is taken to be.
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

/// Whether a game's `Site` tag is an address on Lichess.
pub fn is_on_lichess(tags: &Tags) -> bool {
    known(tags, "Site").is_some_and(|site| site.starts_with("https://lichess.org/"))
}

/// How a game ended for one side.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
#[schemars(rename = "Fate")]
pub enum GameResult {
    /// The side won, in whatever way.
    Won,
    /// The game was drawn.
    Drew,
    /// The side lost, but not on time or by leaving the game.
    Lost,
    /// The side lost because its time ran out.
    LostOnTime,
    /// The side lost by leaving the game.
    Abandoned,
    /// The game is unfinished, or its result is not given.
    Unknown,
}

/// How a game ended for a side, by its `Result` and `Termination` tags. Lichess writes "Time
/// forfeit" and "Abandoned", and Chess.com "NAME won on time" and "NAME won - game abandoned".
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

/// The tag that holds the seconds left on the mover's clock after each move, with spaces between.
pub const CLOCKS: &str = "Clocks";

/// The seconds that a move's player had left after it, with moves counted from 0.
pub fn clock(tags: &Tags, index: usize) -> Option<u32> {
    tags.get(CLOCKS)?.split(' ').nth(index)?.parse().ok()
}

/// Whether a character steers a terminal or reorders the text after it, and so must not be shown as
/// it is.
pub fn is_steering(c: char) -> bool {
    c.is_control() || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}
