//! A report: a folder of pages that works from a disk.

use std::{
    collections::HashSet,
    fs, io,
    path::{Path, PathBuf},
};

use plytale_chess::digest;
use plytale_story::{
    format::Story,
    puzzle::Ranked,
    stats::{Split, Statistics, Tally},
    words::Language,
};

use crate::{
    BOOKLET_PAGE,
    page::{self, Assets, Link, Page},
    script,
    view::Heading,
};

const GAMES: &str = "games";

/// A report while it is written. Only the index's rows are kept in memory.
pub struct Report {
    folder: PathBuf,
    rows: Vec<Link>,
    tally: Tally,
    has_booklet: bool,
    language: Option<Language>,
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
            language: None,
        };
        fs::create_dir_all(folder.join(GAMES))?;
        Ok(report)
    }

    /// Has the pages open in a language, and not in the browser's. A reader can still switch.
    #[must_use]
    pub fn in_language(self, language: Language) -> Report {
        Report { language: Some(language), ..self }
    }

    /// Writes the booklet of puzzles. Only the pages that are added after it link to it.
    pub fn add_booklet(&mut self, puzzles: &[Ranked]) -> io::Result<()> {
        self.has_booklet = true;
        self.write_page(BOOKLET_PAGE, "", &Page::booklet(puzzles))
    }

    /// Writes a story's page, and counts the story in the index and the statistics.
    pub fn add(&mut self, story: &Story) -> io::Result<()> {
        let href = format!("{GAMES}/{}.html", digest(&story.id));
        self.write_page(&href, "../", &Page::game(story))?;
        self.rows.push(Link { href, heading: Heading::from(story) });
        self.tally.extend(Tally::of(story).iter());
        Ok(())
    }

    /// Writes the index, the statistics and the shared script and style, and removes the game pages
    /// left from an earlier report. Returns the page to open.
    pub fn finish(mut self) -> io::Result<PathBuf> {
        let statistics = Statistics::of(&self.tally, &Split::EVERY);
        let current = self.rows.iter().map(|row| row.href.clone()).collect();
        let index = Page::Index(std::mem::take(&mut self.rows));
        self.write(page::SCRIPT, &script::for_a_folder())?;
        self.write(page::STYLE, page::CSS)?;
        self.write_page("statistics.html", "", &Page::Statistics(statistics))?;
        self.write_page("index.html", "", &index)?;
        self.remove_pages_but(&current)?;
        Ok(self.folder.join("index.html"))
    }

    /// `root` is the way from the page to the report's folder.
    fn write_page(&self, name: &str, root: &'static str, page: &Page) -> io::Result<()> {
        let assets = Assets::At { root, has_booklet: self.has_booklet };
        self.write(name, &page.html(assets, self.language))
    }

    /// Only files that are named as an earlier report named them.
    fn remove_pages_but(&self, current: &HashSet<String>) -> io::Result<()> {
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
