//! `plytale regenerate`.

use plytale_aggregator::{RunRecord, Stories};
use plytale_fleet::Lane;
use plytale_runner::{Feed, fleet::connect};
use plytale_settings::Config;

use super::publish;
use crate::{
    args::{PlaceFlags, Regenerate, ResultFlags},
    exit::{Exit, Usage},
    running,
    terminal::{Detail, Screen},
};

pub async fn run(args: Regenerate, mut config: Config) -> anyhow::Result<Exit> {
    let feed = match &args.stories {
        None => Feed::of_catalogue(connect(&config)?.store),
        Some(name) => {
            let stories = super::stories(name, false, &config).await?;
            // Stories keep their profile and their rules, unless others are asked for.
            if let Some(told) = stories.settings().await? {
                config.inherit(&told)?;
                if config.profile == Config::default().profile {
                    config.profiles.entry(told.profile_name.clone()).or_insert(told.profile);
                    config.profile = told.profile_name;
                }
            }
            Feed::of_stories(&stories)?
        }
    };
    let config = args.place.over(args.search.over(config));
    config.check_for_stories().map_err(Usage::new)?;
    let record =
        retell(feed, &args.result, args.place, Screen::new(Detail::Summary), &config).await?;
    conclude(&record, &args.result, &config).await
}

/// Work on stories that exist can wait, so it takes the nightly lane unless told otherwise.
pub async fn retell(
    feed: Feed,
    result: &ResultFlags,
    mut place: PlaceFlags,
    screen: Screen,
    config: &Config,
) -> anyhow::Result<RunRecord> {
    place.run.lane = place.run.lane.or(place.fleet.then_some(Lane::Nightly));
    running::tell(feed, result.out.as_deref(), &place, screen, config).await
}

/// Where a run's stories are now.
pub fn stories_of(
    record: &RunRecord,
    result: &ResultFlags,
    config: &Config,
) -> anyhow::Result<Option<Stories>> {
    Ok(match (&record.run, &result.out) {
        _ if record.items == 0 => None,
        (Some(run), _) => Some(Stories::Run(connect(config)?.store, run.clone())),
        (None, out) => out.as_deref().map(Stories::at),
    })
}

pub async fn conclude(
    record: &RunRecord,
    result: &ResultFlags,
    config: &Config,
) -> anyhow::Result<Exit> {
    if let Some(stories) = stories_of(record, result, config)?.filter(|_| result.publish) {
        publish::if_it_passes(stories, Some(result.gate.over(config.gate)), config).await?;
    }
    Ok(running::exit_after(record))
}
