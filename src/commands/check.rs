//! `plytale check`.

use plytale_fleet::config::Config;

use crate::{
    args::Check,
    exit::Exit,
    inputs,
    terminal::{self, Remarks},
};

pub async fn run(args: Check, config: &Config) -> anyhow::Result<Exit> {
    let (batches, mut remarks) =
        (inputs::batches(args.input, None, config)?, Remarks::new("--json"));
    let report = plytale_producer::check(&batches, |entry| {
        remarks.about(entry).into_iter().for_each(|text| terminal::warn(&text))
    })?;
    if args.json {
        terminal::print_json(&report)?;
    } else {
        terminal::print(&terminal::summary::check(&report));
    }
    Ok(Exit::after(report.items, report.intake.skipped))
}
