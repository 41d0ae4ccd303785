//! Runs whose items are positions, and whose stories are puzzles.

use std::num::NonZeroU8;

use plytale_aggregator::RunRecord;
use plytale_chess::EngineId;
use plytale_fleet::{
    Lane, RunId,
    config::Config,
    message::{Entry, Place},
};
use plytale_story::{Game, Item, Profile, Settings, Work, puzzle::Puzzle};

use crate::{
    args::PlaceFlags,
    exit::Usage,
    feed::Feed,
    runner::{self, fleet, here},
};

/// The best move and the next best.
const PAIR: NonZeroU8 = NonZeroU8::new(2).expect("not zero");

pub struct Solver {
    config: Config,
    place: PlaceFlags,
    /// As it was chosen.
    pub profile: Profile,
}

impl Solver {
    pub fn new(config: Config, place: PlaceFlags) -> Result<Solver, Usage> {
        if place.run.catalogue {
            return Err(Usage::new("puzzles do not go in the catalogue"));
        }
        let config = place.over(config);
        Ok(Solver { profile: config.chosen_profile().map_err(Usage::new)?, config, place })
    }

    /// For a command that makes several runs, which cannot share an id.
    pub fn of_many_runs(config: Config, place: PlaceFlags) -> Result<Solver, Usage> {
        match place.run.run {
            Some(_) => Err(Usage::new("this command makes several runs, so it takes no --run")),
            None => Solver::new(config, place),
        }
    }

    pub fn pairs(&self) -> Profile {
        Profile { lines: PAIR, ..self.profile }
    }

    /// What its puzzles depend on.
    pub async fn settings(&self) -> anyhow::Result<Settings> {
        let config = self.config_for(Work::Puzzles, self.pairs());
        let engine: EngineId = match self.place.fleet {
            true => {
                let lane = self.place.run.lane.unwrap_or(Lane::Users);
                fleet::engine(&fleet::connect(&config)?, &RunId::fresh(), lane, &config).await?
            }
            false => here::identify(&config).await?.0,
        };
        Ok(config.pin(engine)?)
    }

    /// Hands on each puzzle with its item's id.
    pub async fn solve(
        &self,
        feed: Feed,
        take: impl FnMut(String, Puzzle),
    ) -> anyhow::Result<RunRecord> {
        self.run(feed, Work::Puzzles, self.pairs(), take).await
    }

    /// The puzzle at the end of each game, and how many the engine failed on.
    pub async fn each(
        &self,
        games: Vec<Game>,
        work: Work,
        profile: Profile,
    ) -> anyhow::Result<(Vec<Option<Puzzle>>, u64)> {
        let mut puzzles = vec![None; games.len()];
        if games.is_empty() {
            return Ok((puzzles, 0));
        }
        let entry = |(index, game): (usize, Game)| Entry::Item {
            place: Place { file: "position".to_owned(), line: index as u64 + 1 },
            item: Box::new(Item { id: index.to_string(), game: Some(game), ..Item::default() }),
            share_read: None,
        };
        let feed = Feed::of_entries(games.into_iter().enumerate().map(entry).collect());
        let take = |id: String, puzzle| {
            if let Some(slot) = id.parse().ok().and_then(|index: usize| puzzles.get_mut(index)) {
                *slot = Some(puzzle);
            }
        };
        let record = self.run(feed, work, profile, take).await?;
        Ok((puzzles, record.failed + record.cancelled))
    }

    async fn run(
        &self,
        feed: Feed,
        work: Work,
        profile: Profile,
        mut take: impl FnMut(String, Puzzle),
    ) -> anyhow::Result<RunRecord> {
        runner::aside(feed, &self.place, &self.config_for(work, profile), |story| {
            story.puzzle.into_iter().for_each(|puzzle| take(story.id.clone(), *puzzle))
        })
        .await
    }

    fn config_for(&self, work: Work, profile: Profile) -> Config {
        let mut config = self.config.clone();
        config.rules.work = work;
        config.choose_profile(self.config.profile.clone(), profile);
        config
    }
}
