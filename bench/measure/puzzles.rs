//! Puzzles: Lichess's, composed ones, ordinary positions and our own.

use std::{
    fs,
    io::{Seek, Write},
    path::Path,
    process::Stdio,
};

use anyhow::{Context, ensure};
use plytale_chess::motifs::Theme;
use plytale_story::{Game, puzzle::Puzzle};
use serde_json::Value;

use crate::{plytale, share, stories};

pub const COUNT: usize = 300;
const DEFAULT_DEPTH: u8 = 18;
/// A second good move loses less than this, in winning chances: half of an inaccuracy.
const GOOD: f64 = 0.05;
const SECTIONS: [(Theme, &str); 9] = [
    (Theme::AttackingWithdrawal, "Attacking Withdrawal"),
    (Theme::KnightOnTheRim, "Knight on the Rim is Dim"),
    (Theme::SacrificeToStalemate, "Sacrifice Pieces to Stalemate"),
    (Theme::Novotny, "Novotny"),
    (Theme::UnprotectedPosition, "Unprotected Position"),
    (Theme::Paralysis, "Paralysis"),
    (Theme::Bristol, "Bristol"),
    (Theme::KingOnTour, "King on Tour"),
    (Theme::Switchback, "Switchback"),
];

/// `plytale puzzles` at `standard`, with its lines at a depth, on input from a pipe.
pub fn run(arguments: &[&str], depth: u8, input: &[String]) -> anyhow::Result<Vec<Puzzle>> {
    let mut file = tempfile::tempfile()?;
    file.write_all(input.join("\n").as_bytes())?;
    file.rewind()?;
    let mut command = plytale()?;
    command.arg("puzzles").args(arguments).args(["-", "--json", "--profile", "standard"]);
    command.env("PLYTALE_PROFILES__STANDARD__LINES_DEPTH", depth.to_string());
    let output =
        command.stdin(file).stderr(Stdio::inherit()).output().context("plytale is not built")?;
    ensure!(matches!(output.status.code(), Some(0 | 3)), "plytale failed");
    Ok(String::from_utf8(output.stdout)?
        .lines()
        .map(serde_json::from_str)
        .collect::<Result<_, _>>()?)
}

pub fn lines(data: &Path, name: &str) -> anyhow::Result<Vec<String>> {
    Ok(fs::read_to_string(data.join(name))
        .context(name.to_owned())?
        .lines()
        .map(str::to_owned)
        .collect())
}

/// The first rows. The score and the themes were tuned on others.
fn ordinary(data: &Path) -> anyhow::Result<Vec<Puzzle>> {
    run(&["score"], DEFAULT_DEPTH, &lines(data, "puzzles.csv")?[..=COUNT])
}

/// Each has its section as its id.
fn composed(data: &Path) -> anyhow::Result<Vec<Puzzle>> {
    let named = |line: &String| {
        let mut row: Value = serde_json::from_str(line)?;
        row["id"] = row["section"].clone();
        anyhow::Ok(row.to_string())
    };
    let rows =
        lines(data, "composed-puzzles.jsonl")?.iter().map(named).collect::<Result<Vec<_>, _>>()?;
    run(&["score"], DEFAULT_DEPTH, &rows)
}

/// Spread over the sample's games: the move that was played was not the engine's, and as good.
fn with_two_good_moves(data: &Path) -> anyhow::Result<Vec<String>> {
    let mut fens = Vec::new();
    for story in stories::told(data)? {
        let game = Game::try_from(story.game.as_ref().context("a game")?)?.moves;
        for (pair, ply) in story.moves.windows(2).zip(1..) {
            let ([last, played], before) = ([&pair[0], &pair[1]], game.position(ply));
            let chances =
                |score: plytale_chess::Score| score.negated_if(before.turn().is_black()).chances();
            let is_second = played.best.as_ref().is_some_and(|best| *best != played.san);
            let is_good = chances(last.score) - chances(played.score) < GOOD;
            fens.extend((is_second && is_good && before.ending().is_none()).then(|| before.fen()));
        }
    }
    Ok(fens.iter().step_by((fens.len() / COUNT).max(1)).take(COUNT).cloned().collect())
}

fn count(what: &str, puzzles: &[&Puzzle], holds: impl Fn(&Puzzle) -> bool) {
    let part = puzzles.iter().filter(|puzzle| holds(puzzle)).count();
    println!(
        "{:>5.1}%  {part:>3} of {:>3}  {what}",
        100.0 * share(part, puzzles.len()),
        puzzles.len()
    );
}

fn among(puzzles: &[Puzzle], holds: impl Fn(&Puzzle) -> bool) -> Vec<&Puzzle> {
    puzzles.iter().filter(|puzzle| holds(puzzle)).collect()
}

fn has_given_key(puzzle: &Puzzle) -> bool {
    puzzle.given_key.as_ref() == Some(&puzzle.key)
}

pub fn scoring(data: &Path) -> anyhow::Result<()> {
    let ordinary = ordinary(data)?;
    let all = among(&ordinary, |_| true);
    count("Lichess's puzzles are unique, with its key", &all, |own| {
        own.unique && has_given_key(own)
    });
    count("unique ones have a story", &among(&ordinary, |own| own.unique), |own| {
        own.story.is_some()
    });
    compare(&composed(data)?, &ordinary);
    let plain = run(&["score"], DEFAULT_DEPTH, &with_two_good_moves(data)?)?;
    count("positions with two good moves are unique", &among(&plain, |_| true), |own| own.unique);
    Ok(())
}

fn compare(composed: &[Puzzle], ordinary: &[Puzzle]) {
    describe(composed, ordinary);
    for (what, only_unique) in [("all", false), ("the unique ones", true)] {
        let [ones, others] =
            [composed, ordinary].map(|set| among(set, |own| own.unique || !only_unique));
        let pairs = ones
            .iter()
            .flat_map(|one| others.iter().map(|other| one.score.total_cmp(&other.score)));
        let halves = pairs.map(|order| (order as i8 + 1) as usize).sum();
        println!("AUC {:.3} of {what}", share(halves, 2 * ones.len() * others.len()));
    }
}

fn describe(composed: &[Puzzle], ordinary: &[Puzzle]) {
    count("printed keys are found", &among(composed, |own| own.given_key.is_some()), has_given_key);
    count("composed positions are unique", &among(composed, |_| true), |own| own.unique);
    for (theme, section) in SECTIONS {
        let has_it = |own: &Puzzle| own.themes.contains(&theme);
        count(
            &format!("{theme:?}, in its examples"),
            &among(composed, |own| own.id == section),
            has_it,
        );
        count("    in ordinary puzzles", &among(ordinary, |_| true), has_it);
    }
}

/// The score that nine tenths of some puzzles stay below.
pub fn ninth_decile(puzzles: &[Puzzle]) -> anyhow::Result<f64> {
    let mut scores: Vec<f64> = puzzles.iter().map(|puzzle| puzzle.score).collect();
    scores.sort_by(f64::total_cmp);
    scores.get(scores.len() * 9 / 10).copied().context("no puzzles")
}

/// Ten minutes with an empty cache, from puzzles that are not the yardstick's.
pub fn evolving(data: &Path) -> anyhow::Result<()> {
    let bar = ninth_decile(&ordinary(data)?)?;
    let (scratch, out) = (tempfile::tempdir()?, "out/evolved");
    if Path::new(out).exists() {
        fs::remove_dir_all(out)?;
    }
    let (cache, seeds) = (scratch.path().join("cache"), lines(data, "puzzles.csv")?);
    let arguments =
        ["evolve", "--minutes", "10", "--out", out, "--cache", cache.to_str().context("a path")?];
    let finds = run(&arguments, DEFAULT_DEPTH, &seeds[COUNT + 1..=2 * COUNT])?;
    count(&format!("finds score above {bar}"), &among(&finds, |_| true), |own| own.score > bar);
    let best = among(&finds, |own| own.score > bar);
    let rows = best.iter().map(serde_json::to_string).collect::<Result<Vec<_>, _>>()?;
    let again = run(&["score"], 22, &rows)?;
    let holds = |own: &Puzzle| own.unique && has_given_key(own) && own.score > bar;
    count(
        "of those are unique at depth 22, with that key and such a score",
        &among(&again, |_| true),
        holds,
    );
    Ok(())
}
