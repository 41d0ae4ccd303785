//! The clock times of a game, which a story keeps in one tag.

use plytale_story::tags::{CLOCKS, Tags};

use crate::limits;

/// The whole seconds in a comment such as `[%clk 0:02:59.9]`.
pub fn in_comment(comment: &str) -> Option<u32> {
    let text = comment.split_once("[%clk ")?.1.split([']', '.']).next()?;
    let add = |sum: u32, part: &str| sum.checked_mul(60)?.checked_add(part.trim().parse().ok()?);
    text.split(':').try_fold(0, add)
}

/// Adds the seconds left after each move, unless the story could then not be read again.
pub fn add(tags: &mut Tags, seconds: impl IntoIterator<Item = Option<u32>>) {
    let word = |left: Option<u32>| left.map_or("-".to_owned(), |left| left.to_string());
    let text = seconds.into_iter().map(word).collect::<Vec<_>>().join(" ");
    let fits = CLOCKS.len() + text.len() <= limits::TAG_BYTES && tags.len() < limits::TAGS;
    if fits && !text.is_empty() {
        tags.insert(CLOCKS.to_owned(), text);
    }
}
