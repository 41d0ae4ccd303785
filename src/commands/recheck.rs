//! `plytale recheck`: choose the moments, then tell them again with their checks.

use std::collections::HashMap;

use plytale_aggregator::{Found, Stories};
use plytale_fleet::message::Entry;
use plytale_runner::{Feed, fleet::connect};
use plytale_settings::Config;
use plytale_story::{
    Item, Profile, Rules, StoredItem,
    recheck::{Cost, DueCheck, Scenes, candidates},
    task::{CheckStory, Portable},
};

use super::regenerate::{conclude, retell, stories_of};
use crate::{
    args::Recheck,
    exit::{Exit, Usage},
    terminal::{self, Detail, OwnChecks, Screen, count},
};

/// Findings are printed for up to this many moments, and only counted for more.
const FEW: usize = 10;

/// What is to be checked, and how deeply.
#[derive(Clone)]
struct Test {
    name: String,
    profile: Profile,
    scenes: Scenes,
    rules: Rules,
}

impl Test {
    fn candidates(&self, item: &Item) -> Vec<DueCheck> {
        candidates(item, &self.name, self.profile, self.scenes, &self.rules)
    }
}

pub async fn run(mut args: Recheck, config: Config) -> anyhow::Result<Exit> {
    let name = args.search.profile.take().unwrap_or_else(|| "production".to_owned());
    let profile =
        Config { profile: name.clone(), ..config.clone() }.chosen_profile().map_err(Usage::new)?;
    let stories = super::stories(&args.stories, false, &config).await?;
    let config = args.place.over(args.search.clone().over(config));
    // The searches that the stories were told from are wanted again, and should be in the cache.
    let config = match stories.settings().await? {
        Some(settings) => config.as_told(settings),
        None => config,
    };
    let scenes = if args.consequences { Scenes::Consequences } else { Scenes::Both };
    let test = Test { name, profile, scenes, rules: config.rules };

    let (chosen, checks) = choose(&stories, &args, &test).await?;
    let moments: usize = chosen.values().map(Vec::len).sum();
    if args.dry_run {
        return Ok(Exit::Done);
    }
    let feed = Feed::of_stories(&stories)?.through(async move |item| {
        if let Some(indices) = chosen.get(&item.id) {
            let due = test.candidates(item).into_iter().enumerate();
            for (_, due) in due.filter(|(index, _)| indices.contains(index)) {
                item.add_check(due.check);
            }
        }
        // Someone else's line comes with no story, so its moment is told first.
        if let Some(earlier) = item.earlier.take() {
            *item = CheckStory { item: std::mem::take(item), story: earlier.story }.pack();
        }
        Ok(())
    });
    let detail = if moments <= FEW { Detail::Findings } else { Detail::Summary };
    let screen = Screen::new(detail).of_checks(checks);
    let record = retell(feed, &args.result, args.place, screen, &config).await?;
    if let Some(checked) = stories_of(&record, &args.result, &config)? {
        remember(&checked, &config).await?;
    }
    conclude(&record, &args.result, &config).await
}

/// For each story's id, which of its candidates are to be checked.
async fn choose(
    stories: &Stories,
    args: &Recheck,
    test: &Test,
) -> anyhow::Result<(HashMap<String, Vec<usize>>, OwnChecks)> {
    let (mut found, mut unseen) = (Vec::new(), args.ids.clone());
    let looking = async |entries: async_channel::Receiver<Entry>| {
        while let Ok(entry) = entries.recv().await {
            let Some((item, ..)) = entry
                .into_item()
                .ok()
                .filter(|(item, ..)| args.ids.is_empty() || args.ids.contains(&item.id))
            else {
                continue;
            };
            unseen.retain(|id| *id != item.id);
            let is_wanted = |due: &DueCheck| {
                (args.plies.is_empty() || args.plies.contains(&due.ply)) && (due.key || !args.key)
            };
            let wanted =
                test.candidates(&item).into_iter().enumerate().filter(|(_, due)| is_wanted(due));
            found.extend(
                wanted.map(|(index, due)| (due.doubt, due.cost, item.id.clone(), index, due.check)),
            );
        }
        Ok(())
    };
    Feed::of_stories(stories)?.drain(looking).await?;
    anyhow::ensure!(unseen.is_empty(), "there is no story with the id {:?}", unseen.join("\", \""));

    found.sort_by(|one, other| other.0.total_cmp(&one.0));
    let (all, mut total, mut moments, mut chosen) =
        (found.len() as u64, Cost::default(), 0, HashMap::<_, Vec<_>>::new());
    let mut checks = OwnChecks::default();
    for (_, cost, id, index, check) in found {
        let fits =
            args.max_core_hours.is_none_or(|most| total.core_hours + cost.core_hours <= most);
        if fits && args.max_moments.is_none_or(|most| moments < most) {
            (total, moments) = (total + cost, moments + 1);
            checks.add(&id, &check);
            chosen.entry(id).or_default().push(index);
        }
    }
    terminal::print(&format!(
        "{moments} of {} with claims to check at {}: about {} and {:.2} core-hours, with an empty cache.\n",
        count(all, "moment", "moments"),
        test.name,
        count(total.jobs, "job", "jobs"),
        total.core_hours,
    ));
    Ok((chosen, checks))
}

/// The catalogue keeps the checks, so that they hold whether or not this run is published.
async fn remember(stories: &Stories, config: &Config) -> anyhow::Result<()> {
    let store = connect(config)?.store;
    let keeping = async |found: Result<Found, _>| {
        let source = found.ok().map(|found| StoredItem::from(&found.story));
        match source.filter(|source| !source.checks.is_empty()) {
            Some(source) => Ok(store.add_checks(&source.id, source.checks).await?),
            None => Ok(()),
        }
    };
    stories.each::<anyhow::Error>(keeping).await
}
