//! What the `concepts` commands print.

use std::path::Path;

use plytale_concepts::{Estimate, Explanation, Library, Marks, Row, Sides};

use super::{count, quoted};

const BEST: usize = 10;
const WIDTH: usize = 100;

fn indented(text: &str) -> String {
    let options = textwrap::Options::new(WIDTH).initial_indent("   ").subsequent_indent("   ");
    textwrap::fill(text, options) + "\n"
}

/// The first so many concepts.
pub fn library(library: &Library, most: usize) -> String {
    let mut text = String::new();
    for (concept, number) in library.concepts.iter().take(most).zip(1..) {
        text += &format!("{number}. {} (delta {:.2})\n", concept.name, concept.delta);
        text += &indented(&concept.expression.description(Sides::ANY));
        text += &format!("   {}\n", concept.expression);
    }
    let concepts = count(library.concepts.len() as u64, "concept", "concepts");
    match library.labelled_by.as_str() {
        "" => format!("{text}\nThe library has {concepts}.\n"),
        engine => format!(
            "{text}\nThe library has {concepts}, from {} positions labelled by {engine}.\n",
            library.positions
        ),
    }
}

pub fn discovered(found: &Library, wanted: usize, path: &Path) -> String {
    let shortfall = match found.positions < wanted {
        true => format!("The games did not have the {wanted} positions that were wanted.\n"),
        false => String::new(),
    };
    format!("{}{shortfall}It is in {}.\n", library(found, BEST), quoted(path))
}

pub fn measured(rows: &[Row], episodes: usize, made_up: usize, engine: &str) -> String {
    let cell = |Estimate { mean, low, high }| format!("{mean:.3} ({low:.3} to {high:.3})");
    let line = |cells: [&str; 3]| {
        format!("{}\n", format!("{:<14}{:<26}{}", cells[0], cells[1], cells[2]).trim_end())
    };
    let mut text = line(["Concepts", "Explainability", "The library's lead"]);
    for (index, row) in rows.iter().enumerate() {
        let lead = if index == 0 { String::new() } else { cell(row.library_lead) };
        text += &line([row.explainer, &cell(row.explainability), &lead]);
    }
    let episodes = count(episodes as u64, "episode", "episodes");
    text += &format!("\nOn {episodes}, with 95% bootstrap intervals. The engine is {engine}.\n");
    if made_up > 0 {
        text += &format!("The games had too few mistakes, so {made_up} had to be made up.\n");
    }
    text
}

pub fn explanation(explanation: &Explanation) -> String {
    let mut text = textwrap::fill(&explanation.summary, WIDTH) + "\n";
    for (reason, number) in explanation.concepts.iter().zip(1..) {
        let Sides { own, their } = reason.sides;
        text += &format!("\n{number}. {}\n", reason.name);
        text += &indented(&format!("{} {}", reason.description, reason.evidence));
        let mut caption = format!("After {}. {}", reason.line.join(" "), reason.caption);
        if reason.marks != Marks::default() {
            caption += &format!(" [] marks what counts for {own}, and () for {their}.");
        }
        if reason.marks.are_shared() {
            caption += " {} counts for both.";
        }
        text += &format!("\n{}", textwrap::indent(&reason.diagram.text(reason.marks), "   "));
        text += &indented(&format!("{caption} {}", reason.diagram.note));
    }
    text
}
