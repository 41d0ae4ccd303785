//! `plytale puzzles tune`.

use plytale_chess::digest;
use plytale_generator::{Course, Tuning};
use plytale_settings::Config;
use plytale_story::puzzle::Puzzle;

use super::{
    Solver,
    generate::{again, candidates, task},
    model::{self, Folder},
    solver::Solved,
};
use crate::{
    args::Tune,
    exit::Exit,
    folder::is_taken,
    running::unless_stopped,
    terminal::{self, generator as text},
};

const SAMPLES: u32 = 4000;
const CARRYING_ON: &str = "The same command carries on from the last round.";

pub async fn run(args: Tune, mut config: Config) -> anyhow::Result<Exit> {
    let start = model::generator(args.weights.as_deref())?;
    let (folder, earlier) = Folder::open(&args.out, Tuning::from_bytes)?;
    let old = earlier.as_ref().map(Tuning::course);
    if let Some(Course { settings, .. }) = old.filter(|_| args.search.profile.is_none()) {
        config.choose_profile(settings.profile_name.clone(), settings.profile);
    }
    // A sample's score is read from one search of both moves.
    config.rules.shortlist = false;
    let solver = Solver::of_many_runs(args.search.over(config), args.place)?;
    let (corpus, skipped) = model::corpus(&args.inputs)?;
    let course = Course {
        seed: args.seed.or(old.map(|old| old.seed)).unwrap_or(1),
        samples: args.count.or(old.map(|old| old.samples)).unwrap_or(SAMPLES),
        weights: digest(start.to_bytes()?),
        corpus: corpus.digest(),
        settings: solver.settings().await?,
    };
    if let Some(what) = old.and_then(|old| old.difference(&course)) {
        return Err(is_taken(&args.out, &format!("a tuning with {what}")).into());
    }

    let mut tuning = earlier.map_or_else(|| Tuning::new(course, &start), Ok)?;
    let rounds = async {
        loop {
            let generator = tuning.generator(&start);
            folder.save(&tuning.to_bytes()?, &generator)?;
            if tuning.rounds() >= args.rounds {
                return Ok(());
            }
            let samples = tuning.samples()?;
            let count = samples.len();
            let samples = candidates(&generator, samples, |at| at.to_string());
            let screened = whole(solver.screen(samples).await?)?;
            let unique = screened.iter().filter(|puzzle| puzzle.unique).count();
            let finalists = again(&tuning.finalists(screened));
            let searched = whole(solver.sift_as_published(finalists).await?)?;
            let real = tuning.real(&corpus).into_iter().enumerate();
            let real = real.map(|(at, position)| task(position, at.to_string())).collect();
            let real = whole(solver.screen(real).await?)?;
            let kept = tuning.learn(&searched, real, &start, &corpus)?;
            terminal::warn(&text::round(tuning.rounds(), count, unique, &searched, kept));
        }
    };
    unless_stopped(rounds, CARRYING_ON).await?;
    terminal::print(&text::written(&folder.weights(), 0));
    Ok(Exit::after(1, skipped))
}

fn whole(solved: Solved) -> anyhow::Result<Vec<Puzzle>> {
    Ok(solved.whole(CARRYING_ON)?.into_iter().flatten().collect())
}
