//! The puzzle generator: its samples beside other positions, and its finds beside other ways to find puzzles.

use std::{fs, path::Path, process::Stdio, thread, time::Instant};

use anyhow::{Context, ensure};
use plytale_chess::{Line, Position};
use plytale_generator::{Corpus, Generator, Source, UNLIKE, few_of_each_idea, unlike_each_other};
use plytale_producer::{Batch, Input, Selection};
use plytale_runner::{Feed, Runner};
use plytale_settings::{Config, Lane};
use plytale_story::{
    Game, Profile,
    puzzle::{KEY_TAG, Puzzle, distance, evolution::is_plausible},
    task::{Sift, Solve},
};

use crate::{plytale, puzzles, share};

const SAMPLES: usize = 5000;
/// Not one that the weights were tuned with.
const SEED: u64 = 2026;
const UNTUNED: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/generator/weights/trained.safetensors");
/// The built-in weights, read from their file so that new ones can be measured without a new build.
const TUNED: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/generator/weights/tuned.safetensors");
const BEST: usize = 20;

async fn games(feed: Feed, most: usize) -> anyhow::Result<Vec<Game>> {
    let mut games = Vec::new();
    let taking = async |entries: async_channel::Receiver<plytale_fleet::message::Entry>| {
        while games.len() < most
            && let Ok(entry) = entries.recv().await
        {
            games.extend(entry.into_item().ok().and_then(|(item, ..)| item.game));
        }
        entries.close();
        Ok(())
    };
    feed.drain(taking).await?;
    Ok(games)
}

/// With Wilson's 95% interval.
fn rate(part: usize, whole: usize) -> String {
    const Z: f64 = 1.96;
    let (share, count) = (share(part, whole), whole as f64);
    let spread = Z * (share * (1.0 - share) / count + (Z / (2.0 * count)).powi(2)).sqrt();
    let [low, high] = [-spread, spread]
        .map(|side| 100.0 * (share + Z * Z / (2.0 * count) + side) / (1.0 + Z * Z / count));
    format!("{:.2}% ({low:.2} to {high:.2})", 100.0 * share)
}

/// A row of the table. An illegal sample counts against every share.
async fn row(name: &str, samples: Vec<Option<Position>>, runner: &Runner) -> anyhow::Result<()> {
    let task = |(index, position): (usize, &Position)| {
        let past = Line::new(position.chess().clone().into());
        Sift(Solve { id: index.to_string(), past, tags: Default::default() })
    };
    let tasks = Vec::from_iter(samples.iter().flatten().enumerate().map(task));
    let mut plan = runner.plan(Lane::Users, None).await?;
    plan.settings.profile = Profile { lines: 2.try_into()?, ..Profile::QUICK };
    (plan.settings.rules.published, plan.settings.rules.shortlist) = (true, false);
    let legal = tasks.len();
    let (sifted, record) = runner.all(tasks, plan, &mut ()).await?;
    ensure!(record.failed == 0, "a search has failed");
    let (mut unique, mut both) = (0, Vec::new());
    for puzzle in sifted.into_iter().flatten().flatten() {
        let Some(verdict) = puzzle.published.filter(|own| own.unique) else { continue };
        unique += 1;
        both.extend(verdict.counter_intuitive.then_some(puzzle));
    }
    // A network could reach its last rate by writing one good trick again and again.
    let counts = [legal, unique, both.len(), few_of_each_idea(unlike_each_other(both), 1).len()];
    let rates = counts.map(|part| rate(part, samples.len()));
    println!("| {name} | {} | {} |", samples.len(), rates.join(" | "));
    Ok(())
}

#[tokio::main]
pub async fn rates(data: &Path) -> anyhow::Result<()> {
    let runner = Runner::here(Config::load()?);
    println!(
        "| Positions | Count | Legal | Unique | Unique and counter-intuitive | The same, counting each idea once |\n|---|---|---|---|---|---|"
    );
    for (name, weights) in [("Before tuning", UNTUNED), ("After tuning", TUNED)] {
        let generator = Generator::from_bytes(&fs::read(weights)?)?;
        row(name, generator.sample(SEED, 0..SAMPLES as u64, None)?, &runner).await?;
    }
    let held_out = games(Feed::of_positions(&[data.join("puzzles.csv")])?, SAMPLES).await?;
    let ends = held_out.iter().map(|game| Some(game.moves.end().clone()));
    row("Lichess's puzzles", ends.collect(), &runner).await?;

    let inputs = Input::all_at(&data.join("games/rapid-evals.pgn"), None)?;
    let played =
        games(Feed::of_batches(vec![Batch { inputs, selection: Selection::default() }]), SAMPLES)
            .await?;
    let mut random = fastrand::Rng::with_seed(SEED);
    let any = |Game { moves, .. }: &Game| {
        Some(moves.position(random.usize(..moves.len().max(1))).clone())
    };
    row("Positions from games", played.iter().map(any).collect(), &runner).await
}

/// Runs a command at `quick` with the folder's cache, and gives the core-hours that it took.
fn timed(arguments: &[&str], folder: &Path) -> anyhow::Result<f64> {
    let (mut command, started) = (plytale()?, Instant::now());
    command.args(arguments).args(["--profile", "quick", "--cache", "cache.sqlite"]);
    let status = command.current_dir(folder).stdout(Stdio::null()).status();
    ensure!(status.context("plytale is not built")?.success(), "plytale failed");
    Ok(started.elapsed().as_secs_f64() / 3600.0 * thread::available_parallelism()?.get() as f64)
}

/// The puzzles of two moves or more that the commands make, from an empty cache.
fn found(name: &str, commands: &[&[&str]], input: &str, bar: f64) -> anyhow::Result<Vec<Puzzle>> {
    let folder = Path::new("out/finds").join(name);
    if folder.exists() {
        fs::remove_dir_all(&folder)?;
    }
    fs::create_dir_all(&folder)?;
    fs::write(folder.join("input"), input)?;
    let hours: f64 = commands.iter().map(|own| timed(own, &folder)).sum::<anyhow::Result<_>>()?;
    let mut finds = plytale_aggregator::puzzles::read(&folder.join("out"))?.unwrap_or_default();
    finds.retain(|own| own.unique && own.solution.len() > 1);
    let surprising = Vec::from_iter(finds.iter().filter(|own| own.score > bar).cloned());
    let counts = [finds.len(), surprising.len(), few_of_each_idea(surprising, 1).len()];
    let cells = counts.map(|count| format!("{count} | {:.0}", count as f64 / hours));
    println!("| `{name}` | {hours:.2} | {} |", cells.join(" | "));
    Ok(finds)
}

pub fn finds(data: &Path) -> anyhow::Result<()> {
    let rows = puzzles::lines(data, "puzzles.csv")?;
    let bar = puzzles::ninth_decile(&puzzles::run(
        &["score"],
        Profile::QUICK.lines_depth.get(),
        &rows[..=puzzles::COUNT],
    )?)?;
    println!(
        "| Command | Core-hours | Finds | A core-hour | Scoring above {bar} | A core-hour | Their ideas | A core-hour |"
    );
    println!("|---|---|---|---|---|---|---|---|");
    let (seed, seeds) =
        (SEED.to_string(), rows[puzzles::COUNT + 1..=2 * puzzles::COUNT].join("\n"));
    let generate = ["puzzles", "generate", "--count", "5000", "--seed", &seed, "--out", "out"];
    let generate = [&generate[..], &["--weights", TUNED]].concat();
    let mut generated = found("generate", &[&generate], "", bar)?;
    found(
        "evolve",
        &[&["puzzles", "evolve", "input", "--minutes", "4", "--out", "out"]],
        &seeds,
        bar,
    )?;
    let games = fs::read_to_string(data.join("games/sample-120.pgn"))?;
    let games: String = games.split_inclusive("\n\n[Event ").take(40).collect();
    let mining: [&[&str]; 2] = [&["tell", "input", "--out", "out"], &["puzzles", "mine", "out"]];
    found("mine", &mining, games.trim_end_matches("[Event "), bar)?;

    novelty(&generated, data)?;
    generated.sort_by(|one, other| other.score.total_cmp(&one.score));
    let best =
        generated.iter().take(BEST).map(serde_json::to_string).collect::<Result<Vec<_>, _>>()?;
    let again = puzzles::run(&["score"], 24, &best)?;
    let same_key =
        Vec::from_iter(again.iter().filter(|own| own.given_key.as_ref() == Some(&own.key)));
    let unique = same_key.iter().filter(|own| own.unique).count();
    println!(
        "Of the best {}, {} keep their key at depth 24, and {unique} of those are unique.",
        best.len(),
        same_key.len()
    );
    Ok(())
}

#[tokio::main]
async fn novelty(finds: &[Puzzle], data: &Path) -> anyhow::Result<()> {
    let source = |Game { moves, tags }: Game| {
        let key = moves.end().read_move(tags.get(KEY_TAG)?).ok()?;
        Some(Source { position: moves.end().clone(), key, themes: Vec::new() })
    };
    let trained_on =
        games(Feed::of_positions(&[data.join("puzzles-train.csv.gz")])?, usize::MAX).await?;
    let corpus = Corpus::new(trained_on.into_iter().filter_map(source))?;
    let finds = finds.iter().map(|own| own.fen.parse()).collect::<Result<Vec<Position>, _>>()?;
    let from_training = Vec::from_iter(finds.iter().map(|own| corpus.distance_to(own)));
    let is_alone = |own: &&Position| {
        finds.iter().filter(|other| distance(own.board(), other.board()) < UNLIKE).count() == 1
    };
    let counts = [
        ("are in the training set", from_training.iter().filter(|squares| **squares == 0).count()),
        (
            "are unlike all of it",
            from_training.iter().filter(|squares| **squares >= UNLIKE).count(),
        ),
        ("are unlike each other", finds.iter().filter(is_alone).count()),
        ("are plausible", finds.iter().filter(|own| is_plausible(own.board())).count()),
    ];
    for (what, count) in counts {
        println!("{count} of {} finds {what}: {}", finds.len(), rate(count, finds.len()));
    }
    Ok(())
}
