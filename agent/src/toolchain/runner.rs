//! Runs one step of a toolchain in the sandbox, with no more than that step needs, and keeps its log.

use std::collections::BTreeMap;
use std::fs::File;
use std::path::PathBuf;
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Instant;

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};
use serde_json::json;

use super::registries::Registries;
use crate::files::{self, text_of};
use crate::process::{self, Ending};
use crate::runtime::Runtime;
use crate::sandbox::{Job, Sandbox, Store};
use crate::secrets::Secrets;
use crate::settings::Settings;
use crate::trace::{Kind, Trace};
use crate::workspace::Workspace;

const SYSTEM_PATH: [&str; 3] = ["/usr/local/bin", "/usr/bin", "/bin"];

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Access {
    /// The network, and the user's mirror, proxy, certificates and registry credentials.
    Resolve,
    /// Only what the user granted.
    #[default]
    Test,
}

#[derive(Debug, Clone, Default)]
pub struct Step {
    /// Names its log.
    pub name: &'static str,
    pub access: Access,
    /// The runner adds the copy, a home, and what the access allows.
    pub job: Job,
    /// Searched before the system's folders.
    pub path: Vec<PathBuf>,
    /// Held while it runs.
    pub lock: Option<Lock>,
    /// Paths from the home, and the folders that they stand for.
    pub links: Vec<(&'static str, PathBuf)>,
}

/// Keeps apart the steps, of any process, that would spoil each other's downloads.
#[derive(Debug, Clone)]
pub struct Lock {
    pub file: PathBuf,
    /// Whether it can run beside others that say the same.
    pub is_shared: bool,
}

impl Lock {
    fn take(&self) -> Result<File> {
        files::create_folder(self.file.parent().unwrap_or(&self.file))?;
        let file = File::create(&self.file);
        let locked = file.and_then(|file| if self.is_shared { file.lock_shared() } else { file.lock() }.map(|()| file));
        locked.with_context(|| format!("cannot lock {}", self.file.display()))
    }
}

impl Step {
    pub fn new(name: &'static str, access: Access, runtimes: &[&Runtime]) -> Self {
        let stores = runtimes.iter().map(|runtime| Store { path: runtime.files.clone(), is_writable: false }).collect();
        let path = runtimes.iter().map(|runtime| runtime.bin().to_owned()).collect();
        Self { name, access, job: Job { stores, ..Job::default() }, path, lock: None, links: Vec::new() }
    }

    pub fn words<S: Into<String>>(mut self, words: impl IntoIterator<Item = S>) -> Self {
        self.job.words.extend(words.into_iter().map(Into::into));
        self
    }

    pub fn script(self, script: &str) -> Self {
        self.words(["sh", "-c", script])
    }

    pub fn variable(mut self, name: &str, value: impl Into<String>) -> Self {
        self.job.variables.insert(name.to_owned(), value.into());
        self
    }

    pub fn reading(mut self, path: PathBuf) -> Self {
        self.job.readable.push(path);
        self
    }

    pub fn writing(mut self, path: PathBuf) -> Self {
        self.job.writable.push(path);
        self
    }

    /// A folder that resolving fills, and that tests can only read.
    pub fn store(self, path: PathBuf) -> Self {
        let is_writable = self.access == Access::Resolve;
        self.store_with(path, is_writable)
    }

    pub fn store_with(mut self, path: PathBuf, is_writable: bool) -> Self {
        self.job.stores.push(Store { path, is_writable });
        self
    }
}

/// A step that has run.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Ran {
    pub command: String,
    pub access: Access,
    /// `None` if it succeeded.
    pub fault: Option<Ending>,
    /// With secrets masked, and with paths from the project's folder.
    #[serde(skip)]
    pub output: String,
    /// From the results folder.
    pub log: String,
}

impl Ran {
    pub fn succeeded(&self) -> bool {
        self.fault.is_none()
    }

    pub fn was_killed(&self) -> bool {
        !matches!(self.fault, None | Some(Ending::Exited(_)))
    }
}

pub struct Runner {
    pub workspace: Workspace,
    pub settings: Settings,
    pub sandbox: Box<dyn Sandbox>,
    pub trace: Trace,
    pub secrets: Secrets,
    /// The results folder.
    pub out: PathBuf,
    pub(super) registries: Registries,
    granted: BTreeMap<String, String>,
    deadline: Mutex<Option<Instant>>,
    steps: AtomicUsize,
}

impl Runner {
    pub fn new(
        workspace: Workspace,
        settings: Settings,
        sandbox: Box<dyn Sandbox>,
        trace: Trace,
        out: PathBuf,
    ) -> Result<Self> {
        let mut secrets = Secrets::of_environment();
        secrets.add_urls_in(&workspace.source.remote().unwrap_or_default());
        settings.trace_headers.values().for_each(|value| secrets.add(value));
        let granted = settings.granted_variables()?;
        for (name, value) in &granted {
            secrets.add_setting(name, value);
            // Databases have schemes of their own.
            secrets.add_urls_in(&value.split_once("://").map_or(String::new(), |(_, rest)| format!("http://{rest}")));
        }
        let registries = Registries::of_user(&settings, &mut secrets)?;
        let (deadline, steps) = Default::default();
        Ok(Self { workspace, settings, sandbox, trace, secrets, out, registries, granted, deadline, steps })
    }

    /// No step runs past this.
    pub fn set_deadline(&self, deadline: Option<Instant>) {
        *self.deadline.lock().expect("no panic holds the lock") = deadline;
    }

    pub fn without_deadline<T>(&self, work: impl FnOnce() -> T) -> T {
        let deadline = self.deadline.lock().expect("no panic holds the lock").take();
        let result = work();
        self.set_deadline(deadline);
        result
    }

    fn time_left(&self) -> Option<std::time::Duration> {
        let deadline = *self.deadline.lock().expect("no panic holds the lock");
        deadline.map(|deadline| deadline.saturating_duration_since(Instant::now()))
    }

    pub fn is_past_deadline(&self) -> bool {
        self.time_left().is_some_and(|left| left.is_zero())
    }

    /// The home of every step. It is laid anew for each, so that no credential outlives a step.
    pub fn home(&self) -> PathBuf {
        self.workspace.scratch("home")
    }

    pub fn downloads(&self, name: &str) -> PathBuf {
        self.settings.cache.join("downloads").join(name)
    }

    pub fn run(&self, Step { name, access, mut job, path, lock, links }: Step) -> Result<Ran> {
        let home = self.home();
        files::empty_folder(&home)?;
        self.registries.lay_out(&home, access, &mut job)?;
        for (name, folder) in links {
            let link = home.join(name);
            files::create_folder(link.parent().unwrap_or(&home))?;
            files::link(&folder, &link).with_context(|| format!("cannot create {}", link.display()))?;
        }
        let path = std::env::join_paths(path.into_iter().chain(SYSTEM_PATH.map(PathBuf::from)))?;
        for (name, value) in [("PATH", &*path.to_string_lossy()), ("HOME", &text_of(&home)), ("LANG", "C.UTF-8")] {
            job.variables.insert(name.to_owned(), value.to_owned());
        }
        if access == Access::Test {
            job.variables.extend(self.granted.clone());
        }
        job.network = access == Access::Resolve || self.settings.network;
        job.writable.push(home);
        if job.folder.as_os_str().is_empty() {
            job.folder = self.workspace.copied_project();
            job.writable.push(self.workspace.copy());
            job.readable.push(self.workspace.git_folder());
        }
        let stores = job.stores.iter().map(|store| &store.path).filter(|path| !path.exists());
        stores.chain(&job.writable).try_for_each(|path| files::create_folder(path))?;

        let span = self.trace.begin(Kind::Command, name);
        let _held = lock.as_ref().map(Lock::take).transpose()?;
        let mut limits = self.settings.limits();
        limits.time = limits.time.min(self.time_left().unwrap_or(limits.time));
        let finished = self.sandbox.run(&job, limits)?;
        let command = self.cleaned(&process::shell_line(&job.words));
        let output = self.cleaned(&finished.output);
        let log = format!("logs/{:02}-{name}.log", self.steps.fetch_add(1, Ordering::Relaxed) + 1);
        files::write(&self.out.join(&log), format!("$ {command}\n{output}\n# {}\n", finished.ending))?;
        span.end(
            json!({ "command": command, "network": job.network, "ending": finished.ending.to_string(), "log": log }),
        );
        Ok(Ran { command, access, fault: (!finished.succeeded()).then_some(finished.ending), output, log })
    }

    /// Text of a build as it may be stored and shown.
    pub fn cleaned(&self, text: &str) -> String {
        self.secrets.mask(&text.replace(&format!("{}/", self.workspace.copied_project().display()), ""))
    }

    /// The files that the last steps made in the copy, from the project's folder. A committed report is not among them.
    pub fn products(&self) -> Vec<String> {
        let (copied, clone) = (self.workspace.copied_project(), self.workspace.project());
        // A build could have put a link in the place of the project's folder.
        if copied.canonicalize().ok().as_ref() != Some(&copied) {
            return Vec::new();
        }
        files::list(&copied).into_iter().filter(|path| !clone.join(path).exists()).collect()
    }

    pub fn read_product(&self, path: &str) -> Option<String> {
        files::read_untrusted(&self.workspace.copied_project().join(path))
    }

    /// The user's own build and test commands as one script, with `default_test` if they gave only the first.
    pub fn own_script(&self, default_test: &str) -> Option<String> {
        let Settings { build, test, .. } = &self.settings;
        match (build, test) {
            (None, _) => test.clone(),
            (Some(build), test) => Some(format!("(\n{build}\n) || exit\n{}", test.as_deref().unwrap_or(default_test))),
        }
    }
}
