//! `plytale puzzles evolve`.

use std::{
    collections::HashSet,
    path::PathBuf,
    time::{Duration, Instant},
};

use anyhow::ensure;
use plytale_aggregator::{Lock, puzzles};
use plytale_chess::Line;
use plytale_fleet::message::Entry;
use plytale_runner::Feed;
use plytale_settings::Config;
use plytale_story::{
    puzzle::{
        Puzzle,
        evolution::{Child, Evolution, Plan},
    },
    task::Solve,
};

use super::{Solved, Solver};
use crate::{
    args::Evolve,
    exit::{Exit, Usage},
    folder::is_taken,
    running::unless_stopped,
    terminal::{self, Remarks, puzzles as text},
};

const POPULATION: usize = 80;
const SEEDS_PER_MEMBER: usize = 8;
const CARRYING_ON: &str = "The same command carries on from the last generation.";
const USUAL_TIME: Duration = Duration::from_secs(600);

pub async fn run(args: Evolve, mut config: Config) -> anyhow::Result<Exit> {
    let (started, out) = (Instant::now(), &args.out);
    let (_lock, earlier) = (Lock::on(out)?, puzzles::read_evolution(out)?);
    super::ensure_inputs_stay(out, &args.inputs)?;
    if let (None, Some(name)) = (&earlier, super::first_file(out)) {
        return Err(is_taken(out, &format!("another {name}")).into());
    }
    let old = earlier.as_ref().map(|earlier| &earlier.plan);
    if let Some(Plan { settings, .. }) = old.filter(|_| args.search.profile.is_none()) {
        config.choose_profile(settings.profile_name.clone(), settings.profile);
    }
    // A member's score is read from one search of both moves.
    config.rules.shortlist = false;
    let solver = Solver::of_many_runs(args.search.over(config), args.place)?;
    let population =
        args.population.map(usize::from).or(old.map(|old| old.population)).unwrap_or(POPULATION);
    let (seeds, skipped) = match old {
        Some(old) if args.inputs.is_empty() => (old.seeds.clone(), 0),
        None if args.inputs.is_empty() => {
            return Err(Usage::new(format!(
                "name the positions to start from: {} holds no evolution",
                out.display()
            ))
            .into());
        }
        _ => seeds(&args.inputs, SEEDS_PER_MEMBER * population).await?,
    };
    ensure!(!seeds.is_empty(), "there is no position to start from");
    let plan = Plan {
        seed: args.seed.or(old.map(|old| old.seed)).unwrap_or(1),
        wild: args.wild || old.is_some_and(|old| old.wild),
        population,
        seeds,
        settings: solver.settings().await?,
    };
    if let Some(what) = old.and_then(|old| old.difference(&plan)) {
        return Err(is_taken(out, &format!("an evolution with {what}")).into());
    }

    let mut evolution = earlier.unwrap_or_else(|| Evolution::new(plan));
    let time = args.minutes.or(args.generations.is_none().then_some(USUAL_TIME));
    let evolving = async {
        let mut longest = Duration::ZERO;
        while args.generations.is_none_or(|last| evolution.generations <= last)
            && time.is_none_or(|time| longest.is_zero() || started.elapsed() + longest <= time)
            && !evolution.is_extinct()
        {
            let began = Instant::now();
            generation(&mut evolution, &solver).await?;
            ensure!(
                evolution.generations > 1 || !evolution.is_extinct(),
                "none of the positions has one good move"
            );
            puzzles::write_evolution(out, &evolution)?;
            terminal::warn(&text::generation(evolution.generations - 1, &evolution.finds()));
            longest = longest.max(began.elapsed());
        }
        Ok(())
    };
    unless_stopped(evolving, CARRYING_ON).await?;
    let finds = evolution.finds();
    super::list(&finds, args.json);
    super::write(out, &finds, args.json)?;
    Ok(Exit::after(1, skipped))
}

async fn generation(evolution: &mut Evolution, solver: &Solver) -> anyhow::Result<()> {
    let children = evolution.offspring();
    let sifted = solver.screen(positions(&children)).await?;
    let finalists = evolution.select(paired(children, sifted)?);
    let solved = solver.solve(positions(&finalists)).await?;
    evolution.keep(paired(finalists, solved)?);
    Ok(())
}

fn positions(children: &[Child]) -> Vec<Solve> {
    let position = |(index, child): (usize, &Child)| Solve {
        id: index.to_string(),
        past: Line::new(child.position.clone()),
        tags: Default::default(),
    };
    children.iter().enumerate().map(position).collect()
}

fn paired(children: Vec<Child>, solved: Solved) -> anyhow::Result<Vec<(Child, Option<Puzzle>)>> {
    Ok(children.into_iter().zip(solved.whole(CARRYING_ON)?).collect())
}

/// The first positions of the input, each once, and how many lines were skipped on the way.
async fn seeds(inputs: &[PathBuf], most: usize) -> anyhow::Result<(Vec<String>, u64)> {
    let (mut seeds, mut seen, mut skipped, mut remarks) =
        (Vec::new(), HashSet::new(), 0, Remarks::new(""));
    let taking = async |entries: async_channel::Receiver<Entry>| {
        while let Ok(entry) = entries.recv().await {
            if seeds.len() == most {
                terminal::warn(&format!("note: only the first {most} positions are used"));
                break;
            }
            remarks.warn(&entry);
            skipped += u64::from(matches!(entry, Entry::Skipped(_)));
            let fen =
                entry.into_item().ok().and_then(|(item, ..)| Some(item.game?.moves.end().fen()));
            seeds.extend(fen.filter(|fen| seen.insert(fen.clone())));
        }
        entries.close();
        Ok(())
    };
    Feed::of_positions(inputs)?.drain(taking).await?;
    Ok((seeds, skipped))
}
