//! `plytale puzzles mine`.

use std::path::PathBuf;

use anyhow::ensure;
use plytale_aggregator::{Found, Stories};
use plytale_fleet::message::Remark;
use plytale_settings::Config;
use plytale_story::{
    Game,
    puzzle::{Puzzle, candidates, distinct, ranked},
    task::Solve,
};

use super::Solver;
use crate::{
    args::Mine,
    commands::{report, stories},
    exit::Exit,
    terminal::puzzles as text,
};

/// How many positions are in memory at once. Each batch is a run, and this many keep a fleet busy.
const BATCH: usize = 1000;

pub async fn run(args: Mine, mut config: Config) -> anyhow::Result<Exit> {
    let stories = stories(&args.stories, false, &config).await?;
    // With the run's own profile, the cache has the sieve's searches.
    if let Some(told) = stories.settings().await?.filter(|_| args.search.profile.is_none()) {
        config.choose_profile(told.profile_name, told.profile);
    }
    let solver = Solver::of_many_runs(args.search.over(config), args.place)?;
    let (read, skipped) = report::each(&stories, |_| Ok(Ok(()))).await?;
    ensure!(read > 0, "there is no story to mine");
    let out = args.out.unwrap_or_else(|| match &stories {
        Stories::File(file) => PathBuf::from(".").join(file).with_file_name(""),
        Stories::Run(..) => "puzzles".into(),
    });
    let _lock = super::lock(&out, &[&args.stories])?;

    let (mut finds, mut batch) = (Finds::default(), Vec::new());
    let taking = async |story: Result<Found, Remark>| {
        batch.extend(story.iter().flat_map(|found| candidates(&found.story)));
        if batch.len() >= BATCH {
            finds.add(std::mem::take(&mut batch), &solver).await?;
        }
        anyhow::Ok(())
    };
    stories.each(taking).await?;
    finds.add(batch, &solver).await?;
    let (found, failed) = (distinct(finds.puzzles), finds.failed);
    let found: Vec<_> = ranked(&found).into_iter().map(|own| own.puzzle.clone()).collect();

    ensure!(failed == 0 || !found.is_empty(), "the engine failed, and no puzzle was found");
    super::list(&found, args.json);
    super::say(&text::mined(found.len() as u64, read), args.json);
    super::write(&out, &found, args.json)?;
    Ok(Exit::after(read, skipped + failed))
}

#[derive(Default)]
struct Finds {
    puzzles: Vec<Puzzle>,
    /// The positions that the engine failed on.
    failed: u64,
}

impl Finds {
    async fn add(&mut self, games: Vec<Game>, solver: &Solver) -> anyhow::Result<()> {
        let position = |(index, game): (usize, Game)| Solve {
            id: index.to_string(),
            past: game.moves,
            tags: game.tags,
        };
        let positions: Vec<Solve> = games.into_iter().enumerate().map(position).collect();
        let sifted = solver.sift(positions.clone(), solver.profile).await?;
        let promising = positions
            .into_iter()
            .zip(sifted.puzzles)
            .filter_map(|(position, key)| key.map(|_| position));
        let solved = solver.solve(promising.collect()).await?;
        let is_good = |puzzle: &Puzzle| puzzle.unique && !puzzle.is_a_recapture();
        self.puzzles.extend(solved.puzzles.into_iter().flatten().filter(is_good));
        self.failed += sifted.failed + solved.failed;
        Ok(())
    }
}
