//! The front end: the [app](app_page) that a server offers, and the same pages for a disk, as a
//! [`Report`] of stories, a diagnosis, and a booklet of puzzles.
//!
//! A page is given a [view] as JSON, from a server or within its own file. The modules in `assets`
//! draw it.

mod page;
mod report;
mod script;
pub mod view;

use page::{Assets, Page};
use plytale_story::{diagnosis::Diagnosis, puzzle::Ranked};
pub use report::Report;

/// The file name of the booklet of puzzles.
pub const BOOKLET_PAGE: &str = "puzzles.html";
/// The file name of a diagnosis's page.
pub const DIAGNOSIS_PAGE: &str = "diagnosis.html";

/// The HTML of the app, which asks its server for everything else.
pub fn app_page() -> String {
    Page::App.html(Assets::Inline, None)
}

/// The HTML of a booklet of the first 200 puzzles, as one file that needs no other.
pub fn booklet_page(puzzles: &[Ranked]) -> String {
    Page::booklet(puzzles).html(Assets::Inline, None)
}

/// The HTML of a diagnosis and its practice. It is one file, so that it can be sent to a coach.
pub fn diagnosis_page(diagnosis: &Diagnosis) -> String {
    Page::Diagnosis(Box::new(diagnosis.into())).html(Assets::Inline, None)
}
