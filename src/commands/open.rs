//! `plytale open`.

use std::net::Ipv4Addr;

use anyhow::Context;
use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};
use plytale_fleet::message::Entry;
use plytale_runner::Feed;
use plytale_settings::Config;
use plytale_story::StoredItem;
use tokio::net::TcpListener;

use crate::{
    api::{self, Server},
    args,
    exit::{Exit, StopSignals},
    input,
    terminal::{self, Remarks, count},
};

/// Always the same if it can be, as a browser remembers a reader's choices by the address.
const USUAL_PORT: u16 = 7593;

pub async fn run(args: args::Open, config: Config) -> anyhow::Result<Exit> {
    let mut config = args.search.over(config);
    // These are a site's settings. Here the only client is this machine's own browser.
    (config.api.token, config.api.webhook_url, config.api.webhook_secret) = (None, None, None);
    let server = Server::start(config.clone(), false).await?;
    let ids = add(args.input, &server, &config).await?;

    let listener = listen(args.port).await?;
    let language = args.lang.map(|own| format!("?lang={own}")).unwrap_or_default();
    let game = match &ids[..] {
        [only] => format!("#game={}", utf8_percent_encode(only, NON_ALPHANUMERIC)),
        _ => String::new(),
    };
    let url = format!("http://{}/{language}{game}", listener.local_addr()?);
    terminal::print(&format!("Plytale is at {url}\nPress Ctrl-C to stop it.\n"));
    if !args.no_browser && open::that_detached(&url).is_err() {
        terminal::warn("No browser could be started. Open that address in yours.");
    }
    let mut signals = StopSignals::listen()?;
    // A game that is being told is taken up again at the next start.
    tokio::select! {
        served = server.run(listener, Default::default()) => served?,
        _ = signals.next() => (),
    }
    Ok(Exit::Done)
}

async fn listen(port: Option<u16>) -> anyhow::Result<TcpListener> {
    let bind = |port| TcpListener::bind((Ipv4Addr::LOCALHOST, port));
    match (bind(port.unwrap_or(USUAL_PORT)).await, port) {
        (bound, Some(port)) => bound.with_context(|| format!("cannot listen on port {port}")),
        (Ok(listener), None) => Ok(listener),
        (Err(_), None) => bind(0).await.context("cannot listen on this machine"),
    }
}

/// Puts the input's games in the app's list, and returns their ids.
async fn add(
    flags: args::InputFlags,
    server: &Server,
    config: &Config,
) -> anyhow::Result<Vec<String>> {
    let batches = input::batches(flags, None, config)?;
    if batches.iter().all(|batch| batch.inputs.is_empty()) {
        return Ok(Vec::new());
    }
    let (mut ids, mut remarks) = (Vec::new(), Remarks::new("`check --json`"));
    let adding = async |entries: async_channel::Receiver<Entry>| {
        while let Ok(entry) = entries.recv().await {
            remarks.warn(&entry);
            if let Entry::Item { item, .. } = entry {
                let source = StoredItem { earlier: None, ..(&*item).into() };
                ids.push(api::add_game(server.store(), source, true).await?.id);
            }
        }
        Ok(())
    };
    Feed::of_batches(batches).drain(adding).await?;
    anyhow::ensure!(!ids.is_empty(), "the input holds nothing that can be told");
    terminal::print(&format!("Added {}.\n", count(ids.len() as u64, "game", "games")));
    Ok(ids)
}
