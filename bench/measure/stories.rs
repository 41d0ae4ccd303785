//! The sample games, told.

use std::{
    fs,
    path::Path,
    process::{Command, Stdio},
};

use anyhow::{Context, ensure};
use plytale_aggregator::RunRecord;
use plytale_story::format::{Kind, Moment, ReasonKind, Rung, Scene, Story};

use crate::share;

const SAMPLE: &str = "games/sample-120.pgn";
const GAMES_FOR_COST: usize = 16;

fn tell(
    games: &Path,
    out: &Path,
    set: impl FnOnce(&mut Command) -> &mut Command,
) -> anyhow::Result<RunRecord> {
    let mut command = crate::plytale()?;
    set(command.arg("tell").arg(games).arg("--out").arg(out).stdout(Stdio::null()));
    ensure!(command.status().context("plytale is not built")?.success(), "plytale failed");
    Ok(serde_json::from_str(&fs::read_to_string(out.join("run.json"))?)?)
}

/// At `quick`, from the usual cache. The run is left in `out/sample`.
pub fn told(data: &Path) -> anyhow::Result<Vec<Story>> {
    let out = Path::new("out/sample");
    tell(&data.join(SAMPLE), out, |command| command.args(["--profile", "quick"]))?;
    let text = fs::read_to_string(out.join("stories.jsonl"))?;
    Ok(text.lines().map(serde_json::from_str).collect::<Result<_, _>>()?)
}

/// The mistakes and blunders.
pub fn sample(data: &Path) -> anyhow::Result<Vec<Moment>> {
    let moments = told(data)?.into_iter().flat_map(|story| story.moments);
    Ok(moments.filter(|moment| moment.kind == Kind::Mistake).collect())
}

pub fn rungs(data: &Path) -> anyhow::Result<()> {
    let moments = sample(data)?;
    let scenes = || moments.iter().map(|moment| &moment.consequence);
    let print = |what: &str, part, whole| {
        println!("{:>5.1}%  {part:>4} of {whole:>4}  {what}", 100.0 * share(part, whole))
    };
    for rung in [Rung::Mate, Rung::Material, Rung::Fact, Rung::Score] {
        print(rung.name(), scenes().filter(|scene| scene.rung == rung).count(), moments.len());
    }
    let both = || moments.iter().flat_map(Moment::scenes);
    print(
        "scenes fell back",
        both().filter(|scene| !scene.fallbacks.is_empty()).count(),
        both().count(),
    );
    let steps = || {
        scenes().flat_map(|scene| {
            (1..=scene.steps.len()).step_by(2).map(move |ply| scene.has_purpose(ply))
        })
    };
    print("punisher's steps are bare", steps().filter(|has| !has).count(), steps().count());

    let better = || moments.iter().filter_map(|moment| moment.correct.as_ref());
    let has_no_reason = |scene: &&Scene| {
        scene.rung == Rung::Score || scene.steps.is_empty() || !scene.headline.contains(". ")
    };
    print("better moves have no reason", better().filter(has_no_reason).count(), better().count());
    for kind in ReasonKind::NAMES {
        let is_it =
            |moment: &&Moment| moment.reason.as_ref().is_some_and(|r| r.kind.name() == kind);
        print(&format!("reason: {kind}"), moments.iter().filter(is_it).count(), moments.len());
    }
    Ok(())
}

/// A cold `standard` run without the explanations' searches, and then what they and Maia add.
pub fn cost(data: &Path) -> anyhow::Result<()> {
    let scratch = tempfile::tempdir()?;
    let (games, cache) = (scratch.path().join("games.pgn"), scratch.path().join("cache"));
    let text = fs::read_to_string(data.join(SAMPLE))?;
    let end = text.match_indices("[Event ").nth(GAMES_FOR_COST).map_or(text.len(), |(at, _)| at);
    fs::write(&games, &text[..end])?;
    let run = |name, value: &std::ffi::OsStr| {
        tell(&games, &scratch.path().join("out"), |command| {
            command.arg("--cache").arg(&cache).env(name, value)
        })
    };
    let plain = run("PLYTALE_RULES__EXPLAIN", "false".as_ref())?.nodes;
    let added = run("PLYTALE_MAIA", data.join("maia").as_os_str())?.nodes;
    println!("{plain} nodes, and {added} more: {:.1}%", 100.0 * added as f64 / plain as f64);
    Ok(())
}
