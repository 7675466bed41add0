use portwright_agent::host::process;
use portwright_agent::mcp;
use portwright_engine::base::Limits;
use portwright_engine::run;

use super::flags::{Machine, Project};
use crate::Status;

/// Serve the tools, the rules and the gate to a coding agent, by the Model Context Protocol on stdin and stdout
#[derive(clap::Args)]
pub struct Mcp {
    #[command(flatten)]
    project: Project,

    #[command(flatten)]
    machine: Machine,
}

impl Mcp {
    pub fn run(self) -> anyhow::Result<Status> {
        let (mut settings, _) = self.machine.settings()?;
        self.project.lay_over(&mut settings);
        let threads = rayon::ThreadPoolBuilder::new().num_threads(settings.jobs);
        threads.stack_size(run::stack_size(Limits::default())).build_global()?;
        process::catch_interrupts()?;
        mcp::serve(settings, &super::show_progress)?;
        Ok(Status::Done)
    }
}
