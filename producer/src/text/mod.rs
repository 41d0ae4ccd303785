//! From an input's bytes to its lines, and a user's text in a message.

mod lines;
mod unpack;

pub use lines::{Lines, too_long};
pub use unpack::is_past;

/// A user's text, short enough for a message and with its control characters escaped.
pub fn quoted(text: &str) -> String {
    const LONGEST: usize = 90;
    let cut = if text.chars().nth(LONGEST).is_some() { "…" } else { "" };
    format!("{:?}", text.chars().take(LONGEST).collect::<String>() + cut)
}
