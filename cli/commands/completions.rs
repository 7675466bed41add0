use std::io::Write;

use clap::CommandFactory;

use crate::{Cli, Status};

/// Print a completion script for a shell
#[derive(clap::Args)]
pub struct Completions {
    shell: clap_complete::Shell,
}

impl Completions {
    pub fn run(self) -> anyhow::Result<Status> {
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut Cli::command(), "portwright", &mut script);
        std::io::stdout().write_all(&script)?;
        Ok(Status::Done)
    }
}
