//! The `portwright` command: arguments, progress and output formats.

mod allocator;
mod commands;
mod format;
mod model;
mod packs;
mod paths;
mod progress;
mod session;
mod settings;
mod since;

use std::io::ErrorKind;
use std::process::ExitCode;

use clap::Parser;
use tracing_subscriber::filter::Targets;
use tracing_subscriber::fmt;
use tracing_subscriber::prelude::*;

/// Migrates whole repositories to newer versions of Java, JUnit, Python and Node.
#[derive(Parser)]
#[command(
    name = "portwright",
    version,
    after_help = "Exit status: 0 done; 1 something was found or skipped; 2 could not run."
)]
struct Cli {
    #[command(subcommand)]
    command: commands::Command,

    /// Show each command that is run, each download and each decision, on stderr
    #[arg(long, global = true)]
    verbose: bool,
}

/// How a command that could run ended.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Status {
    Done,
    NeedsAttention,
}

/// Only our own, since those of an HTTP client can hold credentials.
fn show_events() {
    let ours = Targets::new().with_target("portwright", tracing::Level::DEBUG);
    let lines = fmt::layer().with_writer(std::io::stderr).with_target(false).with_level(false);
    tracing_subscriber::registry().with(lines.with_timer(fmt::time::uptime())).with(ours).init();
}

fn main() -> ExitCode {
    if let Some(status) = portwright_agent::host::sandbox::relay::run_if_asked() {
        return status;
    }
    allocator::share_with_parser();
    let cli = Cli::parse();
    if cli.verbose {
        show_events();
    }
    match cli.command.run() {
        Ok(Status::Done) => ExitCode::SUCCESS,
        Ok(Status::NeedsAttention) => ExitCode::from(1),
        Err(error)
            if error.downcast_ref::<std::io::Error>().is_some_and(|error| error.kind() == ErrorKind::BrokenPipe) =>
        {
            ExitCode::SUCCESS
        }
        Err(error) => {
            format::note("error", format!("{error:#}"));
            ExitCode::from(2)
        }
    }
}
