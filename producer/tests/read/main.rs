//! Files in, entries out.

mod filters;
mod forms;
mod limits;
mod mending;
mod pgn;
mod properties;
mod story_set;

use plytale_fleet::message::Entry;
use plytale_producer::{Batch, Input, Player, Selection, produce};
use plytale_story::Item;

fn entries(bytes: impl AsRef<[u8]>, player: Option<&str>) -> Vec<Entry> {
    selected(bytes, Selection { player: player.map(Player::new), ..Selection::default() })
}

fn selected(bytes: impl AsRef<[u8]>, selection: Selection) -> Vec<Entry> {
    let (sender, receiver) = async_channel::unbounded();
    let inputs = vec![Input::from_bytes("games", bytes.as_ref())];
    produce(&[Batch { inputs, selection }], &sender).expect("a game that is selected");
    std::iter::from_fn(|| receiver.try_recv().ok()).collect()
}

fn items(bytes: impl AsRef<[u8]>) -> Vec<Item> {
    let item = |entry: Entry| match entry {
        Entry::Item { item, .. } => *item,
        other => panic!("{other:?}"),
    };
    entries(bytes, None).into_iter().map(item).collect()
}

/// A line for each entry: a game's moves, a story's id, or what was said of it.
fn read(bytes: impl AsRef<[u8]>) -> Vec<String> {
    let line = |entry: Entry| match entry {
        Entry::Item { item, .. } => item.game.map_or(item.id, |game| game.moves.sans().join(" ")),
        Entry::Skipped(remark) => format!("line {}: {}", remark.place.line, remark.reason),
        Entry::Note(remark) => format!("note: {}", remark.reason),
        Entry::Filtered => "filtered".to_owned(),
        Entry::Duplicate => "duplicate".to_owned(),
    };
    entries(bytes, None).into_iter().map(line).collect()
}
