//! From the input flags to what the producer reads.

use std::path::Path;

use plytale_chess::{Position, Side};
use plytale_producer::{
    Batch, Input, Player, Selection,
    site::{Site, download},
};
use plytale_settings::Config;
use serde_json::json;

use crate::{args::InputFlags, terminal};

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
