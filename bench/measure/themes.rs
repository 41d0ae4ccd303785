//! Our themes beside Lichess's. Definitions are tuned on the first half of the puzzles alone.

use std::{fs, path::Path};

use anyhow::{Context, ensure};
use plytale_chess::{
    Line,
    motifs::{LastCapture, Theme, themes},
};

use crate::share;

const LEAST: [(Theme, f64); 18] = [
    (Theme::Fork, 0.9),
    (Theme::HangingPiece, 0.9),
    (Theme::Skewer, 0.9),
    (Theme::DiscoveredAttack, 0.9),
    (Theme::DoubleCheck, 0.9),
    (Theme::BackRankMate, 0.9),
    (Theme::SmotheredMate, 0.9),
    (Theme::Pin, 0.75),
    (Theme::TrappedPiece, 0.75),
    (Theme::Deflection, 0.75),
    (Theme::Attraction, 0.75),
    (Theme::Sacrifice, 0.75),
    (Theme::CapturingDefender, 0.0),
    (Theme::Interference, 0.0),
    (Theme::XRayAttack, 0.0),
    (Theme::Intermezzo, 0.0),
    (Theme::Promotion, 0.0),
    (Theme::UnderPromotion, 0.0),
];

/// Our themes and theirs.
fn read(row: &str) -> anyhow::Result<(Vec<Theme>, &str)> {
    let [_, fen, moves, _, _, _, _, theirs, ..] = row.split(',').collect::<Vec<_>>()[..] else {
        anyhow::bail!("it has too few fields");
    };
    let line = Line::read(fen.parse()?, moves)?;
    let mistake = line.played(1).filter(|mistake| mistake.is_capture());
    let last = mistake.map(|mistake| LastCapture { square: mistake.to(), took: mistake.capture() });
    Ok((themes(&line.suffix(1), last), theirs))
}

pub fn report(data: &Path) -> anyhow::Result<()> {
    let text = fs::read_to_string(data.join("puzzles.csv")).context("puzzles.csv")?;
    let rows = text.lines().skip(1).map(|row| read(row).with_context(|| row.to_owned()));
    let puzzles = rows.collect::<anyhow::Result<Vec<_>>>()?;
    let (tuning, held_out) = puzzles.split_at(puzzles.len() / 2);
    println!("{:<18} {:>22} {:>22}", "", "first half", "second half");
    let mut missed = Vec::new();
    for (theme, least) in LEAST {
        let name = serde_json::to_string(&theme)?.replace('"', "");
        let [first, second] = [tuning, held_out].map(|half| {
            let marks = half.iter().map(|(ours, theirs)| {
                (ours.contains(&theme), theirs.split(' ').any(|t| t == name))
            });
            let count = |wanted: fn((bool, bool)) -> bool| {
                marks.clone().filter(|mark| wanted(*mark)).count()
            };
            let (both, theirs) = (count(|mark| mark.0 && mark.1), count(|mark| mark.1));
            (share(both, count(|mark| mark.0)), share(both, theirs), theirs)
        });
        let text = |(precision, recall, of)| format!("P {precision:.2} R {recall:.2} of {of:>4}");
        println!("{name:<18} {:>22} {:>22}", text(first), text(second));
        missed.extend((second.0.min(second.1) < least).then_some(name));
    }
    ensure!(missed.is_empty(), "below the bar: {}", missed.join(", "));
    Ok(())
}
