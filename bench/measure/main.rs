//! The measurements of the explanations: `make measure WHAT=… DATA=…`.

mod explainability;
mod maia;
mod stories;
mod themes;

use std::path::PathBuf;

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
        _ => bail!("choose from themes, maia, rungs, cost and explainability"),
    }
}

fn share(part: usize, whole: usize) -> f64 {
    part as f64 / whole.max(1) as f64
}
