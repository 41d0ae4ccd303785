//! The command line: arguments, wiring and terminal output.

mod args;
mod exit;
mod tell;
mod terminal;

use std::process::ExitCode;

use args::{Cli, Command};
use clap::Parser;
use exit::{Exit, Usage};
use plytale_fleet::config::Config;
use tracing_subscriber::EnvFilter;

fn main() -> ExitCode {
    match run(Cli::parse()) {
        Ok(exit) => exit,
        Err(error) => {
            terminal::warn(&format!("plytale: {error:#}"));
            if error.is::<Usage>() { Exit::Usage } else { Exit::NothingDone }
        }
    }
    .into()
}

fn run(cli: Cli) -> anyhow::Result<Exit> {
    let config = Config::load().map_err(Usage::new)?;
    let filter = EnvFilter::try_new(&config.log)
        .map_err(|error| Usage::new(format!("bad setting `log`: {error}")))?;
    tracing_subscriber::fmt().with_env_filter(filter).with_writer(std::io::stderr).init();
    let runtime =
        tokio::runtime::Builder::new_multi_thread().worker_threads(1).enable_all().build()?;
    match cli.command {
        Command::Tell(args) => runtime.block_on(tell::run(args, config)),
    }
}
