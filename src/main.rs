//! The command line: arguments, wiring and terminal output.

mod api;
mod args;
mod commands;
mod exit;
mod folder;
mod input;
mod question;
mod running;
mod service;
mod terminal;

use std::process::ExitCode;

use args::{Cli, Command};
use clap::Parser;
use commands::{
    catalogue, check, concepts, diagnose, diff, explain, manage, moments, open, publish, puzzles,
    recheck, regenerate, report, roles, stats, store, tell,
};
use exit::{Exit, Stopped, Usage};
use plytale_fleet::FleetError;
use plytale_settings::Config;
use plytale_telemetry::{Audience, Telemetry, TelemetryError};
use tokio::runtime::Builder;

/// Telling a story makes many small lines and texts, and this does that faster than the system's.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> ExitCode {
    match run(Cli::parse().command) {
        Ok(exit) => exit,
        Err(error) => complain(&error),
    }
    .into()
}

fn complain(error: &anyhow::Error) -> Exit {
    if let Some(stopped) = error.downcast_ref::<Stopped>() {
        terminal::warn(&stopped.to_string());
        return Exit::Stopped(stopped.signal);
    }
    terminal::warn(&format!("plytale: {error:#}"));
    let is_setting = matches!(error.downcast_ref(), Some(FleetError::Setting { .. }))
        || error.is::<TelemetryError>();
    if is_setting || error.is::<Usage>() { Exit::Usage } else { Exit::NothingDone }
}

fn run(command: Command) -> anyhow::Result<Exit> {
    let config = Config::load().map_err(Usage::new)?;
    let _telemetry = match command {
        Command::Worker(_) => Telemetry::start("worker", Audience::Operator, &config),
        Command::Aggregator => Telemetry::start("aggregator", Audience::Operator, &config),
        Command::Serve(_) => Telemetry::start("api", Audience::Operator, &config),
        _ => Telemetry::start("producer", Audience::Person, &config),
    }?;
    let runtime = match command {
        // It never blocks, and a second thread would have to pass on every line of its engines.
        Command::Worker(_) => Builder::new_current_thread().enable_all().build(),
        _ => Builder::new_multi_thread().worker_threads(1).enable_all().build(),
    }?;
    runtime.block_on(async {
        match command {
            Command::Open(args) => open::run(args, config).await,
            Command::Tell(args) => tell::tell(args, config).await,
            Command::Explain(args) => explain::run(args, config).await,
            Command::Report(args) => report::site(args, &config).await,
            Command::Export(args) => report::pgn(args, &config).await,
            Command::Diagnose(args) => diagnose::player(args, config).await,
            Command::Baseline(args) => diagnose::baseline(args, config).await,
            Command::Puzzles(command) => puzzles::run(command, config).await,
            Command::Concepts(command) => concepts::run(command, config).await,
            Command::Regenerate(args) => regenerate::run(args, config).await,
            Command::Recheck(args) => recheck::run(args, config).await,
            Command::Diff(args) => diff::run(args, &config).await,
            Command::Stats(args) => stats::run(args, &config).await,
            Command::Moments(args) => moments::run(args, &config).await,
            Command::Publish(args) => publish::run(args, &config).await,
            Command::Catalogue(command) => catalogue::run(command, &config).await,
            Command::Prune(args) => store::prune(args, &config).await,
            Command::Erase(args) => store::erase(args, config).await,
            Command::Serve(args) => api::serve(args, config).await,
            Command::Check(args) => check::run(args, &config).await,
            Command::Submit(args) => tell::submit(args, config).await,
            Command::Status(args) => manage::status(args, &config).await,
            Command::Fetch(args) => manage::fetch(args, &config).await,
            Command::Cancel(args) => manage::cancel(&args.run, &config).await,
            Command::Retry(args) => manage::retry(&args.run, &config).await,
            Command::Worker(args) => roles::worker(args, config).await,
            Command::Aggregator => roles::aggregator(config).await,
        }
    })
}
