//! The measurements of the explanations and the puzzles: `make measure WHAT=… DATA=…`.

mod explainability;
mod generator;
mod maia;
mod puzzles;
mod stories;
mod themes;
mod tries;

use std::{path::PathBuf, process::Command};

use anyhow::bail;

fn main() -> anyhow::Result<()> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [what, data] = &arguments[..] else { bail!("usage: measure WHAT DATA") };
    let data = PathBuf::from(data);
    match what.as_str() {
        "themes" => themes::report(&data),
        "maia" => maia::report(&data),
        "rungs" => stories::rungs(&data),
        "cost" => stories::cost(&data),
        "explainability" => explainability::report(&stories::sample(&data)?),
        "puzzles" => puzzles::scoring(&data),
        "tries" => tries::print(&data),
        "evolve" => puzzles::evolving(&data),
        "generator" => generator::rates(&data).and_then(|()| generator::finds(&data)),
        "rates" => generator::rates(&data),
        "finds" => generator::finds(&data),
        _ => bail!(
            "choose from themes, maia, rungs, cost, explainability, puzzles, tries, evolve, generator, rates and finds"
        ),
    }
}

/// The binary that was built beside this one.
fn plytale() -> anyhow::Result<Command> {
    Ok(Command::new(std::env::current_exe()?.with_file_name("../plytale")))
}

fn share(part: usize, whole: usize) -> f64 {
    part as f64 / whole.max(1) as f64
}
