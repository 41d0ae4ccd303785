//! A user's diagnosis, from their games in the store. The page asks for a few games at a time, so
//! it fills in as it goes, and no server has to remember that it is under way.

use std::{collections::BTreeMap, sync::Arc};

use axum::{Json, extract::State};
use plytale_fleet::Lane;
use plytale_runner::{Feed, Runner};
use plytale_settings::Config;
use plytale_story::{
    PlayerName, StoredItem,
    diagnosis::{BASELINE_DEPTH, Baseline, Diagnosis, LATEST_GAMES, Played, most_played},
    tags::{self, Speed, Tags},
    task::FindTactics,
};
use plytale_web::view::DiagnosisView;
use serde::{Deserialize, Serialize};

use crate::api::{
    caller::OwnName,
    error::Reply,
    parameters::{Asked, Page},
    state::Api,
    stories,
};

/// Of a user's latest games, so many are looked through for rated ones of one speed.
const LOOKED_AT: usize = 4 * LATEST_GAMES;
const GAMES_IN_A_STEP: usize = 4;

type Shared = State<Arc<Api>>;

#[derive(Deserialize)]
pub struct Wanted {
    speed: Option<Speed>,
}

#[derive(Serialize)]
pub struct LiveDiagnosis {
    /// `None` if the user has no rated game.
    speed: Option<Speed>,
    /// The speeds that they have rated games at.
    speeds: BTreeMap<Speed, usize>,
    /// How many of their latest games are not in it yet.
    left: usize,
    view: Option<DiagnosisView>,
}

/// A user's rated games, the latest first, and their diagnosis at one speed.
struct Record {
    games: Vec<(Speed, StoredItem)>,
    speed: Option<Speed>,
    diagnosis: Option<Diagnosis>,
}

pub async fn read(
    State(api): Shared,
    OwnName(name): OwnName,
    Asked(wanted): Asked<Wanted>,
) -> Reply<Json<LiveDiagnosis>> {
    Ok(Json(Record::of(&api, &name, wanted.speed).await?.shown(&name)))
}

/// Adds the next few games.
pub async fn advance(
    State(api): Shared,
    OwnName(name): OwnName,
    Asked(wanted): Asked<Wanted>,
) -> Reply<Json<LiveDiagnosis>> {
    let mut record = Record::of(&api, &name, wanted.speed).await?;
    let next: Vec<StoredItem> = record.left().take(GAMES_IN_A_STEP).cloned().collect();
    if let Some(speed) = record.speed.filter(|_| !next.is_empty()) {
        let (store, config) = (&api.fleet.store, api.config.clone());
        let mut games =
            api.surveys.run(async move |runner| survey(next, runner, config).await).await?;
        // Read again, as another tab may have added to it meanwhile.
        games.extend(store.diagnosis(&name, speed).await?.into_iter().flat_map(|own| own.games));
        let whole =
            Diagnosis::new(String::new(), speed, BASELINE_DEPTH, games, &Baseline::built_in());
        store.put_diagnosis(&name, whole.clone()).await?;
        record.diagnosis = Some(whole);
    }
    Ok(Json(record.shown(&name)))
}

async fn survey(
    games: Vec<StoredItem>,
    runner: &Runner,
    config: Config,
) -> anyhow::Result<Vec<Played>> {
    let mut plan = runner.plan(Lane::Users, None).await?;
    plan.settings = config.for_surveying(BASELINE_DEPTH.try_into()?).pin(plan.settings.engine)?;
    let (engine, mut played) = (plan.settings.engine.clone(), Vec::new());
    let take = |id: &str, surveys: Vec<_>| {
        let tags = games.iter().find(|own| own.id == id).and_then(tags_of);
        let sides =
            surveys.into_iter().filter_map(|own| Some(Played::new(id, tags?, &engine, own)));
        played.extend(sides);
    };
    let feed = Feed::of_stored(games.clone());
    let record = runner.each::<FindTactics>(feed, plan, &mut (), take).await?;
    // The others of this step count. A step that adds nothing must end the page's asking.
    let why = record.failed_items.first().map_or("the run was cancelled", |own| &own.reason);
    anyhow::ensure!(!played.is_empty(), "a game could not be searched: {why}");
    Ok(played)
}

impl Record {
    async fn of(api: &Api, user: &PlayerName, speed: Option<Speed>) -> Reply<Record> {
        let (loaded, _) = stories::page_of(api, Some(user), &Page::first(LOOKED_AT)).await?;
        let rated = |own: StoredItem| {
            let speed = tags_of(&own).filter(|tags| tags::is_rated(tags)).and_then(tags::speed);
            Some((speed?, own))
        };
        let games: Vec<_> = loaded.into_iter().map(|own| own.source).filter_map(rated).collect();
        let speed = speed.or_else(|| most_played(games.iter().take(LATEST_GAMES).map(|own| own.0)));
        let diagnosis = match speed {
            Some(speed) => api.fleet.store.diagnosis(user, speed).await?,
            None => None,
        };
        Ok(Record { games, speed, diagnosis })
    }

    fn left(&self) -> impl Iterator<Item = &StoredItem> {
        let own = self.games.iter().filter(|(speed, _)| Some(*speed) == self.speed);
        let counted = || self.diagnosis.iter().flat_map(|own| &own.games);
        let latest = own.take(LATEST_GAMES).map(|(_, game)| game);
        latest.filter(move |game| counted().all(|own| own.id != game.id))
    }

    /// With the names that the stored diagnosis leaves out.
    fn shown(mut self, user: &PlayerName) -> LiveDiagnosis {
        let (left, mut speeds) = (self.left().count(), BTreeMap::new());
        self.games.iter().for_each(|(speed, _)| *speeds.entry(*speed).or_default() += 1);
        if let Some(diagnosis) = &mut self.diagnosis {
            diagnosis.player = user.as_str().to_owned();
            for game in &mut diagnosis.games {
                let source = self.games.iter().find(|(_, own)| own.id == game.id);
                let tags = source.and_then(|(_, own)| tags_of(own));
                let opponent = tags.and_then(|tags| tags::player(tags, !game.survey.side));
                game.opponent = opponent.map(str::to_owned);
            }
        }
        LiveDiagnosis {
            speed: self.speed,
            speeds,
            left,
            view: self.diagnosis.as_ref().map(Into::into),
        }
    }
}

fn tags_of(source: &StoredItem) -> Option<&Tags> {
    source.game.as_ref().map(|game| &game.tags)
}
