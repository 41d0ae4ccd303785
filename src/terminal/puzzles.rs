//! Puzzles, as the terminal shows them.

use std::path::Path;

use plytale_chess::motifs::Theme;
use plytale_story::{
    puzzle::{Published, Puzzle, Ranked, Surprise},
    words,
};

use super::{count, quoted};

const BEST_SHOWN: usize = 10;

pub fn json(puzzle: &Puzzle) -> String {
    super::escaped(&serde_json::to_string(puzzle).expect("text and numbers")) + "\n"
}

pub fn scored(puzzle: &Puzzle) -> String {
    let Surprise { settled_depth, weak_gap, given, people } = puzzle.surprise;
    let verdict = match &puzzle.flaw {
        None => format!("{} The solution is unique:", puzzle.task),
        Some(flaw) => format!("Not unique, as {}. The engine's line:", words::puzzle::flaw(flaw)),
    };
    let mut lines = vec![
        format!("{verdict} {}", puzzle.solution.join(" ")),
        format!(
            "Score {:.2}: settled at depth {settled_depth}, weak gap {weak_gap:.2}, material given {given}{}",
            puzzle.score,
            people.map_or(String::new(), |percent| format!(", played by {percent}%"))
        ),
    ];
    lines.extend((!puzzle.themes.is_empty()).then(|| names(&puzzle.themes)));
    lines.extend(puzzle.published.map(published));
    let other = puzzle.given_key.iter().filter(|given| **given != puzzle.key);
    lines.extend(other.map(|given| format!("The input gives {given} as the key.")));
    format!("{}  {}\n  {}\n\n", puzzle.id.replace('\n', " "), puzzle.fen, lines.join("\n  "))
}

fn published(verdict: Published) -> String {
    let not = |is: bool| if is { "" } else { "not " };
    format!(
        "By the published definitions: {}unique, and {}counter-intuitive (first found at depth {}).",
        not(verdict.unique),
        not(verdict.counter_intuitive),
        verdict.first_depth
    )
}

pub fn best(ranked: &[Ranked]) -> String {
    let row = |(Ranked { puzzle, best_of }, number): (&Ranked, u32)| {
        let mark = if best_of.is_empty() {
            String::new()
        } else {
            format!(" Best of: {}.", names(best_of))
        };
        let (score, solution) = (puzzle.score, puzzle.solution.join(" "));
        format!("{number:>2}. {score:.2}  {}\n    {} {solution}.{mark}\n", puzzle.fen, puzzle.task)
    };
    ranked.iter().take(BEST_SHOWN).zip(1..).map(row).collect()
}

fn names(themes: &[Theme]) -> String {
    themes.iter().map(|theme| words::diagnosis::theme(*theme)).collect::<Vec<_>>().join(", ")
}

pub fn totals(scored: u64, unique: u64, left_out: u64) -> String {
    let rest = if left_out > 0 { format!(" Left out: {left_out}.") } else { String::new() };
    format!(
        "Scored {}, {unique} with a unique solution.{rest}",
        count(scored, "position", "positions")
    )
}

pub fn mined(puzzles: u64, stories: u64) -> String {
    format!(
        "Found {} in {}.",
        count(puzzles, "puzzle", "puzzles"),
        count(stories, "story", "stories")
    )
}

pub fn generation(number: u32, finds: &[Puzzle]) -> String {
    let best =
        finds.first().map_or(String::new(), |best| format!(", the best scoring {:.2}", best.score));
    format!(
        "Generation {number}: {}{best}.",
        count(finds.len() as u64, "new puzzle", "new puzzles")
    )
}

pub fn written(booklet: &Path) -> String {
    format!(
        "Wrote puzzles.jsonl, puzzles.csv and puzzles.pgn. Open this in a browser: {}",
        quoted(booklet)
    )
}
