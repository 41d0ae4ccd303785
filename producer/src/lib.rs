//! The producer: reads games and story sets from files and sites, and hands on their items in order.

mod batch;
mod check;
mod clocks;
mod evaluated;
mod game;
mod id;
mod input;
mod json;
mod limits;
mod pgn;
mod positions;
mod read;
mod selection;
pub mod site;
mod submit;
mod text;

use async_channel::Sender;
pub use batch::Batch;
pub use check::{Report, check};
pub use evaluated::read_evaluated;
pub use id::id_of;
pub use input::{Input, InputError};
use plytale_fleet::message::Entry;
pub use positions::{read_positions, read_themed_positions};
pub use selection::{NoMatch, Player, Selection};
pub use submit::Submission;
pub use text::is_past;

/// Reads every batch into the channel, or until the channel is closed. Blocks.
pub fn produce(batches: &[Batch], entries: &Sender<Entry>) -> Result<(), NoMatch> {
    batch::read(batches, |entry| {
        let entry = match entry.into_item() {
            Ok((item, place, share_read)) => {
                Entry::Item { item: Box::new(item.into()), place, share_read }
            }
            Err(other) => other,
        };
        entries.send_blocking(entry).is_ok()
    })
}
