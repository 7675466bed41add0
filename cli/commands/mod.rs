//! One module for each subcommand.

mod completions;
mod fleet;
mod jump;
mod locate;
mod man;
mod migration;
mod rewrite;
mod rule;
mod scan;
mod schema;

use crate::Status;

#[derive(clap::Subcommand)]
pub enum Command {
    Scan(scan::Scan),
    Rewrite(rewrite::Rewrite),
    Plan(migration::Plan),
    Migrate(migration::Migrate),
    Gate(migration::Gate),
    Mcp(migration::Mcp),
    Batch(fleet::Batch),
    Report(fleet::Report),
    Publish(fleet::Publish),
    Kubernetes(fleet::Kubernetes),
    Doctor(migration::Doctor),
    Jump(jump::Jump),
    Locate(locate::Locate),
    Rule(rule::Rule),
    Schema(schema::Schema),
    Completions(completions::Completions),
    Man(man::Man),
}

impl Command {
    pub fn run(self) -> anyhow::Result<Status> {
        match self {
            Self::Scan(command) => command.run(),
            Self::Rewrite(command) => command.run(),
            Self::Plan(command) => command.run(),
            Self::Migrate(command) => command.run(),
            Self::Gate(command) => command.run(),
            Self::Mcp(command) => command.run(),
            Self::Batch(command) => command.run(),
            Self::Report(command) => command.run(),
            Self::Publish(command) => command.run(),
            Self::Kubernetes(command) => command.run(),
            Self::Doctor(command) => command.run(),
            Self::Jump(command) => command.run(),
            Self::Locate(command) => command.run(),
            Self::Rule(command) => command.run(),
            Self::Schema(command) => command.run(),
            Self::Completions(command) => command.run(),
            Self::Man(command) => command.run(),
        }
    }
}
