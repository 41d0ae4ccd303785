//! A report: a folder of pages that works from a disk.

use std::{
    fs, io,
    path::{Path, PathBuf},
};

use plytale_chess::digest;
use plytale_story::{
    format::Story,
    puzzle::Ranked,
    stats::{Split, Statistics, Tally},
    words::{self, Language},
};
use serde_json::{Value, json};

use crate::{
    BOOKLET_PAGE, booklet, game,
    page::{self, Assets},
    script,
};

const GAMES: &str = "games";

/// A report while it is written. Only the index's rows are kept in memory.
pub struct Report {
    folder: PathBuf,
    rows: Vec<Value>,
    tally: Tally,
    has_booklet: bool,
    language: Language,
}

impl Report {
    /// Starts a report in a folder, which is made if need be. An earlier report's pages stay until
    /// they are overwritten, or [`Report::finish`] removes them.
    pub fn open(folder: &Path) -> io::Result<Report> {
        let report = Report {
            folder: folder.into(),
            rows: Vec::new(),
            tally: Tally::default(),
            has_booklet: false,
            language: Language::ENGLISH,
        };
        fs::create_dir_all(folder.join(GAMES))?;
        Ok(report)
    }

    /// Words the games' pages and the index in a language. The statistics and the booklet stay in
    /// English.
    #[must_use]
    pub fn in_language(self, language: Language) -> Report {
        Report { language, ..self }
    }

    /// Writes the booklet of puzzles. Only the pages that are added after it link to it.
    pub fn add_booklet(&mut self, puzzles: &[Ranked]) -> io::Result<()> {
        self.has_booklet = true;
        self.write(
            BOOKLET_PAGE,
            &page::html(
                "booklet",
                "Puzzles",
                &booklet::data(puzzles),
                self.assets(""),
                Language::ENGLISH,
            ),
        )
    }

    fn assets(&self, root: &'static str) -> Assets {
        Assets::At { root, has_booklet: self.has_booklet }
    }

    /// Writes a story's page, and counts the story in the index and the statistics.
    pub fn add(&mut self, story: &Story) -> io::Result<()> {
        let story = &*words::worded(story, self.language);
        let (name, summary) =
            (format!("{GAMES}/{}.html", digest(&story.id)), game::summary(story, self.language));
        let title = summary["title"].as_str().unwrap_or_default();
        self.write(
            &name,
            &page::html(
                "game",
                title,
                &game::data(story, &summary, self.language),
                self.assets("../"),
                self.language,
            ),
        )?;
        self.rows.push(json!({"page": name, "summary": summary}));
        self.tally.extend(Tally::of(story).iter());
        Ok(())
    }

    /// Writes the index, the statistics and the shared script and style, and removes the game pages
    /// left from an earlier report. Returns the page to open.
    pub fn finish(self) -> io::Result<PathBuf> {
        let statistics = json!(Statistics::of(&self.tally, &Split::EVERY));
        self.write(page::SCRIPT, &script::for_a_folder())?;
        self.write(page::STYLE, page::CSS)?;
        self.write(
            "statistics.html",
            &page::html(
                "statistics",
                "Statistics",
                &statistics,
                self.assets(""),
                Language::ENGLISH,
            ),
        )?;
        self.write(
            "index.html",
            &page::html(
                "index",
                self.language.page_labels()["games"],
                &json!(self.rows),
                self.assets(""),
                self.language,
            ),
        )?;
        self.remove_old_pages()?;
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

    fn write(&self, name: &str, text: &str) -> io::Result<()> {
        fs::write(self.folder.join(name), text)
    }
}
