//! Solving positions for the `puzzles` commands. All of a command's runs share one runner.

use std::num::NonZeroU8;

use plytale_aggregator::RunRecord;
use plytale_runner::{Feed, Plan, Runner};
use plytale_settings::Config;
use plytale_story::{
    Profile, Settings, Work,
    puzzle::Puzzle,
    task::{Portable, Sift, Solve},
};

use crate::{
    args::PlaceFlags,
    exit::Usage,
    running,
    terminal::{Detail, Screen},
};

/// The best move and the next best.
const PAIR: NonZeroU8 = NonZeroU8::new(2).expect("not zero");

pub struct Solver {
    runner: Runner,
    place: PlaceFlags,
    /// As it was chosen.
    pub profile: Profile,
}

/// What several positions have come to.
pub struct Solved {
    /// One for each position, in their order.
    pub puzzles: Vec<Option<Puzzle>>,
    /// How many the engine failed on.
    pub failed: u64,
}

impl Solved {
    /// For a course that is resumed, which must not come to depend on a fault.
    pub fn whole(self, carrying_on: &str) -> anyhow::Result<Vec<Option<Puzzle>>> {
        anyhow::ensure!(self.failed == 0, "a search has failed. {carrying_on}");
        Ok(self.puzzles)
    }
}

impl Solver {
    pub fn new(config: Config, place: PlaceFlags) -> anyhow::Result<Solver> {
        if place.run.catalogue {
            return Err(Usage::new("puzzles do not go in the catalogue").into());
        }
        running::refuse_fleet_flags(&place)?;
        let config = place.over(config);
        let profile = config.chosen_profile().map_err(Usage::new)?;
        Ok(Solver { runner: running::runner(&place, &config)?, place, profile })
    }

    /// For a command that makes several runs, which cannot share an id.
    pub fn of_many_runs(config: Config, place: PlaceFlags) -> anyhow::Result<Solver> {
        match place.run.run {
            Some(_) => {
                Err(Usage::new("this command makes several runs, so it takes no --run").into())
            }
            None => Solver::new(config, place),
        }
    }

    /// The profile that solutions are searched at.
    pub fn pairs(&self) -> Profile {
        Profile { lines: PAIR, ..self.profile }
    }

    /// What its puzzles depend on.
    pub async fn settings(&self) -> anyhow::Result<Settings> {
        let mut settings = self.plan(self.pairs()).await?.settings;
        settings.rules.work = Work::Puzzles;
        Ok(settings)
    }

    /// Hands on the puzzle of each position in a feed.
    pub async fn solve_each(
        &self,
        feed: Feed,
        mut take: impl FnMut(Puzzle),
    ) -> anyhow::Result<RunRecord> {
        let solving = async |screen: &mut Screen| {
            let take = |_: &str, puzzle: Option<Puzzle>| puzzle.into_iter().for_each(&mut take);
            self.runner.each::<Solve>(feed, self.plan(self.pairs()).await?, screen, take).await
        };
        running::watched(&mut Screen::new(Detail::Nothing), self.place.fleet, solving).await
    }

    pub async fn solve(&self, positions: Vec<Solve>) -> anyhow::Result<Solved> {
        self.all(positions, self.plan(self.pairs())).await
    }

    /// A puzzle only for the positions in which one move stands out.
    pub async fn sift(&self, positions: Vec<Solve>, profile: Profile) -> anyhow::Result<Solved> {
        self.sift_with(positions, profile, false).await
    }

    /// The same by a shallow search.
    pub async fn screen(&self, positions: Vec<Solve>) -> anyhow::Result<Solved> {
        let full = self.pairs();
        self.sift(positions, Profile { lines_depth: full.scan_depth.min(full.lines_depth), ..full })
            .await
    }

    /// The same at the full depth, and with the published definitions.
    pub async fn sift_as_published(&self, positions: Vec<Solve>) -> anyhow::Result<Solved> {
        self.sift_with(positions, self.pairs(), true).await
    }

    async fn sift_with(
        &self,
        positions: Vec<Solve>,
        profile: Profile,
        published: bool,
    ) -> anyhow::Result<Solved> {
        let plan = async {
            let mut plan = self.plan(profile).await?;
            plan.settings.rules.published = published;
            Ok(plan)
        };
        self.all(positions.into_iter().map(Sift).collect(), plan).await
    }

    async fn all<T>(
        &self,
        tasks: Vec<T>,
        plan: impl Future<Output = anyhow::Result<Plan>>,
    ) -> anyhow::Result<Solved>
    where
        T: Portable<Output = Option<Puzzle>>,
    {
        if tasks.is_empty() {
            return Ok(Solved { puzzles: Vec::new(), failed: 0 });
        }
        let solving = async |screen: &mut Screen| self.runner.all(tasks, plan.await?, screen).await;
        let (outputs, record) =
            running::watched(&mut Screen::new(Detail::Nothing), self.place.fleet, solving).await?;
        let puzzles = outputs.into_iter().map(Option::flatten).collect();
        Ok(Solved { puzzles, failed: record.failed + record.cancelled })
    }

    async fn plan(&self, profile: Profile) -> anyhow::Result<Plan> {
        let mut plan = running::plan(&self.runner, &self.place.run).await?;
        plan.settings.profile = profile;
        Ok(plan)
    }
}
