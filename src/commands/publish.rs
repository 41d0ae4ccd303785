//! `plytale publish`.

use anyhow::{bail, ensure};
use plytale_aggregator::Stories;
use plytale_runner::{fleet::connect, here};
use plytale_settings::Config;
use plytale_story::diff::{Comparison, Gate};

use super::diff::compare;
use crate::{args::Publish, exit::Exit, terminal};

pub async fn run(args: Publish, config: &Config) -> anyhow::Result<Exit> {
    match &args.stories {
        Some(name) => {
            let gate = (!args.force).then(|| args.gate.over(config.gate));
            if_it_passes(super::stories(name, args.fleet, config).await?, gate, config).await?;
        }
        None => terminal::print(&format!(
            "The latest run is {} again.\n",
            connect(config)?.store.roll_back().await?
        )),
    }
    Ok(Exit::Done)
}

/// With no gate, it is published whatever has changed.
pub async fn if_it_passes(
    stories: Stories,
    gate: Option<Gate>,
    config: &Config,
) -> anyhow::Result<()> {
    let store = connect(config)?.store;
    let latest = store.latest().await?;
    let (name, is_cancelled) = match &stories {
        Stories::Run(_, run) => (run.to_string(), store.ended(run).await?.cancelled),
        Stories::File(file) => (file.display().to_string(), false),
    };
    ensure!(!is_cancelled, "the run {name} was cancelled, and cannot be published");
    // A forced publication must be possible even if the latest run cannot be read.
    let old = latest
        .as_ref()
        .filter(|_| gate.is_some())
        .map(|latest| Stories::Run(store.clone(), latest.run.clone()));
    let (diff, skipped) =
        compare(old.as_ref(), &stories, Comparison::with_examples(terminal::diff::EXAMPLES))
            .await?;
    ensure!(
        skipped == 0 && diff.new_stories > 0,
        "{name} is not published, as it has no stories or some cannot be read"
    );
    if old.is_some() {
        terminal::print(&terminal::diff::text(&diff));
    }
    let exceeded = gate.map(|gate| diff.exceeds(&gate)).unwrap_or_default();
    if !exceeded.is_empty() {
        if let Stories::Run(_, run) = &stories {
            store.hold_back(run).await?;
        }
        bail!(
            "held back: {}. If that is intended, run `plytale publish {name} --force`",
            exceeded.join("; ")
        );
    }
    let run = match stories {
        Stories::Run(_, run) => run,
        Stories::File(file) => here::keep(&file, None, None, config).await?,
    };
    if latest.as_ref().is_none_or(|latest| latest.run != run) {
        store.publish(&run, latest.as_ref()).await?;
    }
    terminal::print(&format!("The latest run is {run}.\n"));
    Ok(())
}
