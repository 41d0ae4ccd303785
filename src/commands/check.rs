//! `plytale check`.

use plytale_settings::Config;

use crate::{
    args::Check,
    exit::Exit,
    input,
    terminal::{self, Remarks},
};

pub async fn run(args: Check, config: &Config) -> anyhow::Result<Exit> {
    let (batches, mut remarks) =
        (input::batches(args.input, None, config)?, Remarks::new("--json"));
    let report = plytale_producer::check(&batches, |entry| remarks.warn(entry))?;
    if args.json {
        terminal::print_json(&report)?;
    } else {
        terminal::print(&terminal::summary::check(&report));
    }
    Ok(Exit::after(report.items, report.intake.skipped))
}
