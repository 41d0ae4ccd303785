//! Files in, entries out.

mod pgn;
mod story_set;

use plytale_fleet::message::Entry;
use plytale_producer::{Input, Player, produce};
use plytale_story::Item;

fn entries(bytes: impl AsRef<[u8]>, player: Option<&str>) -> Vec<Entry> {
    let file = tempfile::NamedTempFile::new().expect("a scratch file");
    std::fs::write(&file, bytes).expect("a writable file");
    let (sender, receiver) = async_channel::unbounded();
    let inputs = [Input::new(file.path()).expect("an input")];
    produce(&inputs, player.map(Player::new).as_ref(), &sender).expect("a readable file");
    std::iter::from_fn(|| receiver.try_recv().ok()).collect()
}

fn items(bytes: impl AsRef<[u8]>) -> Vec<Item> {
    let item = |entry| match entry {
        Entry::Item { item, .. } => *item,
        other => panic!("{other:?}"),
    };
    entries(bytes, None).into_iter().map(item).collect()
}

/// A line for each entry: a game's moves, a story's id, or what was said of it.
fn read(bytes: impl AsRef<[u8]>) -> Vec<String> {
    let line = |entry| match entry {
        Entry::Item { item, .. } => item.game.map_or(item.id, |game| game.moves.sans().join(" ")),
        Entry::Skipped(remark) => format!("line {}: {}", remark.place.line, remark.reason),
        Entry::Note(remark) => format!("note: {}", remark.reason),
        Entry::Duplicate => "duplicate".to_owned(),
    };
    entries(bytes, None).into_iter().map(line).collect()
}
