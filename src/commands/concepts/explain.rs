//! `plytale concepts explain`.

use std::path::Path;

use anyhow::{Context, ensure};
use plytale_aggregator::replace_file;
use plytale_concepts::{Game, Record, explain, page};
use plytale_producer::Input;
use plytale_settings::Config;

use super::{
    engine::{Start, start},
    files,
};
use crate::{
    args::ExplainMove,
    exit::{Exit, Usage},
    running::unless_stopped,
    terminal::{self, Progress, concepts as text},
};

pub async fn run<G: Start>(args: ExplainMove, config: Config) -> anyhow::Result<Exit> {
    let library = files::library::<G>(args.library.as_deref())?;
    let record = args.record.as_deref().map(first_game::<G>).transpose()?;
    let (position, played) =
        question(&args, record).map_err(|own| Usage::new(format!("{own:#}")))?;
    let explaining = async {
        let progress = Progress::new();
        progress.show(None, "playing both moves out");
        explain(&mut start::<G>(&args.game, config).await?, &library, &position, played).await
    };
    let explanation = unless_stopped(explaining, "").await?;
    match args.json {
        true => terminal::print_json(&explanation)?,
        false => terminal::print(&text::explanation(&explanation)),
    }
    if let Some(path) = &args.html {
        let written = replace_file(path, page(&explanation).as_bytes());
        written.with_context(|| format!("cannot write {}", path.display()))?;
    }
    Ok(Exit::Done)
}

fn first_game<G: Game>(path: &Path) -> anyhow::Result<Record<G>> {
    let mut first = None;
    G::read_records(&Input::new(path)?, |record| {
        first = Some(record);
        false
    })?;
    first.with_context(|| format!("{} has no game of {}", path.display(), G::NAME))?
}

fn question<G: Game>(
    args: &ExplainMove,
    record: Option<Record<G>>,
) -> anyhow::Result<(G::Position, G::Move)> {
    let record = match record {
        Some(record) => record,
        None => {
            let start = G::read_position(args.position.as_deref().unwrap_or_default());
            Record { start: start.context("--position")?, moves: Vec::new() }
        }
    };
    let length = record.moves.len();
    let before = args.ply.map_or(length, |ply| ply.get() - 1);
    ensure!(before <= length, "--ply is past the end: the game has {length} moves");
    let position = record.positions().swap_remove(before);
    let played = match &args.played {
        Some(text) => G::read_move(&position, text).context("--move")?,
        None => *record
            .moves
            .get(before)
            .with_context(|| format!("--ply is past the end: the game has {length} moves"))?,
    };
    Ok((position, played))
}
