//! `plytale check`.

use plytale_fleet::config::Config;

use crate::{
    args::Check,
    exit::Exit,
    feed,
    terminal::{self, Remarks},
};

pub async fn run(args: Check, config: &Config) -> anyhow::Result<Exit> {
    let (batches, mut remarks) = (feed::batches(args.input, None, config)?, Remarks::new("--json"));
    let report = plytale_producer::check(&batches, |entry| remarks.warn(entry))?;
    if args.json {
        terminal::print_json(&report)?;
    } else {
        terminal::print(&terminal::summary::check(&report));
    }
    Ok(Exit::after(report.items, report.intake.skipped))
}
