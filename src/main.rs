//! The command line: arguments, wiring and terminal output.

mod args;
mod commands;
mod exit;
mod inputs;
mod terminal;

use std::process::ExitCode;

use args::{Cli, Command};
use clap::Parser;
use commands::{check, manage, roles, submit, tell};
use exit::{Exit, Usage};
use plytale_fleet::{
    FleetError,
    config::Config,
    telemetry::{Audience, Telemetry},
};

fn main() -> ExitCode {
    match run(Cli::parse().command) {
        Ok(exit) => exit,
        Err(error) => {
            terminal::warn(&format!("plytale: {error:#}"));
            let is_setting = matches!(error.downcast_ref(), Some(FleetError::Setting { .. }));
            if is_setting || error.is::<Usage>() { Exit::Usage } else { Exit::NothingDone }
        }
    }
    .into()
}

fn run(command: Command) -> anyhow::Result<Exit> {
    let config = Config::load().map_err(Usage::new)?;
    let _telemetry = match command {
        Command::Worker(_) => Telemetry::start("worker", Audience::Operator, &config),
        Command::Aggregator => Telemetry::start("aggregator", Audience::Operator, &config),
        _ => Telemetry::start("producer", Audience::Person, &config),
    }?;
    let runtime =
        tokio::runtime::Builder::new_multi_thread().worker_threads(1).enable_all().build()?;
    runtime.block_on(async {
        match command {
            Command::Tell(args) => tell::run(args, config).await,
            Command::Check(args) => check::run(args, &config).await,
            Command::Submit(args) => submit::run(args, config).await,
            Command::Status(args) => manage::status(args, &config).await,
            Command::Fetch(args) => manage::fetch(args, &config).await,
            Command::Cancel(args) => manage::cancel(&args.run, &config).await,
            Command::Retry(args) => manage::retry(&args.run, &config).await,
            Command::Worker(args) => roles::worker(args, config).await,
            Command::Aggregator => roles::aggregator(config).await,
        }
    })
}
