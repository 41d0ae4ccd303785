//! `plytale puzzles`.

mod evolve;
mod generate;
mod mine;
mod model;
mod solver;
mod train;
mod tune;

use std::path::Path;

use plytale_aggregator::{Lock, is_same_file, puzzles};
use plytale_runner::Feed;
use plytale_settings::Config;
use plytale_story::puzzle::{Puzzle, ranked};
use plytale_web::BOOKLET_PAGE;
use solver::{Solved, Solver};

use crate::{
    args::{Puzzles, Score},
    exit::{Exit, Usage},
    folder::is_taken,
    running,
    terminal::{self, puzzles as text},
};

pub async fn run(command: Puzzles, config: Config) -> anyhow::Result<Exit> {
    match command {
        Puzzles::Score(args) => score(args, config).await,
        Puzzles::Mine(args) => mine::run(args, config).await,
        Puzzles::Evolve(args) => evolve::run(args, config).await,
        Puzzles::Generate(args) => generate::run(args, config).await,
        Puzzles::Train(args) => train::run(args).await,
        Puzzles::Tune(args) => tune::run(args, config).await,
    }
}

async fn score(args: Score, mut config: Config) -> anyhow::Result<Exit> {
    config.rules.published |= args.published;
    let solver = Solver::new(args.search.over(config), args.place)?;
    let feed = Feed::of_positions(&args.inputs)?;
    let _lock = args.out.as_deref().map(|out| lock(out, &args.inputs)).transpose()?;
    let (mut kept, mut unique) = (Vec::new(), 0);
    let take = |puzzle: Puzzle| {
        unique += u64::from(puzzle.unique);
        terminal::print(&if args.json { text::json(&puzzle) } else { text::scored(&puzzle) });
        kept.extend(args.out.is_some().then_some(puzzle));
    };
    let record = solver.solve_each(feed, take).await?;
    say(&text::totals(record.items, unique, record.intake.skipped + record.failed), args.json);
    if let Some(out) = args.out.filter(|_| !kept.is_empty()) {
        write(&out, &kept, args.json)?;
    }
    Ok(running::exit_after(&record))
}

fn lock(out: &Path, inputs: &[impl AsRef<Path>]) -> anyhow::Result<Lock> {
    let lock = Lock::on(out)?;
    ensure_inputs_stay(out, inputs)?;
    if puzzles::read_evolution(out)?.is_some() {
        return Err(is_taken(out, "an evolution").into());
    }
    // Only the files of an earlier command of ours are replaced.
    match first_file(out) {
        Some(name) if !matches!(puzzles::read(out), Ok(Some(_))) => {
            Err(is_taken(out, &format!("another {name}")).into())
        }
        _ => Ok(lock),
    }
}

fn first_file(out: &Path) -> Option<&'static str> {
    puzzles::FILES.into_iter().find(|name| out.join(name).exists())
}

fn ensure_inputs_stay(out: &Path, inputs: &[impl AsRef<Path>]) -> Result<(), Usage> {
    let is_output =
        |input: &&Path| puzzles::FILES.iter().any(|name| is_same_file(input, &out.join(name)));
    match inputs.iter().map(AsRef::as_ref).find(is_output) {
        Some(input) => Err(Usage::new(format!(
            "the input {} would be replaced: choose another --out",
            input.display()
        ))),
        None => Ok(()),
    }
}

fn write(out: &Path, puzzles: &[Puzzle], is_json: bool) -> anyhow::Result<()> {
    for id in puzzles::write(out, puzzles)? {
        terminal::warn(&format!(
            "note: puzzles.csv leaves out {id:?}, as no move is found that leads to it"
        ));
    }
    say(&text::written(&std::path::absolute(out.join(BOOKLET_PAGE))?), is_json);
    Ok(())
}

/// In the order of the booklet.
fn list(puzzles: &[Puzzle], is_json: bool) {
    let ranked = ranked(puzzles);
    terminal::print(&match is_json {
        true => ranked.iter().map(|own| text::json(own.puzzle)).collect(),
        false => text::best(&ranked),
    });
}

/// With `--json`, standard output has nothing else.
fn say(line: &str, is_json: bool) {
    if is_json { terminal::warn(line) } else { terminal::print(&format!("{line}\n")) }
}
