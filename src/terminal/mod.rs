//! What a person sees: progress on standard error, then stories and a summary on standard output.

mod progress;
mod story;
mod summary;

use std::{
    io::{self, Write},
    path::Path,
};

use plytale_aggregator::{Event, RunRecord};
use progress::Progress;
use story::Moments;

/// With more stories than this, only the summary is printed.
const FEW: usize = 5;
/// Further remarks of a run are only in `run.json`.
const REMARKS_SHOWN: usize = 20;

pub struct Screen {
    progress: Progress,
    all: bool,
    told: usize,
    remarks: usize,
    /// Held back until it is known that they are few.
    first_stories: String,
}

impl Screen {
    pub fn new(all: bool) -> Screen {
        Screen { progress: Progress::new(), all, told: 0, remarks: 0, first_stories: String::new() }
    }

    pub fn show(&mut self, event: Event) {
        match event {
            Event::Progress(share) => self.progress.update(share, self.told),
            Event::Told(told) => {
                self.told += 1;
                if self.all {
                    self.progress.above(|| print(&story::text(told, Moments::All)));
                } else if self.told <= FEW {
                    self.first_stories += &story::text(told, Moments::Key);
                }
            }
            Event::Skipped(remark) => self.remark(&format!("skipped {remark}")),
            Event::Failed(remark) => self.remark(&format!("failed {remark}")),
            Event::Note(remark) => self.remark(&format!("note: {remark}")),
        }
    }

    pub fn finish(self, record: &RunRecord, stories_file: &Path) {
        drop(self.progress);
        if self.told <= FEW {
            print(&self.first_stories);
        }
        print(&summary::text(record, stories_file));
    }

    fn remark(&mut self, text: &str) {
        self.remarks += 1;
        if self.remarks <= REMARKS_SHOWN {
            self.progress.above(|| warn(text));
        } else if self.remarks == REMARKS_SHOWN + 1 {
            self.progress.above(|| warn("There are more: run.json lists them all."));
        }
    }
}

// A reader that has gone, such as `head`, is no reason to lose the run's files.
fn print(text: &str) {
    let _ = io::stdout().write_all(printable(text).as_bytes());
}

pub fn warn(text: &str) {
    let _ = writeln!(io::stderr(), "{}", printable(text));
}

/// Names and tags are users' text, and must not steer the terminal.
fn printable(text: &str) -> String {
    text.chars()
        .map(|c| if c.is_control() && c != '\n' { char::REPLACEMENT_CHARACTER } else { c })
        .collect()
}

fn count(number: u64, one: &str, many: &str) -> String {
    format!("{number} {}", if number == 1 { one } else { many })
}
