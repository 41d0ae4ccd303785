//! `plytale diagnose` and `plytale baseline`.

use std::{collections::BTreeMap, num::NonZeroUsize};

use anyhow::{Context, ensure};
use plytale_aggregator::{Lock, diagnosis, replace_file};
use plytale_chess::{EngineId, Side};
use plytale_fleet::message::Entry;
use plytale_producer::{Batch, read_evaluated};
use plytale_runner::Feed;
use plytale_settings::Config;
use plytale_story::{
    Item,
    diagnosis::{
        BASELINE_DEPTH, Baseline, Comebacks, Diagnosis, GAMES_KEPT, LATEST_GAMES, Played, Survey,
        band_of, most_played,
    },
    tags::{self, Speed, Tags},
    task::FindTactics,
};
use plytale_web::DIAGNOSIS_PAGE;

use crate::{
    args::{self, SurveyFlags},
    exit::{Exit, Usage},
    input, running,
    terminal::{self, Detail, Remarks, Screen},
};

/// Where no speed is named, so many times as many games are read, to have enough of one speed.
const MIXED_SPEEDS: usize = 4;

pub async fn player(args: args::Diagnose, config: Config) -> anyhow::Result<Exit> {
    let args::Diagnose { mut input, out, depth, survey: flags } = args;
    let latest = input.latest.map_or(LATEST_GAMES, NonZeroUsize::get);
    if input.speed.len() > 1 || latest > GAMES_KEPT {
        return Err(Usage::new(format!(
            "a diagnosis is of one speed, and of at most {GAMES_KEPT} games"
        ))
        .into());
    }
    let site_name = input.lichess.as_ref().or(input.chesscom.as_ref()).map(ToString::to_string);
    let player = input.player.clone().or(site_name).unwrap_or_default().trim().to_owned();
    // Its lock keeps a second diagnosis from adding to the same games.
    let (_lock, earlier) = (Lock::on(&out)?, diagnosis::read(&out)?);
    let speed = input.speed.first().copied().or(earlier.as_ref().map(|earlier| earlier.speed));
    let depth = depth.or(earlier.as_ref().map(|earlier| earlier.depth)).unwrap_or(BASELINE_DEPTH);
    if let Some(old) = earlier.as_ref().filter(|old| {
        (old.player.to_lowercase(), Some(old.speed), old.depth)
            != (player.to_lowercase(), speed, depth)
    }) {
        let whose = format!("{:?} at {} and depth {}", old.player, old.speed, old.depth);
        return Err(Usage::new(format!(
            "{} holds the diagnosis of {whose}: choose another --out",
            out.display()
        ))
        .into());
    }

    (input.rated, input.speed) = (true, speed.into_iter().collect());
    input.latest = NonZeroUsize::new(if speed.is_some() { latest } else { MIXED_SPEEDS * latest });
    let (mut entries, skipped) = items(input::batches(input, Some(&out), &config)?, |item| {
        item.user.is_some()
    })
    .await
    .context(
        "cannot find the rated games, which have both Elo tags or an Event that begins \"Rated\"",
    )?;
    entries.sort_by_key(|entry| std::cmp::Reverse(tags_of(entry).and_then(tags::played_at)));
    let speed_of = |entry: &Entry| tags_of(entry).and_then(tags::speed);
    let speed = speed.or_else(|| most_played(entries.iter().take(latest).filter_map(speed_of)));
    let speed =
        speed.context("no rated game has a TimeControl tag, so their speed is not known")?;
    let known = earlier.map(|earlier| earlier.games).unwrap_or_default();
    // A game that an earlier release surveyed is searched again, for what that left out.
    let is_known =
        |id: &str| known.iter().any(|game| game.id == id && game.survey.course.is_some());
    let is_new = |entry: &Entry| matches!(entry, Entry::Item { item, .. } if !is_known(&item.id));
    let new: Vec<Entry> = entries
        .into_iter()
        .filter(|entry| speed_of(entry) == Some(speed))
        .take(latest)
        .filter(is_new)
        .collect();

    let (games, failed) = match new.is_empty() {
        true => (Vec::new(), 0),
        false => {
            survey(new, depth, flags, config).await.map(|(_, games, failed)| (games, failed))?
        }
    };
    let added = games.iter().filter(|new| known.iter().all(|old| old.id != new.id)).count() as u64;
    let games = [games, known].concat();
    ensure!(!games.is_empty(), "there is no rated {speed} game to diagnose");
    let diagnosis = Diagnosis::new(player, speed, depth, games, &Baseline::built_in());
    diagnosis::write(&out, &diagnosis)?;
    terminal::print(&terminal::diagnosis::text(
        &diagnosis,
        added,
        &std::path::absolute(out.join(DIAGNOSIS_PAGE))?,
    ));
    Ok(Exit::after(1, skipped + failed))
}

pub async fn baseline(mut args: args::Baseline, config: Config) -> anyhow::Result<Exit> {
    if args.input.inputs.iter().any(|input| !input.is_file() && !input.is_dir()) && !args.comebacks
    {
        return Err(Usage::new(
            "a baseline reads its input twice, so each must be a file or a folder",
        )
        .into());
    }
    if args.input.speed.is_empty() {
        args.input.speed = vec![Speed::Rapid];
    }
    args.input.rated = true;
    let (batches, mut comebacks) =
        (input::batches(args.input, args.out.as_deref(), &config)?, Comebacks::default());
    read_evaluated(&batches, |tags, plies, scores| comebacks.count(tags, plies, scores))?;
    terminal::print(&terminal::diagnosis::comebacks(&comebacks.0));
    let Some(out) = args.out else { return Ok(Exit::after(comebacks.0[0].games.into(), 0)) };

    let mut taken = BTreeMap::<u16, usize>::new();
    let is_wanted = |item: &Item| {
        let tags = item.game.as_ref().map(|game| &game.tags);
        let tags = tags
            .filter(|tags| tags::is_on_lichess(tags) && tags::speed(tags) == Some(Speed::Rapid));
        let [white, black] =
            [Side::White, Side::Black].map(|side| band_of(tags::rating(tags?, side)?));
        white.filter(|_| white == black && item.user.is_none()).is_some_and(|band| {
            let count = taken.entry(band).or_default();
            *count += 1;
            *count <= args.games.get()
        })
    };
    let (entries, skipped) = items(batches, is_wanted).await?;
    ensure!(
        !entries.is_empty(),
        "no rapid game from Lichess has both players in one band from 800 to 2199"
    );
    let _lock = Lock::on(&out)?;
    let (engine, sides, failed) = survey(entries, BASELINE_DEPTH, args.survey, config).await?;
    let (baseline, file) =
        (Baseline::new(engine, &sides, comebacks.0.into()), out.join("baseline.json"));
    replace_file(&file, (serde_json::to_string(&baseline)? + "\n").as_bytes())
        .with_context(|| format!("cannot write {}", file.display()))?;
    terminal::print(&terminal::diagnosis::bands(&baseline, &file));
    Ok(Exit::after(sides.len() as u64, skipped + failed))
}

fn tags_of(entry: &Entry) -> Option<&Tags> {
    let Entry::Item { item, .. } = entry else { return None };
    item.game.as_ref().map(|game| &game.tags)
}

/// The games that are wanted, and how many could not be read.
async fn items(
    batches: Vec<Batch>,
    mut is_wanted: impl FnMut(&Item) -> bool,
) -> anyhow::Result<(Vec<Entry>, u64)> {
    let (mut wanted, mut skipped, mut remarks) = (Vec::new(), 0, Remarks::new("`check --json`"));
    let taking = async |entries: async_channel::Receiver<Entry>| {
        while let Ok(entry) = entries.recv().await {
            remarks.warn(&entry);
            skipped += u64::from(matches!(entry, Entry::Skipped(_)));
            if matches!(&entry, Entry::Item { item, .. } if item.game.is_some() && is_wanted(item))
            {
                wanted.push(entry);
            }
        }
        Ok(())
    };
    Feed::of_batches(batches).drain(taking).await?;
    Ok((wanted, skipped))
}

/// The engine, each surveyed side, and how many games failed.
async fn survey(
    mut entries: Vec<Entry>,
    depth: u8,
    flags: SurveyFlags,
    config: Config,
) -> anyhow::Result<(EngineId, Vec<Played>, u64)> {
    let depth = depth.try_into()?;
    for entry in &mut entries {
        if let Entry::Item { item, .. } = entry {
            item.earlier = None;
        }
    }
    let engine = flags.engine.or(config.engine.clone());
    let config = flags.place.over(Config { engine, ..config.for_surveying(depth) });
    running::refuse_fleet_flags(&flags.place)?;
    let id_and_tags = |entry: &Entry| match entry {
        Entry::Item { item, .. } => Some((item.id.clone(), item.game.as_ref()?.tags.clone())),
        _ => None,
    };
    let tags: BTreeMap<String, Tags> = entries.iter().filter_map(id_and_tags).collect();
    if flags.place.run.catalogue {
        // Not on their way to the run, as the catalogue may give one of them another id.
        let store = plytale_runner::fleet::connect(&config)?.store;
        for entry in &entries {
            if let Entry::Item { item, .. } = entry {
                store.take_in(&mut (&**item).into(), None).await?;
            }
        }
    }
    let feed = Feed::of_entries(entries);
    let runner = running::runner(&flags.place, &config)?;

    let mut sides = Vec::new();
    let surveying = async |screen: &mut Screen| {
        let plan = running::plan(&runner, &flags.place.run).await?;
        let engine = plan.settings.engine.clone();
        let take = |id: &str, surveys: Vec<Survey>| {
            if let Some(tags) = tags.get(id) {
                sides.extend(surveys.into_iter().map(|side| Played::new(id, tags, &engine, side)));
            }
        };
        runner.each::<FindTactics>(feed, plan, screen, take).await
    };
    let record =
        running::watched(&mut Screen::new(Detail::Nothing), flags.place.fleet, surveying).await?;
    Ok((record.engine, sides, record.failed + record.cancelled))
}
