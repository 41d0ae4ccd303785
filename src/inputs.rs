//! From the input flags to the producer's thread.

use std::{path::Path, thread};

use anyhow::anyhow;
use async_channel::Receiver;
use plytale_chess::{Position, Side};
use plytale_fleet::{config::Config, message::Entry};
use plytale_producer::{
    Batch, Input, NoMatch, Player, Selection, produce,
    site::{Site, download},
};
use serde_json::json;

use crate::{args::InputFlags, terminal};

/// How far the producer reads ahead of whoever takes its items.
const READ_AHEAD: usize = 16;

/// Checks the files and downloads from the sites. A folder's search leaves out `out`.
pub fn batches(
    flags: InputFlags,
    out: Option<&Path>,
    config: &Config,
) -> anyhow::Result<Vec<Batch>> {
    let mut inputs = Vec::new();
    for path in &flags.inputs {
        inputs.extend(Input::all_at(path, out)?);
    }
    if let Some((fen, played)) = flags.fen.zip(flags.played) {
        let user = fen.parse::<Position>().ok().map(|position| Side::from(position.turn()));
        let story = json!({"user": user, "moments": [{"fen": fen, "move": played}]});
        inputs.push(Input::from_bytes("--fen", story.to_string().into_bytes()));
    }
    let selection = Selection {
        player: flags.player.as_deref().map(Player::new),
        speeds: flags.speed,
        rated: flags.rated,
        since: flags.since,
        latest: flags.latest,
    };
    let mut batches = vec![Batch { inputs, selection: selection.clone() }];
    for (site, name) in [(Site::Lichess, flags.lichess), (Site::Chesscom, flags.chesscom)] {
        let get = |name| {
            tokio::task::block_in_place(|| {
                download(site, &name, &selection, &config.sites, &terminal::warn)
            })
        };
        batches.extend(name.map(get).transpose()?);
    }
    Ok(batches)
}

pub struct Producer(thread::JoinHandle<Result<(), NoMatch>>);

impl Producer {
    pub fn start(batches: Vec<Batch>) -> (Producer, Receiver<Entry>) {
        let (sender, entries) = async_channel::bounded(READ_AHEAD);
        (Producer(thread::spawn(move || produce(&batches, &sender))), entries)
    }

    /// A closed channel alone does not show that all the input was read.
    pub fn finish(self) -> anyhow::Result<()> {
        Ok(self.0.join().map_err(|_| anyhow!("the input reader crashed"))??)
    }
}
