//! `plytale puzzles generate`.

use anyhow::ensure;
use plytale_chess::{Line, Position, motifs::Theme};
use plytale_generator::{Generator, finalists, finds};
use plytale_settings::Config;
use plytale_story::{
    puzzle::{ID_TAG, Puzzle, ranked},
    tags::Tags,
    task::Solve,
};

use super::{Solver, model};
use crate::{
    args::Generate,
    exit::{Exit, Usage},
    running::unless_stopped,
    terminal::{self, generator as text},
};

/// How many samples are in memory at once. Each batch is two runs.
const BATCH: u64 = 2560;

pub async fn run(args: Generate, mut config: Config) -> anyhow::Result<Exit> {
    let generator = model::generator(args.weights.as_deref())?;
    let theme = args.theme.map(|name| theme(&name, &generator)).transpose()?;
    // A sample's score is read from one search of both moves.
    config.rules.shortlist = false;
    config.rules.published |= args.published;
    let solver = Solver::of_many_runs(args.search.over(config), args.place)?;
    let _lock = super::lock(&args.out, args.weights.as_slice())?;

    let (count, mut found, mut failed) = (u64::from(args.count), Vec::new(), 0);
    let composing = async {
        for first in (0..count).step_by(BATCH as usize) {
            let end = count.min(first + BATCH);
            let samples = generator.sample(args.seed, first..end, theme)?;
            let name = |at: u64| format!("{}-{}", args.seed, first + at + 1);
            let screened = solver.screen(candidates(&generator, samples, name)).await?;
            let best = finalists(
                screened.puzzles.into_iter().flatten().collect(),
                (end - first) as usize,
                theme,
            );
            let solved = solver.solve(again(&best)).await?;
            failed += screened.failed + solved.failed;
            found.extend(solved.puzzles.into_iter().flatten());
            found = finds(std::mem::take(&mut found), count as usize, theme);
            if end < count {
                terminal::warn(&text::generated(found.len(), end));
            }
        }
        Ok(())
    };
    unless_stopped(composing, "The searches so far are in the cache: the same command carries on.")
        .await?;

    ensure!(failed == 0 || !found.is_empty(), "the engine failed, and no puzzle was found");
    let found: Vec<Puzzle> = ranked(&found).into_iter().map(|own| own.puzzle.clone()).collect();
    super::list(&found, args.json);
    super::say(&text::generated(found.len(), count), args.json);
    super::write(&args.out, &found, args.json)?;
    Ok(Exit::after(count, failed))
}

fn theme(name: &str, generator: &Generator) -> Result<Theme, Usage> {
    let names = Vec::from_iter(generator.themes().iter().map(|own| text::theme(*own)));
    let index = names.iter().position(|own| own.eq_ignore_ascii_case(name));
    index.map(|index| generator.themes()[index]).ok_or_else(|| {
        let known = if names.is_empty() { "none".to_owned() } else { names.join(", ") };
        Usage::new(format!("these weights have no theme {name:?}. They know {known}"))
    })
}

/// The samples that are worth a search, each named by its place among them all.
pub fn candidates(
    generator: &Generator,
    samples: Vec<Option<Position>>,
    name: impl Fn(u64) -> String,
) -> Vec<Solve> {
    let legal = samples.into_iter().zip(0..).filter_map(|(own, at)| Some((own?, at)));
    legal
        .filter(|(own, _)| generator.is_candidate(own))
        .map(|(own, at)| task(own, name(at)))
        .collect()
}

/// The puzzles' positions, for a deeper search.
pub fn again(puzzles: &[Puzzle]) -> Vec<Solve> {
    puzzles.iter().filter_map(|own| Some(task(own.fen.parse().ok()?, own.id.clone()))).collect()
}

pub fn task(position: Position, id: String) -> Solve {
    Solve { tags: Tags::from([(ID_TAG.to_owned(), id.clone())]), id, past: Line::new(position) }
}
