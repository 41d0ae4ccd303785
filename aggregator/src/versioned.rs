//! Reading JSON that carries the version of its format.

use std::{fs, io, path::Path};

use serde::{Deserialize, de::DeserializeOwned};

/// Refuses a format that is newer than `known` by name, whether or not the rest can be read.
pub fn parse<T: DeserializeOwned>(text: &str, known: u32) -> Result<T, String> {
    #[derive(Deserialize)]
    struct Header {
        format: u32,
    }
    match serde_json::from_str(text) {
        Ok(Header { format }) if format > known => {
            Err(format!("it has format {format}, from a newer Plytale"))
        }
        _ => serde_json::from_str(text).map_err(|error| error.to_string()),
    }
}

/// What `read` makes of a file's text, or `None` if there is no such file.
pub fn file<T>(path: &Path, read: impl FnOnce(&str) -> Result<T, String>) -> io::Result<Option<T>> {
    let text = match fs::read_to_string(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(None),
        text => text.map_err(|error| error.to_string()),
    };
    let read = text.and_then(|text| read(text.trim_start_matches('\u{feff}')));
    read.map(Some)
        .map_err(|cause| io::Error::other(format!("cannot read {}: {cause}", path.display())))
}
