//! JSON input: story sets, and games as the two sites' APIs give them.

mod chesscom;
mod layout;
mod lichess;
mod story_set;

use std::io;

pub use layout::Layout;
use layout::Values;
use plytale_story::format::refusal;
use serde::{Deserialize, de::IgnoredAny};
use serde_json::Value;

use crate::{read::Read, text::Lines};

pub struct Reader(Values);

impl Reader {
    pub fn new(layout: Layout) -> Reader {
        Reader(Values::new(layout))
    }

    pub fn next_read(&mut self, lines: &mut Lines) -> io::Result<Option<Read>> {
        Ok(self.0.next(lines)?.map(|(line, text)| {
            text.and_then(|text| read(line, &text)).unwrap_or_else(|why| Read::refusal(line, why))
        }))
    }
}

/// The keys that say what kind of object this is.
#[derive(Deserialize)]
struct Header {
    format: Option<u32>,
    id: Option<Value>,
    moments: Option<IgnoredAny>,
    game: Option<IgnoredAny>,
    players: Option<IgnoredAny>,
    pgn: Option<IgnoredAny>,
    time_class: Option<IgnoredAny>,
}

fn read(line: u64, text: &str) -> Result<Read, String> {
    if !text.trim_start().starts_with('{') {
        return Err("this is not a JSON object".to_owned());
    }
    let header: Header = parse(text)?;
    if header.moments.is_none() && header.game.is_none() {
        if header.players.is_some() {
            return parse(text).map(|game| lichess::read(line, game));
        } else if header.pgn.is_some() || header.time_class.is_some() {
            return parse(text).map(|game| chesscom::read(line, game));
        }
    }
    let id = match header.id {
        Some(Value::String(id)) if (1..=200).contains(&id.len()) => Some(id),
        Some(Value::Number(id)) => Some(id.to_string()),
        Some(_) => return Err("`id` is a number, or text of 1 to 200 bytes".to_owned()),
        None => None,
    };
    let read = match header.format.and_then(refusal) {
        Some(refusal) => Err(refusal),
        None => parse(text).map(|story| story_set::read(line, story)),
    };
    let mut read = Read { id, ..read.unwrap_or_else(|reason| Read::refusal(line, reason)) };
    if let (Some(_), Ok(content)) = (header.format, &mut read.content) {
        content.told = serde_json::from_str(text).ok();
    }
    Ok(read)
}

pub fn parse<'a, T: Deserialize<'a>>(text: &'a str) -> Result<T, String> {
    // Each value is parsed alone, so serde counts lines from the value's first.
    serde_json::from_str(text).map_err(|error| {
        let said = error.to_string();
        let cause: String =
            said.split(" at line ").next().unwrap_or(&said).chars().take(200).collect();
        match error.line() {
            0 | 1 => format!("{cause} at column {}", error.column()),
            line => format!("{cause}, {} lines further on", line - 1),
        }
    })
}
