//! The producer: reads games and story sets, and hands on their items in order.

mod game;
mod id;
mod input;
mod lines;
mod pgn;
mod player;
mod story_set;

use std::collections::HashMap;

use async_channel::Sender;
pub use input::{Input, InputError};
pub use player::{NoSuchPlayer, Player};
use plytale_fleet::message::{Entry, Place, Remark};
use plytale_story::Item;

/// What a reader makes of one game, or of one line of a story set.
#[derive(Debug)]
struct Read {
    /// Where it starts, or where its fault is.
    line: u64,
    item: Result<Item, Refusal>,
    notes: Vec<String>,
}

#[derive(Debug)]
struct Refusal {
    id: Option<String>,
    reason: String,
}

/// Reads every input into the channel, or until the channel is closed. Blocks.
pub fn produce(
    inputs: &[Input],
    player: Option<&Player>,
    entries: &Sender<Entry>,
) -> Result<(), InputError> {
    let total: Option<u64> = inputs.iter().map(Input::size).sum();
    let (mut seen, mut earlier_bytes) = (HashMap::new(), 0);
    for input in inputs {
        let mut reader = input.reader()?;
        while let Some(Read { line, item, notes }) = reader.next_read()? {
            let place = Place { file: input.name(), line };
            let remark = |id, reason| Remark { place: place.clone(), id, reason };
            let id = item.as_ref().ok().map(|item| item.id.clone());
            let notes = notes.into_iter().map(|note| Entry::Note(remark(id.clone(), note)));
            let entry = match item {
                Err(Refusal { id, reason }) => Entry::Skipped(remark(id, reason)),
                Ok(mut item) => match (id::content(&item), seen.get(&item.id)) {
                    (content, Some(before)) if content == *before => Entry::Duplicate,
                    (_, Some(_)) => Entry::Skipped(remark(
                        id.clone(),
                        format!("another story has the id {:?}", item.id),
                    )),
                    (content, None) => {
                        seen.insert(item.id.clone(), content);
                        item.user = player.and_then(|player| player.side_in(&item)).or(item.user);
                        let read = (earlier_bytes + reader.bytes_read()) as f64;
                        let share_read = total.map(|total| (read / total.max(1) as f64).min(1.0));
                        Entry::Item { item: Box::new(item), place: place.clone(), share_read }
                    }
                },
            };
            if notes.chain([entry]).any(|entry| entries.send_blocking(entry).is_err()) {
                return Ok(());
            }
        }
        earlier_bytes += reader.bytes_read();
    }
    Ok(())
}

/// A user's text, short enough for a message and with its control characters escaped.
fn quoted(text: &str) -> String {
    const LONGEST: usize = 90;
    let cut = if text.chars().count() > LONGEST { "…" } else { "" };
    format!("{:?}", text.chars().take(LONGEST).collect::<String>() + cut)
}
