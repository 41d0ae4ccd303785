//! What a person sees: progress on standard error, then stories and a summary on standard output.

mod checks;
pub mod concepts;
pub mod diagnosis;
pub mod diff;
pub mod explanation;
pub mod generator;
mod progress;
pub mod puzzles;
mod remarks;
pub mod stats;
pub mod status;
mod story;
pub mod summary;

use std::{
    io::{self, Write},
    path::Path,
    time::{Duration, Instant},
};

pub use checks::OwnChecks;
use plytale_aggregator::{Event, RunRecord};
use plytale_fleet::{RunId, run::Status, store::Seal};
use plytale_runner::Observer;
use plytale_story::{tags::is_steering, words::Language};
pub use progress::Progress;
pub use remarks::Remarks;
use story::Moments;

/// With more stories than this, only the summary is printed.
const FEW: usize = 5;
/// Roles that are only starting are not worth a word.
const PROBLEM_AFTER: Duration = Duration::from_secs(5);

/// What is printed of each story.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Detail {
    /// Not even the summary.
    Nothing,
    Summary,
    /// The key moments, if the stories are few.
    Key,
    All,
    /// The moments that have been re-checked.
    Findings,
}

pub struct Screen {
    progress: Progress,
    detail: Detail,
    language: Language,
    told: usize,
    remarks: Remarks,
    /// What holds up a run on the fleet, since when, and whether that has been said.
    problems: (Vec<String>, Instant, bool),
    /// Held back until it is known that they are few.
    first_stories: String,
    submitted: Option<RunId>,
    checks: Option<OwnChecks>,
}

impl Screen {
    pub fn new(detail: Detail) -> Screen {
        Screen {
            progress: Progress::new(),
            detail,
            language: Language::ENGLISH,
            told: 0,
            remarks: Remarks::new(if detail == Detail::Nothing { "" } else { "run.json" }),
            problems: (Vec::new(), Instant::now(), false),
            first_stories: String::new(),
            submitted: None,
            checks: None,
        }
    }

    pub fn in_language(self, language: Language) -> Screen {
        Screen { language, ..self }
    }

    /// For a re-check, which reports only what it has found itself.
    pub fn of_checks(self, checks: OwnChecks) -> Screen {
        Screen { checks: Some(checks), ..self }
    }

    /// The run that the fleet has taken on, if it has.
    pub fn submitted_run(&self) -> Option<&RunId> {
        self.submitted.as_ref()
    }

    pub fn finish(self, record: &RunRecord, out: Option<&Path>) {
        drop(self.progress);
        if self.told <= FEW {
            print(&self.first_stories);
        }
        if self.detail != Detail::Nothing {
            print(&summary::text(record, self.checks.as_ref(), out));
        }
    }

    fn say(&self, lines: impl IntoIterator<Item = String>) {
        lines.into_iter().for_each(|line| self.progress.above(|| warn(&line)));
    }
}

impl Observer for Screen {
    fn event(&mut self, event: Event) {
        match event {
            Event::Progress(share) => self.progress.update(share, self.told),
            Event::Told(told) => {
                self.told += 1;
                let checked = self.checks.as_mut().map(|own| own.take_in(told)).unwrap_or_default();
                match self.detail {
                    Detail::All => self
                        .progress
                        .above(|| print(&story::text(told, Moments::All, self.language))),
                    Detail::Findings => {
                        self.progress.above(|| print(&story::findings(told, &checked)))
                    }
                    Detail::Key if self.told <= FEW => {
                        self.first_stories += &story::text(told, Moments::Key, self.language)
                    }
                    Detail::Key | Detail::Summary | Detail::Nothing => (),
                }
            }
            Event::Failed(remark) => {
                let text = self.remarks.add(format!("failed {remark}"));
                self.say(text);
            }
            Event::Searches(_) | Event::Preview(..) => (),
            Event::Input(entry) => {
                let text = self.remarks.about(entry);
                self.say(text);
            }
        }
    }

    fn submitted(&mut self, run: &RunId, seal: &Seal) {
        self.submitted = Some(run.clone());
        self.say([summary::submitted(run, seal)]);
    }

    fn waiting(&mut self, status: &Status) {
        self.progress.update(Some(status.progress), status.told as usize);
        let (problems, since, said) = &self.problems;
        if *problems != status.problems {
            self.problems = (status.problems.clone(), Instant::now(), false);
        } else if !said && since.elapsed() > PROBLEM_AFTER {
            self.say(problems.iter().map(|problem| format!("Waiting: {problem}.")));
            self.problems.2 = true;
        }
    }
}

// A reader that has gone, such as `head`, is no reason to lose the run's files.
pub fn print(text: &str) {
    let _ = io::stdout().write_all(printable(text).as_bytes());
}

pub fn print_json(value: &impl serde::Serialize) -> serde_json::Result<()> {
    serde_json::to_string_pretty(value).map(|json| print(&(escaped(&json) + "\n")))
}

/// JSON leaves some steering characters as they are, and [`print`] would lose them.
fn escaped(json: &str) -> String {
    let escape = |c: char| match is_steering(c) && c != '\n' {
        true => format!("\\u{:04x}", u32::from(c)),
        false => c.into(),
    };
    json.chars().map(escape).collect()
}

pub fn warn(text: &str) {
    let _ = writeln!(io::stderr(), "{}", printable(text));
}

/// Names and tags are users' text, and must not steer the terminal.
fn printable(text: &str) -> String {
    text.chars()
        .map(|c| if is_steering(c) && c != '\n' { char::REPLACEMENT_CHARACTER } else { c })
        .collect()
}

pub fn count(number: u64, one: &str, many: &str) -> String {
    format!("{number} {}", if number == 1 { one } else { many })
}

/// As a shell takes it.
pub fn quoted(path: &Path) -> String {
    let text = path.display().to_string();
    let is_plain = text.chars().all(|c| c.is_alphanumeric() || "/._-".contains(c));
    if is_plain { text } else { format!("'{}'", text.replace('\'', r"'\''")) }
}
