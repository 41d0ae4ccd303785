//! Lichess sends a user's games as one stream, newest first.

use std::{
    collections::HashSet,
    fs::File,
    io::{BufRead, BufReader, Read, Write},
};

use chrono::NaiveTime;
use plytale_story::tags::Speed;
use serde::Deserialize;

use super::{
    Site, SiteError,
    http::{Http, causes},
};
use crate::{Input, Selection, limits};

#[derive(Deserialize)]
struct Stamp {
    id: String,
    #[serde(rename = "createdAt")]
    created_at: Option<i64>,
    #[serde(rename = "lastMoveAt")]
    last_move_at: Option<i64>,
}

impl Stamp {
    /// A time that no later game of the stream is past. Lichess orders games by their start, but a
    /// filtered stream comes from its search index, which orders them by their last move. Games
    /// can share a time, so this one is asked for again, and known by its id.
    fn until(&self) -> Option<i64> {
        let by_last_move = self.last_move_at.map(|time| time.saturating_add(1000));
        by_last_move.or(self.created_at.map(|time| time.saturating_add(1)))
    }
}

struct Download {
    file: File,
    ids: HashSet<String>,
    until: Option<i64>,
}

pub fn download(
    http: &Http,
    name: &str,
    selection: &Selection,
    latest: usize,
) -> Result<Vec<Input>, SiteError> {
    let path = format!(
        "/api/games/user/{name}?max={latest}&opening=true&clocks=true{}",
        filters(selection)
    );
    let mut got = Download { file: tempfile::tempfile()?, ids: HashSet::new(), until: None };
    let mut failures = http.failures();
    loop {
        let until = got.until.map(|time| format!("&until={time}"));
        let reply = http.get(&format!("{path}{}", until.unwrap_or_default()))?;
        let reply = reply.ok_or_else(|| SiteError::UnknownUser(Site::Lichess, name.to_owned()))?;
        let before = got.ids.len();
        let Some(cause) = got.take(http, reply, latest)? else { break };
        if got.ids.len() > before {
            failures = http.failures();
        }
        failures.add(format!("the reply broke off after {} games: {cause}", got.ids.len()))?;
    }
    let input = Input::from_spool(format!("lichess/{name}"), got.file);
    Ok(if got.ids.is_empty() { Vec::new() } else { vec![input] })
}

impl Download {
    /// Keeps the whole games of a reply that are new. Returns why it broke off, if it did.
    fn take(
        &mut self,
        http: &Http,
        reply: impl Read,
        latest: usize,
    ) -> Result<Option<String>, SiteError> {
        let (mut reply, mut line, mut size) = (BufReader::new(reply), Vec::new(), 0);
        while self.ids.len() < latest {
            line.clear();
            match (&mut reply).take(limits::LINE_BYTES as u64).read_until(b'\n', &mut line) {
                Ok(0) => break,
                Ok(limits::LINE_BYTES) => return Err(http.failed(crate::text::too_long("line"))),
                Ok(length) => size += length.max(64),
                Err(error) => return Ok(Some(causes(&error))),
            }
            if size > limits::REPLY_BYTES {
                return Err(http.too_large(limits::REPLY_BYTES));
            }
            match serde_json::from_slice::<Stamp>(&line) {
                Ok(game) if self.ids.insert(game.id.clone()) => {
                    self.until = game.until().or(self.until);
                    self.file.write_all(&[line.trim_ascii(), b"\n"].concat())?;
                }
                Err(_) if !line.trim_ascii().is_empty() => {
                    return Ok(Some("a line of it is no game".to_owned()));
                }
                _ => (),
            }
        }
        Ok(None)
    }
}

fn filters(selection: &Selection) -> String {
    let name = |speed: &Speed| speed.to_string().replace("ultrabullet", "ultraBullet");
    let speeds = selection.speeds.iter().map(name).collect::<Vec<_>>().join(",");
    let since =
        selection.since.map(|day| day.and_time(NaiveTime::MIN).and_utc().timestamp_millis());
    let filters = [
        selection.rated.then(|| "&rated=true".to_owned()),
        (!speeds.is_empty()).then(|| format!("&perfType={speeds}")),
        since.map(|since| format!("&since={since}")),
    ];
    filters.into_iter().flatten().collect()
}
