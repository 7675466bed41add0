//! No sandbox: only the environment is cleared, and the limits hold.

use std::process::Command;

use anyhow::Result;

use crate::host::process;
use crate::host::process::{Finished, Limits};
use crate::host::sandbox::{Job, Kind, Sandbox};

pub struct Host;

impl Sandbox for Host {
    fn kind(&self) -> Kind {
        Kind::None
    }

    fn run(&self, job: &Job, limits: Limits) -> Result<Finished> {
        // Through `env`, a missing program is the command's failure, as it is in every other sandbox.
        let mut command = Command::new("/usr/bin/env");
        command.args(&job.words).current_dir(&job.folder).env_clear().envs(&job.variables);
        process::run_into(command, limits, &job.output)
    }
}
