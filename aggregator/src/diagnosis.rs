//! A diagnosis's folder.

use std::{io, path::Path};

use plytale_story::diagnosis::{Diagnosis, FORMAT};

#[doc(hidden)]
pub use crate::released::diagnosis::*;
use crate::{FolderError, export, folder::replace_file, versioned};

const DIAGNOSIS: &str = "diagnosis.json";

/// The one that a folder has already, if any.
pub fn read(folder: &Path) -> io::Result<Option<Diagnosis>> {
    versioned::file(&folder.join(DIAGNOSIS), |text| versioned::parse(text, FORMAT))
}

/// `diagnosis.json`, its page and `practice.pgn`.
pub fn write(folder: &Path, diagnosis: &Diagnosis) -> Result<(), FolderError> {
    let files = || {
        let json = serde_json::to_string_pretty(diagnosis)? + "\n";
        replace_file(&folder.join(DIAGNOSIS), json.as_bytes())?;
        let practice = export::practice(diagnosis).map_err(io::Error::other)?;
        replace_file(&folder.join("practice.pgn"), practice.as_bytes())?;
        replace_file(
            &folder.join(plytale_web::DIAGNOSIS_PAGE),
            plytale_web::diagnosis_page(diagnosis).as_bytes(),
        )
    };
    files().map_err(|error| FolderError::Io(folder.into(), error))
}
