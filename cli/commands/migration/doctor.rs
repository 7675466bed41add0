use portwright_agent::host::process;
use portwright_agent::{Target, doctor};

use super::flags::Machine;
use crate::Status;

/// Say what this machine has for `migrate`, and what to do about the rest
#[derive(clap::Args)]
pub struct Doctor {
    /// Look only at what this target needs
    #[arg(long)]
    target: Option<Target>,

    #[command(flatten)]
    machine: Machine,
}

impl Doctor {
    pub fn run(self) -> anyhow::Result<Status> {
        let (settings, format) = self.machine.settings()?;
        process::catch_interrupts()?;
        let report = doctor::examine(&settings, self.target, &|line| super::show_progress("runtimes", line))?;
        let line = |item: &doctor::Item| {
            format!("{:8} {:12} {}", if item.found { "ok" } else { "missing" }, item.name, item.note)
        };
        let ready: Vec<_> = report.ready.iter().map(|target| target.name()).collect();
        let verdict =
            format!("Ready for: {}", if ready.is_empty() { "no target".to_owned() } else { ready.join(", ") });
        super::print(format, &report, report.items.iter().map(line).chain([verdict]).collect())?;
        Ok(if ready.is_empty() { Status::NeedsAttention } else { Status::Done })
    }
}
