//! Telling a feed's items, on this machine or on the fleet.

pub mod fleet;
pub mod here;

use std::path::Path;

use plytale_aggregator::{Found, RunFolder, RunRecord, Stories};
use plytale_fleet::{config::Config, message::Remark};
use plytale_story::format::Story;

use crate::{
    args::PlaceFlags,
    exit::{Exit, StopSignals, Stopped, Usage},
    feed::Feed,
    terminal::{self, Detail, Screen, summary},
};

/// Without a folder, the stories are kept in the store, and the record names their run.
pub async fn run(
    feed: Feed,
    out: Option<&Path>,
    place: &PlaceFlags,
    mut screen: Screen,
    config: &Config,
) -> anyhow::Result<RunRecord> {
    if !place.fleet && out.is_some() && (place.run.run.is_some() || place.run.lane.is_some()) {
        return Err(Usage::new("--run and --lane go with --fleet").into());
    }
    let feed = fleet::catalogued(feed, &place.run, config)?;
    let record = if place.fleet {
        let (fleet, folder) = (fleet::connect(config)?, out.map(RunFolder::open).transpose()?);
        let (run, seal) = fleet::submit(&fleet, feed, &place.run, config).await?;
        anyhow::ensure!(seal.items > 0, "{}", summary::submitted(&run, &seal).to_lowercase());
        terminal::warn(&summary::submitted(&run, &seal));
        fleet::collect(&fleet, &run, folder, &mut screen).await?
    } else {
        let scratch;
        let folder = match out {
            Some(folder) => folder,
            None => {
                scratch = tempfile::tempdir()?;
                scratch.path()
            }
        };
        let telling = here::tell(feed, folder, config, |event| screen.show(event));
        let mut record = unless_stopped(
            telling,
            "The searches so far are in the cache: the same command carries on from there.",
        )
        .await?;
        if out.is_none() && record.items + record.stale > 0 {
            record.run =
                Some(here::keep(folder, Some(&record), place.run.run.clone(), config).await?);
        }
        record
    };
    screen.finish(&record, out);
    Ok(record)
}

/// A run whose stories are only a step to something else. They are handed on in order.
pub async fn aside(
    feed: Feed,
    place: &PlaceFlags,
    config: &Config,
    mut take: impl FnMut(Story),
) -> anyhow::Result<RunRecord> {
    let scratch = tempfile::tempdir()?;
    let record =
        run(feed, Some(scratch.path()), place, Screen::new(Detail::Nothing), config).await?;
    let taking = async |found: Result<Found, Remark>| {
        take(found.map_err(|remark| anyhow::anyhow!("{remark}"))?.story);
        anyhow::Ok(())
    };
    Stories::at(scratch.path()).each(taking).await?;
    Ok(record)
}

pub fn exit_after(record: &RunRecord) -> Exit {
    Exit::after(record.items, record.intake.skipped + record.failed + record.cancelled)
}

pub async fn unless_stopped<T>(
    work: impl Future<Output = anyhow::Result<T>>,
    advice: &str,
) -> anyhow::Result<T> {
    let mut signals = StopSignals::listen()?;
    tokio::select! {
        done = work => done,
        signal = signals.next() => Err(Stopped { signal, advice: advice.to_owned() }.into()),
    }
}
