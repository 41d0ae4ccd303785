//! What the pages show, as data. `assets/views.d.ts` has the same types for the script.
//!
//! Moves are in English SAN, which the script plays out and words for itself.

mod balance;
mod booklet;
mod card;
mod diagnosis;
mod part;
mod review;

pub(crate) use booklet::Booklet;
pub use card::Card;
pub use diagnosis::DiagnosisView;
pub use review::{Heading, Review};
