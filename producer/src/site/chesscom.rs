//! Chess.com lists a user's months, and sends each whole, with no filters.

use std::{
    collections::{BTreeSet, HashSet},
    fs::File,
    io::{self, BufReader, Read, Seek},
};

use chrono::Datelike;
use serde::{
    Deserialize,
    de::{DeserializeOwned, IgnoredAny},
};

use super::{
    Site, SiteError,
    http::{Http, causes},
};
use crate::{Input, Selection, id, limits};

/// Forty years of months take a thirtieth of this.
const ARCHIVES_BYTES: usize = 1 << 20;

#[derive(Deserialize)]
struct Archives {
    archives: Vec<String>,
}

#[derive(Deserialize)]
struct Month {
    #[serde(rename = "games")]
    _games: Vec<IgnoredAny>,
}

/// The months that hold the latest games, oldest first.
pub fn download(
    http: &Http,
    name: &str,
    selection: &Selection,
    latest: usize,
) -> Result<Vec<Input>, SiteError> {
    let games = format!("/pub/player/{}/games", name.to_lowercase());
    let (list, _) = fetch::<Archives>(http, &format!("{games}/archives"), ARCHIVES_BYTES)?
        .ok_or_else(|| SiteError::UnknownUser(Site::Chesscom, name.to_owned()))?;
    // Only the date is taken from each address, so that the list cannot send us elsewhere.
    let months: BTreeSet<(i32, u32)> = list.archives.iter().filter_map(|url| month(url)).collect();
    let first = selection.since.map_or((0, 0), |day| (day.year(), day.month()));

    let (mut inputs, mut found) = (Vec::new(), HashSet::new());
    for (year, month) in months.range(first..).rev() {
        let path = format!("{games}/{year}/{month:02}");
        let place = format!("chesscom/{name}/{year}/{month:02}");
        let Some((_, file)) = fetch::<Month>(http, &path, limits::REPLY_BYTES)? else {
            inputs.insert(
                0,
                Input::unread(place, "Chess.com lists this month, and does not send it".to_owned()),
            );
            continue;
        };
        let input = Input::from_spool(place, file);
        let before = found.len();
        input.read(|read, _| {
            if !read.is_game() || selection.admits(&read.tags) {
                found.insert(id::of(
                    &read.tags,
                    &read.content.as_ref().map_or([0; 32], id::fingerprint),
                ));
            }
            true
        });
        if found.len() > before {
            inputs.insert(0, input);
        }
        if found.len() >= latest {
            break;
        }
    }
    Ok(inputs)
}

fn month(url: &str) -> Option<(i32, u32)> {
    let mut parts = url.trim_end_matches('/').rsplit('/');
    let (month, year) = (parts.next()?.parse().ok()?, parts.next()?.parse().ok()?);
    ((1..=12).contains(&month) && (2000..2200).contains(&year)).then_some((year, month))
}

/// A reply that has arrived whole and has the expected form, and the file that holds it.
fn fetch<T: DeserializeOwned>(
    http: &Http,
    path: &str,
    most_bytes: usize,
) -> Result<Option<(T, File)>, SiteError> {
    let mut failures = http.failures();
    loop {
        let Some(reply) = http.get(path)? else { return Ok(None) };
        let mut file = tempfile::tempfile()?;
        let cause = match io::copy(&mut reply.take(most_bytes as u64 + 1), &mut file) {
            Ok(size) if size > most_bytes as u64 => return Err(http.too_large(most_bytes)),
            Ok(_) => {
                file.rewind()?;
                match serde_json::from_reader(BufReader::new(&file)) {
                    Ok(value) => return Ok(Some((value, file))),
                    Err(error) if error.is_eof() => "the reply broke off".to_owned(),
                    Err(_) => {
                        return Err(http.failed("the reply is not in the API's form".to_owned()));
                    }
                }
            }
            Err(error) => format!("the reply broke off: {}", causes(&error)),
        };
        failures.add(cause)?;
    }
}
