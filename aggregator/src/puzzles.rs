//! A folder of puzzles: as data, as Lichess's CSV, as PGN and as a booklet.

use std::{io, path::Path};

use plytale_story::puzzle::{
    self, Puzzle,
    evolution::{self, Evolution},
    ranked,
};

use crate::{FolderError, export, replace_file, versioned};

const PUZZLES: &str = "puzzles.jsonl";
/// The names of the files that puzzles are written to: JSON lines, CSV, PGN and the booklet.
pub const FILES: [&str; 4] = [PUZZLES, "puzzles.csv", "puzzles.pgn", plytale_web::BOOKLET_PAGE];
const EVOLUTION: &str = "evolution.json";

/// Reads the puzzles in a folder's `puzzles.jsonl`. `None` if there is no such file.
pub fn read(folder: &Path) -> io::Result<Option<Vec<Puzzle>>> {
    versioned::file(&folder.join(PUZZLES), |text| {
        let lines = text.lines().zip(1..).filter(|(line, _)| !line.trim().is_empty());
        let read = |(line, number): (&str, u64)| {
            versioned::parse(line, puzzle::FORMAT)
                .map_err(|cause| format!("line {number}: {}", cause.replace(" line 1 ", " ")))
        };
        lines.map(read).collect()
    })
}

/// `puzzles.jsonl` has them all, in the order given. The other files have the unique ones, ranked.
/// Returns the ids of those that the CSV cannot hold.
pub fn write(folder: &Path, puzzles: &[Puzzle]) -> Result<Vec<String>, FolderError> {
    let files = || {
        let ranked = ranked(puzzles);
        let lines = puzzles.iter().map(|puzzle| Ok(serde_json::to_string(puzzle)? + "\n"));
        let (csv, left_out) = export::puzzles::csv(&ranked)?;
        let (lines, pgn) = (lines.collect::<io::Result<String>>()?, export::puzzles::pgn(&ranked));
        let contents = [lines.into(), csv, pgn.into(), plytale_web::booklet_page(&ranked).into()];
        for (name, bytes) in FILES.iter().zip(contents) {
            replace_file(&folder.join(name), &bytes)?;
        }
        Ok(left_out)
    };
    files().map_err(|error| FolderError::Io(folder.into(), error))
}

/// Reads a folder's `evolution.json`. `None` if there is no such file.
pub fn read_evolution(folder: &Path) -> io::Result<Option<Evolution>> {
    versioned::file(&folder.join(EVOLUTION), |text| versioned::parse(text, evolution::FORMAT))
}

/// Writes `evolution.json` and then the puzzles found, whose files can be made again from it.
pub fn write_evolution(folder: &Path, evolution: &Evolution) -> Result<(), FolderError> {
    let state = || {
        replace_file(&folder.join(EVOLUTION), (serde_json::to_string(evolution)? + "\n").as_bytes())
    };
    state().map_err(|error| FolderError::Io(folder.into(), error))?;
    write(folder, &evolution.finds()).map(drop)
}
