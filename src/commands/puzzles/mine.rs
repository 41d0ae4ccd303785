//! `plytale puzzles mine`.

use std::path::PathBuf;

use anyhow::ensure;
use plytale_aggregator::Stories;
use plytale_fleet::config::Config;
use plytale_story::{
    Work,
    puzzle::{candidates, distinct, ranked},
};

use super::Solver;
use crate::{
    args::Mine,
    commands::{report, stories},
    exit::Exit,
    terminal::puzzles as text,
};

pub async fn run(args: Mine, mut config: Config) -> anyhow::Result<Exit> {
    let stories = stories(&args.stories, false, &config).await?;
    // With the run's own profile, the cache has the sieve's searches.
    if let Some(told) = stories.settings().await?.filter(|_| args.search.profile.is_none()) {
        config.choose_profile(told.profile_name, told.profile);
    }
    let solver = Solver::of_many_runs(args.search.over(config), args.place)?;
    let mut games = Vec::new();
    let (read, skipped) = report::each(&stories, |story| {
        games.extend(candidates(story));
        Ok(Ok(()))
    })
    .await?;
    ensure!(read > 0, "there is no story to mine");
    let out = args.out.unwrap_or_else(|| match &stories {
        Stories::File(file) => PathBuf::from(".").join(file).with_file_name(""),
        Stories::Run(..) => "puzzles".into(),
    });
    let _lock = super::lock(&out, &[&args.stories])?;

    let (sieved, unsieved) = solver.each(games.clone(), Work::Keys, solver.profile).await?;
    let promising = games.into_iter().zip(sieved).filter_map(|(game, key)| key.map(|_| game));
    let (solved, unsolved) =
        solver.each(promising.collect(), Work::Puzzles, solver.pairs()).await?;
    let found = distinct(
        solved
            .into_iter()
            .flatten()
            .filter(|puzzle| puzzle.unique && !puzzle.is_a_recapture())
            .collect(),
    );
    let found: Vec<_> = ranked(&found).into_iter().map(|own| own.puzzle.clone()).collect();
    let failed = unsieved + unsolved;
    ensure!(failed == 0 || !found.is_empty(), "the engine failed, and no puzzle was found");
    super::list(&found, args.json);
    super::say(&text::mined(found.len() as u64, read), args.json);
    super::write(&out, &found, args.json)?;
    Ok(Exit::after(read, skipped + failed))
}
