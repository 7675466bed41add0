//! One module for each subcommand.

mod completions;
mod rewrite;
mod rule;
mod scan;

use crate::Status;

#[derive(clap::Subcommand)]
pub enum Command {
    Scan(scan::Scan),
    Rewrite(rewrite::Rewrite),
    Rule(rule::Rule),
    Completions(completions::Completions),
}

impl Command {
    pub fn run(self) -> anyhow::Result<Status> {
        match self {
            Self::Scan(command) => command.run(),
            Self::Rewrite(command) => command.run(),
            Self::Rule(command) => command.run(),
            Self::Completions(command) => command.run(),
        }
    }
}
