//! Feeds Lichess's own scores to our judging, and compares the labels and accuracies with theirs.
//!
//!     cargo run --release --example lichess-scale -- DATA

use std::{fs, path::PathBuf};

use anyhow::{Context, ensure};
use plytale_chess::Score;
use plytale_story::judge::{game_accuracy, label};
use serde_json::Value;
use shakmaty::Color;

/// The later games of the file are older, and Lichess's accuracy formula has changed since.
const GAMES_WITH_ACCURACY: usize = 80;
/// Lichess's score for the initial position.
const START: Score = Score::Cp(15);

fn main() -> anyhow::Result<()> {
    let data = PathBuf::from(std::env::args_os().nth(1).context("usage: lichess-scale DATA")?);
    let file = data.join("lichess/judged.ndjson");
    let text = fs::read_to_string(&file).with_context(|| file.display().to_string())?;
    let (mut theirs, mut same, mut only_ours, mut gaps) = (0, 0, 0, Vec::new());
    for (index, line) in text.lines().enumerate() {
        let game: Value = serde_json::from_str(line)?;
        let analysis = game["analysis"].as_array().context("a game has no analysis")?;
        let scores = std::iter::once(Ok(START)).chain(analysis.iter().map(score));
        let scores = scores.collect::<anyhow::Result<Vec<Score>>>()?;
        for (before, entry) in analysis.iter().enumerate() {
            let own = |index: usize| scores[index].negated_if(before % 2 == 1);
            let ours = label(own(before), own(before + 1)).map(|label| format!("{label:?}"));
            let judged = entry["judgment"]["name"].as_str();
            theirs += usize::from(judged.is_some());
            same += usize::from(judged.is_some() && judged == ours.as_deref());
            only_ours += usize::from(judged.is_none() && ours.is_some());
        }
        if index < GAMES_WITH_ACCURACY {
            let ours = game_accuracy(Color::White, &scores);
            for (side, ours) in [("white", ours.white), ("black", ours.black)] {
                let theirs = game["players"][side]["analysis"]["accuracy"].as_f64();
                gaps.push(
                    ours.zip(theirs).map_or(f64::INFINITY, |(ours, theirs)| (ours - theirs).abs()),
                );
            }
        }
    }
    let close = gaps.iter().filter(|gap| **gap <= 1.0).count();
    println!("labels: {same} of Lichess's {theirs} are ours too");
    println!(
        "  and {only_ours} more, as the file does not say which moves were the engine's first choice"
    );
    let widest = gaps.iter().copied().fold(0.0, f64::max);
    println!(
        "accuracy: within 1 point for {close} of {} sides (widest gap {widest:.2})",
        gaps.len()
    );
    ensure!(
        theirs > 0 && same == theirs && close == gaps.len(),
        "our scale differs from Lichess's"
    );
    Ok(())
}

/// White's score after a ply.
fn score(entry: &Value) -> anyhow::Result<Score> {
    Ok(match (entry["eval"].as_i64(), entry["mate"].as_i64()) {
        (Some(cp), _) => Score::Cp(cp.try_into()?),
        (_, Some(moves)) => Score::Mates(moves.unsigned_abs().try_into()?).negated_if(moves < 0),
        _ => anyhow::bail!("a ply has no score: {entry}"),
    })
}
