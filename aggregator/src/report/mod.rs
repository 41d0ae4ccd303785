//! A static site that works from a disk. Each page carries its data, and one script draws them all.

mod booklet;
mod frames;
mod game;
mod page;

use std::{
    fs, io,
    path::{Path, PathBuf},
};

use page::Assets;
use plytale_fleet::store::digest;
use plytale_story::{
    diagnosis::{Diagnosis, ENOUGH},
    format::Story,
    puzzle::Ranked,
    stats::{Split, Statistics, Tally},
    words,
};
use serde_json::{Value, json};

use crate::{FolderError, diagnosis::baseline};

pub const DIAGNOSIS_PAGE: &str = "diagnosis.html";
pub const BOOKLET_PAGE: &str = "puzzles.html";
const GAMES: &str = "games";

/// A report while it is written. Only the index's rows are kept in memory.
pub struct Report {
    folder: PathBuf,
    rows: Vec<Value>,
    tally: Tally,
    has_booklet: bool,
}

impl Report {
    pub fn open(folder: &Path) -> Result<Report, FolderError> {
        let report = Report {
            folder: folder.into(),
            rows: Vec::new(),
            tally: Tally::default(),
            has_booklet: false,
        };
        fs::create_dir_all(folder.join(GAMES)).map_err(|error| report.failed(error))?;
        Ok(report)
    }

    /// Only the pages that are added after it link to it.
    pub fn add_booklet(&mut self, puzzles: &[Ranked]) -> Result<(), FolderError> {
        self.has_booklet = true;
        self.write(
            BOOKLET_PAGE,
            &page::html("booklet", "Puzzles", &booklet::data(puzzles), self.assets("")),
        )
    }

    fn assets(&self, root: &'static str) -> Assets {
        Assets::At { root, has_booklet: self.has_booklet }
    }

    pub fn add(&mut self, story: &Story) -> Result<(), FolderError> {
        let (name, summary) = (format!("{GAMES}/{}.html", digest(&story.id)), game::summary(story));
        let title = summary["title"].as_str().unwrap_or_default();
        self.write(
            &name,
            &page::html("game", title, &game::data(story, &summary), self.assets("../")),
        )?;
        self.rows.push(json!({"page": name, "summary": summary}));
        self.tally.extend(Tally::of(story).iter());
        Ok(())
    }

    /// Returns the page to open.
    pub fn finish(self) -> Result<PathBuf, FolderError> {
        let statistics = json!(Statistics::of(&self.tally, &Split::EVERY));
        self.write(page::SCRIPT, &page::script())?;
        self.write(page::STYLE, page::CSS)?;
        self.write(
            "statistics.html",
            &page::html("statistics", "Statistics", &statistics, self.assets("")),
        )?;
        self.write(
            "index.html",
            &page::html("index", "Games", &json!(self.rows), self.assets("")),
        )?;
        self.remove_old_pages().map_err(|error| self.failed(error))?;
        Ok(self.folder.join("index.html"))
    }

    /// Only files that are named as an earlier report named them.
    fn remove_old_pages(&self) -> io::Result<()> {
        let current: std::collections::HashSet<&str> =
            self.rows.iter().filter_map(|row| row["page"].as_str()).collect();
        for entry in fs::read_dir(self.folder.join(GAMES))? {
            let name = entry?.file_name().to_string_lossy().into_owned();
            let is_ours = name.strip_suffix(".html").is_some_and(|stem| {
                stem.len() == 32 && stem.chars().all(|c| c.is_ascii_hexdigit())
            });
            let name = format!("{GAMES}/{name}");
            if is_ours && !current.contains(name.as_str()) {
                fs::remove_file(self.folder.join(name))?;
            }
        }
        Ok(())
    }

    fn write(&self, name: &str, text: &str) -> Result<(), FolderError> {
        fs::write(self.folder.join(name), text).map_err(|error| self.failed(error))
    }

    fn failed(&self, error: io::Error) -> FolderError {
        FolderError::Io(self.folder.clone(), error)
    }
}

/// One file that needs no other.
pub fn booklet_page(puzzles: &[Ranked]) -> String {
    page::html("booklet", "Puzzles", &booklet::data(puzzles), Assets::Inline)
}

/// One file, so that it can be sent to a coach.
pub fn diagnosis_page(diagnosis: &Diagnosis) -> String {
    let scenes = diagnosis.games.iter().flat_map(|game| {
        game.survey.sightings.iter().filter_map(move |seen| {
            let line = frames::read(&seen.fen, &seen.line)?;
            Some(json!({
                "key": format!("{}/{}/{:?}", game.id, seen.ply, seen.outcome),
                "outcome": seen.outcome,
                "themes": seen.themes,
                "side": game.survey.side,
                "opponent": game.opponent,
                "day": game.time.as_ref().and_then(|time| time.get(..10)),
                "move": frames::numbered(seen.ply, &seen.played),
                "task": words::diagnosis::task(seen),
                "frames": frames::of(&line),
                "choices": frames::choices(&line),
            }))
        })
    });
    let peers = diagnosis.peers.iter().map(|peers| &peers.summary);
    let themes = peers
        .chain([&diagnosis.all])
        .flat_map(|summary| &summary.tactics)
        .map(|tactic| tactic.theme);
    let data = json!({
        "diagnosis": Diagnosis { games: Vec::new(), ..diagnosis.clone() },
        "scenes": scenes.collect::<Vec<_>>(),
        "names": themes.map(|theme| (theme, words::diagnosis::theme(theme))).collect::<std::collections::BTreeMap<_, _>>(),
        "enough": ENOUGH,
        "comebacks": baseline().comebacks,
    });
    page::html("diagnosis", &diagnosis.player, &data, Assets::Inline)
}
