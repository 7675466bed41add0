//! Our own Java agents, which are compiled by the project's old JDK so that both sides can load them.

use std::path::PathBuf;

use anyhow::Result;

use super::{Jvm, jacoco};
use crate::files;
use crate::toolchain::{Access, Ran, Runner, Step};

/// Its class, and the source of that.
pub struct Agent(&'static str, &'static str);

pub const WATCHDOG: Agent = Agent("PortwrightWatchdog", include_str!("PortwrightWatchdog.java"));
pub const COVERAGE: Agent = Agent("PortwrightCoverage", include_str!("PortwrightCoverage.java"));

impl Agent {
    /// Its name is short, since JDK 8 limits the options in which it stands.
    pub fn jar(&self, runner: &Runner) -> PathBuf {
        jacoco::jars(runner).join(format!("{}.jar", self.0.trim_start_matches("Portwright").to_lowercase()))
    }
}

/// Puts both in their places. Gives the step if one failed.
pub fn lay(jvm: &Jvm, runner: &Runner) -> Result<Option<Ran>> {
    for agent @ Agent(class, source) in [WATCHDOG, COVERAGE].iter().filter(|agent| !agent.jar(runner).is_file()) {
        let folder = runner.workspace.scratch("agent");
        files::empty_folder(&folder)?;
        files::write(&folder.join(format!("{class}.java")), source)?;
        files::write(&folder.join("manifest"), format!("Premain-Class: {class}\n"))?;
        let script = format!("javac -nowarn {class}.java && jar cfm agent.jar manifest {class}.class");
        let making = Step::new("tools", Access::Test, &[&jvm.old]).script(&script);
        if let Some(failed) = runner.make_once(&format!("{:?} {source}", jvm.old), &folder, "agent.jar", making)? {
            return Ok(Some(failed));
        }
        files::write(&agent.jar(runner), std::fs::read(folder.join("agent.jar"))?)?;
    }
    Ok(None)
}
