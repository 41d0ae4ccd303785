//! A diagnosis's folder, and the baseline that is shipped.

use std::{fs, io, path::Path};

use plytale_story::diagnosis::{Baseline, Diagnosis, FORMAT};
use serde::Deserialize;

use crate::{FolderError, export, folder::replace_file, report};

const DIAGNOSIS: &str = "diagnosis.json";

/// What `plytale baseline` made of Lichess's open database.
pub fn baseline() -> Baseline {
    serde_json::from_str(include_str!("baseline.json")).expect("a baseline that a test has read")
}

/// The one that a folder has already, if any.
pub fn read(folder: &Path) -> io::Result<Option<Diagnosis>> {
    #[derive(Deserialize)]
    struct Header {
        format: u32,
    }
    let file = folder.join(DIAGNOSIS);
    let failed =
        |cause: String| io::Error::other(format!("cannot read {}: {cause}", file.display()));
    let text = match fs::read_to_string(&file) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(None),
        text => text.map_err(|error| failed(error.to_string()))?,
    };
    let text = text.trim_start_matches('\u{feff}');
    match serde_json::from_str(text) {
        Ok(Header { format }) if format > FORMAT => {
            Err(failed(format!("it has format {format}, from a newer Plytale")))
        }
        _ => serde_json::from_str(text).map(Some).map_err(|error| failed(error.to_string())),
    }
}

/// `diagnosis.json`, its page and `practice.pgn`.
pub fn write(folder: &Path, diagnosis: &Diagnosis) -> Result<(), FolderError> {
    let files = || {
        let json = serde_json::to_string_pretty(diagnosis)? + "\n";
        replace_file(&folder.join(DIAGNOSIS), json.as_bytes())?;
        let practice = export::practice(diagnosis).map_err(io::Error::other)?;
        replace_file(&folder.join("practice.pgn"), practice.as_bytes())?;
        replace_file(
            &folder.join(report::DIAGNOSIS_PAGE),
            report::diagnosis_page(diagnosis).as_bytes(),
        )
    };
    files().map_err(|error| FolderError::Io(folder.into(), error))
}
