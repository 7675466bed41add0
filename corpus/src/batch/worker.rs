//! The process that migrates one repository in one arm, from outside and from inside.
//!
//! It reads its task from standard input, and stops when that is closed, which also happens when the batch is killed.
//! It writes its progress to a log, and to standard output only why it could not run.

use std::fs::File;
use std::io::{Read, Write};
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use portwright_agent::host::process;
use portwright_agent::migration::{Progress, Request};
use portwright_agent::secrets::{Secrets, without_url_credentials};
use portwright_agent::{Outcome, Settings, files};
use serde::{Deserialize, Serialize};

use crate::manifest::Row;
use crate::{Arm, oracle, results};

/// How long a worker has to end its commands and remove its clone.
const GRACE: Duration = Duration::from_secs(10);
/// Less than a pipe holds, so that the worker never waits for us to read.
const LONGEST_ERROR: usize = 3000;

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Task {
    pub row: Row,
    pub arm: Arm,
    pub folder: PathBuf,
    /// For the rules.
    pub threads: usize,
    /// What is left for it of the batch's total, in dollars.
    pub allowance: Option<f64>,
}

impl Task {
    /// The batch's settings as they are for this task.
    pub fn settings(&self, batch: &Settings) -> Result<Settings> {
        let mut settings = batch.clone();
        self.row.overrides.lay_over(&mut settings)?;
        self.arm.restrict(&mut settings)?;
        (settings.out, settings.jobs) = (Some(self.folder.clone()), self.threads);
        settings.shared_rules = self.folder.ancestors().nth(2).map(|out| out.join(results::SHARED_RULES));
        settings.max_cost = settings.max_cost.min(self.allowance.unwrap_or(f64::INFINITY));
        // Nothing leaves the results folder until someone has read the report.
        (settings.only_bundle, settings.pr, settings.draft) = (true, false, false);
        Ok(settings)
    }
}

impl std::fmt::Display for Task {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let Row { location, base, target, overrides, .. } = &self.row;
        let (location, base) = (without_url_credentials(location), base.as_deref().unwrap_or("HEAD"));
        write!(f, "{location} at {base} to {} ({}){overrides}", target.name(), self.arm.name())
    }
}

pub struct Worker {
    child: Child,
    folder: PathBuf,
    pub started: Instant,
    /// When and why it was told to stop.
    stopped: Option<(Instant, String)>,
}

impl Worker {
    /// `command` must lead to [`work`].
    pub fn start(mut command: Command, task: &Task) -> Result<Self> {
        let log = task.folder.join(results::PROGRESS);
        let log = File::create(&log).with_context(|| format!("cannot write {}", log.display()))?;
        // Nobody would see a prompt for a password.
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(log).env("GIT_TERMINAL_PROMPT", "0");
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut command, 0);
        let mut child = command.spawn().context("cannot start a process")?;
        let line = serde_json::to_string(task)?;
        // One that is gone already is reported when it is waited for.
        child.stdin.as_mut().map(|input| writeln!(input, "{line}"));
        Ok(Self { child, folder: task.folder.clone(), started: Instant::now(), stopped: None })
    }

    pub fn stop(&mut self, reason: String) {
        self.child.stdin = None;
        self.stopped.get_or_insert((Instant::now(), reason));
    }

    pub fn is_stopping(&self) -> bool {
        self.stopped.is_some()
    }

    /// How it ended, if it has.
    pub fn poll(&mut self) -> Option<Result<Outcome>> {
        if self.stopped.as_ref().is_some_and(|(since, _)| since.elapsed() > GRACE) {
            process::kill_family(&mut self.child);
        }
        let status = self.child.try_wait().transpose()?;
        process::kill_family(&mut self.child);
        let mut complaint = String::new();
        self.child.stdout.take().map(|mut output| output.read_to_string(&mut complaint));
        Some(match (status, self.stopped.take()) {
            (Err(error), _) => Err(error.into()),
            (Ok(status), _) if status.success() => results::read(&self.folder.join(results::RESULT)),
            (Ok(_), Some((_, reason))) => Err(anyhow::anyhow!(reason)),
            (Ok(_), None) if !complaint.is_empty() => Err(anyhow::anyhow!(complaint)),
            (Ok(status), None) => Err(anyhow::anyhow!("its process crashed ({status}); see {}", results::PROGRESS)),
        })
    }
}

/// Does the task that standard input holds.
pub fn work(batch: &Settings, oracles: &oracle::Options, progress: Progress) -> Result<()> {
    let mut line = String::new();
    std::io::stdin().read_line(&mut line)?;
    let task: Task = serde_json::from_str(&line).context("only `batch` can start a worker")?;
    std::thread::spawn(|| {
        let _ = std::io::copy(&mut std::io::stdin(), &mut std::io::sink());
        process::interrupt();
        // Git and the rules do not look up.
        std::thread::sleep(GRACE * 2);
        #[cfg(unix)]
        let _ = rustix::process::kill_current_process_group(rustix::process::Signal::KILL);
        std::process::exit(2);
    });
    migrate(&task, batch, oracles, progress).map(drop).inspect_err(|error| {
        let complaint = Secrets::of_environment().mask(&format!("{error:#}"));
        // If the batch is gone, nobody asks.
        let _ = std::io::stdout().write_all(&complaint.as_bytes()[..complaint.floor_char_boundary(LONGEST_ERROR)]);
    })
}

fn migrate(task: &Task, batch: &Settings, oracles: &oracle::Options, progress: Progress) -> Result<Outcome> {
    // The worker of a batch that was killed may still be ending.
    files::create_folder(&task.folder)?;
    let lock = File::create(task.folder.join(".worker-lock"))?;
    lock.lock()?;
    let Row { location, target, base, .. } = task.row.clone();
    let request = Request { repository: location, target, base, settings: task.settings(batch)? };
    if task.arm.is_oracle() {
        oracle::judge(task.arm, request, oracles, progress)
    } else {
        portwright_agent::migrate(request, progress)
    }
}
