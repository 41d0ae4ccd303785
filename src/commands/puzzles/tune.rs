//! `plytale puzzles tune`.

use plytale_chess::digest;
use plytale_generator::{Course, Tuning, finalists};
use plytale_settings::Config;

use super::{
    Solver,
    generate::{again, candidates},
    model::{self, Folder},
};
use crate::{
    args::Tune,
    exit::Exit,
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
        return Err(super::is_taken(&args.out, &format!("a tuning with {what}")).into());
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
            let screened =
                solver.screen(candidates(&generator, samples, |at| at.to_string())).await?;
            let screened = Vec::from_iter(screened.whole(CARRYING_ON)?.into_iter().flatten());
            let unique = screened.iter().filter(|puzzle| puzzle.unique).count();
            let searched =
                solver.sift_as_published(again(&finalists(screened, count, None))).await?;
            let searched = Vec::from_iter(searched.whole(CARRYING_ON)?.into_iter().flatten());
            let kept = tuning.learn(&searched, &start, &corpus)?;
            terminal::warn(&text::round(tuning.rounds(), count, unique, &searched, kept));
        }
    };
    unless_stopped(rounds, CARRYING_ON).await?;
    terminal::print(&text::written(&folder.weights(), 0));
    Ok(Exit::after(1, skipped))
}
