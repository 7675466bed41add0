//! Runs one step of a toolchain in the sandbox, with no more than that step needs, and keeps its log.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::{Arc, Mutex};
use std::time::Instant;

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};
use serde_json::json;

use super::activity::Activity;
use crate::files::{self, text_of};
use crate::host::process::{Ending, Finished, Output};
use crate::host::sandbox::{Job, Sandbox, Store, relay};
use crate::host::{process, sandbox};
use crate::registry::{self, Address, Door, Reach, Registries, Route, Trouble, TroubleKind, store};
use crate::runtime::{self, Need, Runtime};
use crate::secrets::Secrets;
use crate::settings::Settings;
use crate::trace::{Kind, Trace};
use crate::workspace::Workspace;

const SYSTEM_PATH: [&str; 3] = ["/usr/local/bin", "/usr/bin", "/bin"];

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Access {
    /// The registries, the forges and the allowed hosts, through our proxy. No test runs.
    Resolve,
    /// The registries, for a build tool that fetches as it goes, and what the user granted.
    Build,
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
    /// Paths from the home, and the folders that they stand for.
    pub links: Vec<(&'static str, PathBuf)>,
}

impl Step {
    pub fn new(name: &'static str, access: Access, runtimes: &[&Runtime]) -> Self {
        let stores = runtimes.iter().map(|runtime| Store { path: runtime.files.clone(), is_writable: false }).collect();
        let path = runtimes.iter().map(|runtime| runtime.bin().to_owned()).collect();
        Self { name, access, job: Job { stores, ..Job::default() }, path, links: Vec::new() }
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

    /// A folder of this run that resolving fills, and that tests can only read.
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
    #[serde(default)]
    pub millis: u64,
    /// What it asked our proxy for and did not get.
    #[serde(skip)]
    pub troubles: Vec<Trouble>,
}

impl Ran {
    pub fn succeeded(&self) -> bool {
        self.fault.is_none()
    }

    pub fn had(&self, kind: TroubleKind) -> bool {
        self.troubles.iter().any(|trouble| trouble.kind == kind)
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
    /// Where the logs and results are written.
    pub out: PathBuf,
    /// The releases of Python's packages that the branch must be installed with.
    pins: Mutex<BTreeMap<String, String>>,
    is_date_lifted: AtomicBool,
    pub(super) registries: Registries,
    granted: BTreeMap<String, String>,
    deadline: Mutex<Option<Instant>>,
    steps: AtomicUsize,
    shortfalls: Mutex<Vec<Trouble>>,
    /// That of the step that is running.
    activity: Arc<Mutex<Option<Activity>>>,
}

impl Runner {
    pub fn new(
        workspace: Workspace,
        settings: Settings,
        sandbox: Box<dyn Sandbox>,
        trace: Trace,
        out: PathBuf,
        is_java: bool,
    ) -> Result<Self> {
        let mut secrets = Secrets::of_environment();
        secrets.add_urls_in(&workspace.source.remote().unwrap_or_default());
        settings.trace_headers.values().for_each(|value| secrets.add(value));
        let granted = settings.granted_variables()?;
        granted.iter().for_each(|(name, value)| secrets.add_granted(name, value));
        let keytool = || {
            let jdk =
                [8, 17, 21].into_iter().find_map(|release| runtime::find(Need::Jdk(release), &settings.for_runtimes()));
            jdk.map(|jdk| jdk.bin().join("keytool")).or_else(|| files::on_path("keytool"))
        };
        let java = registry::JavaOptions { maven_settings: settings.maven_settings.as_deref(), keytool: &keytool };
        let options = registry::Options {
            allowed_hosts: &settings.allow_hosts,
            registries: &settings.registries,
            java: is_java.then_some(java),
            shared: store::Store::at(settings.cache.join("downloads/registry")),
            of_run: store::Store::at(workspace.scratch("fetched")),
        };
        let registries = Registries::of_user(options, &mut secrets)?;
        let (deadline, steps, shortfalls, pins, is_date_lifted, activity) = Default::default();
        Ok(Self {
            workspace,
            settings,
            sandbox,
            trace,
            secrets,
            out,
            pins,
            is_date_lifted,
            registries,
            granted,
            deadline,
            steps,
            shortfalls,
            activity,
        })
    }

    /// Gives a function with which another thread can tell how far the running step has come.
    pub fn describer(&self) -> impl Fn() -> Option<String> + Send + use<> {
        let (activity, secrets) = (self.activity.clone(), self.secrets.clone());
        move || Some(secrets.mask(&activity.lock().ok()?.as_mut()?.describe()))
    }

    /// The downloads that have failed since this was last asked, which may have left a dependency out.
    pub fn take_shortfalls(&self) -> Vec<Trouble> {
        std::mem::take(&mut self.shortfalls.lock().expect("no panic holds the lock"))
    }

    /// Whether commands can fetch through our proxy. If not, they get the network of a remote sandbox to resolve.
    pub fn has_proxy(&self) -> bool {
        self.sandbox.runs_host_programs()
    }

    pub fn pin(&self, releases: BTreeMap<String, String>) {
        *self.pins.lock().expect("no panic holds the lock") = releases;
    }

    pub fn pins(&self) -> BTreeMap<String, String> {
        self.pins.lock().expect("no panic holds the lock").clone()
    }

    /// The moment after which a release counts as not yet published, for this side's installer.
    pub fn newest_allowed(&self, side: crate::Side) -> Option<String> {
        let is_dated = side == crate::Side::Old && !self.is_date_lifted.load(Ordering::Relaxed);
        self.settings.as_of.filter(|_| is_dated).map(|day| format!("{day}T23:59:59Z"))
    }

    /// Lets the old side install today's releases during `work`.
    pub fn without_date<T>(&self, work: impl FnOnce() -> T) -> T {
        self.is_date_lifted.store(true, Ordering::Relaxed);
        let result = work();
        self.is_date_lifted.store(false, Ordering::Relaxed);
        result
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

    pub fn time_left(&self) -> Option<std::time::Duration> {
        let deadline = *self.deadline.lock().expect("no panic holds the lock");
        deadline.map(|deadline| deadline.saturating_duration_since(Instant::now()))
    }

    pub fn is_past_deadline(&self) -> bool {
        self.time_left().is_some_and(|left| left.is_zero())
    }

    /// The home of every step. It is laid anew for each.
    pub fn home(&self) -> PathBuf {
        self.workspace.scratch("home")
    }

    /// A tool's own cache. It lasts for this run only, since the repository's code can write to it.
    pub fn downloads(&self, name: &str) -> PathBuf {
        self.workspace.scratch("downloads").join(name)
    }

    /// Gives the job the network or the proxy, as far as its access allows.
    fn connect(&self, access: Access, job: &mut Job) -> Result<(Route, Option<Door>)> {
        job.network = self.settings.network || (access == Access::Resolve && !self.has_proxy());
        let reach = match access {
            Access::Test => return Ok((Route::Offline, None)),
            _ if !self.has_proxy() => return Ok((if job.network { Route::Direct } else { Route::Offline }, None)),
            _ if job.network => Reach::Anything,
            Access::Resolve => Reach::AllowedHosts,
            Access::Build => Reach::Registries,
        };
        let door = self.registries.open(reach, job.network || self.sandbox.kind() == sandbox::Kind::None)?;
        let port = match &door.address {
            Address::Port(port) => *port,
            Address::Socket { path, .. } => {
                job.proxy = Some(path.clone());
                relay::PORT
            }
        };
        Ok((if access == Access::Resolve { Route::Proxy(port) } else { Route::ProxyForBuildTools(port) }, Some(door)))
    }

    pub fn run(&self, Step { name, access, mut job, path, links }: Step) -> Result<Ran> {
        let home = self.home();
        files::empty_folder(&home)?;
        let (route, door) = self.connect(access, &mut job)?;
        self.registries.lay_out(&home, route, &mut job)?;
        for (name, folder) in links {
            let link = home.join(name);
            files::create_folder(link.parent().unwrap_or(&home))?;
            files::link(&folder, &link).with_context(|| format!("cannot create {}", link.display()))?;
        }
        let path = std::env::join_paths(path.into_iter().chain(SYSTEM_PATH.map(PathBuf::from)))?;
        for (name, value) in [("PATH", &*path.to_string_lossy()), ("HOME", &text_of(&home)), ("LANG", "C.UTF-8")] {
            job.variables.insert(name.to_owned(), value.to_owned());
        }
        for (name, value) in self.granted.iter().filter(|_| access != Access::Resolve) {
            // Ours point the build tools at the proxy.
            let is_added = ["MAVEN_OPTS", "GRADLE_OPTS", "JAVA_TOOL_OPTIONS"].contains(&name.as_str());
            let ours = job.variables.get(name).filter(|_| is_added);
            job.variables.insert(name.clone(), ours.map_or(value.clone(), |ours| format!("{ours} {value}")));
        }
        job.writable.push(home);
        if job.folder.as_os_str().is_empty() {
            job.folder = self.workspace.copied_project();
            job.writable.push(self.workspace.copy());
            job.readable.push(self.workspace.git_folder());
        }
        let stores = job.stores.iter().map(|store| &store.path).filter(|path| !path.exists());
        stores.chain(&job.writable).try_for_each(|path| files::create_folder(path))?;

        let span = self.trace.begin(Kind::Command, name);
        let mut limits = self.settings.limits();
        limits.time = limits.time.min(self.time_left().unwrap_or(limits.time));
        let command = self.cleaned(&process::shell_line(&job.words));
        tracing::debug!("step {name}, with the access {access:?}: {command}");
        job.output = Output::default();
        let show = |activity| *self.activity.lock().expect("no panic holds the lock") = activity;
        show(Some(Activity::new(name, job.output.clone())));
        let (started, finished) = (Instant::now(), self.sandbox.run(&job, limits));
        show(None);
        let (mut finished, millis) = (finished?, started.elapsed().as_millis() as u64);
        if finished.ending == Ending::OutOfTime && limits.time < self.settings.limits().time {
            finished.ending = Ending::OutOfBudget;
        }
        let troubles = door.map(Door::close).unwrap_or_default();
        self.account_for(&troubles, access, &mut finished);
        let output = self.cleaned(&finished.output);
        let log = format!("logs/{:02}-{name}.log", self.steps.fetch_add(1, Ordering::Relaxed) + 1);
        files::write(&self.out.join(&log), format!("$ {command}\n{output}\n# {}\n", finished.ending))?;
        tracing::debug!("step {name} {}; see {log}", finished.ending);
        span.end(
            json!({ "command": command, "network": job.network, "ending": finished.ending.to_string(), "log": log }),
        );
        Ok(Ran {
            command,
            access,
            fault: (!finished.succeeded()).then_some(finished.ending),
            output,
            log,
            millis,
            troubles,
        })
    }

    /// Puts `file` into `folder`, where `making` writes it. All runs share what it made under this `name`, so the step
    /// sees nothing of the repository. Gives the step if it failed.
    pub(super) fn make_once(&self, name: &str, folder: &Path, file: &str, mut making: Step) -> Result<Option<Ran>> {
        let store = self.registries.store();
        store.restore_layout(name, folder)?;
        if folder.join(file).exists() {
            return Ok(None);
        }
        making.job.folder = folder.to_owned();
        let ran = self.run(making.writing(folder.to_owned()))?;
        if !ran.succeeded() {
            return Ok(Some(ran));
        }
        store.add(&std::fs::read(folder.join(file))?)?;
        store.note_layout(name, folder, vec![file.to_owned()]).map(|()| None)
    }

    /// Adds the proxy's side to a step's output, where tools leave it out.
    fn account_for(&self, troubles: &[Trouble], access: Access, finished: &mut Finished) {
        for trouble @ Trouble { kind, message, .. } in troubles {
            finished.output += &format!("\n[registry proxy] {message}");
            // A build tool fails if it lacks something. What it is refused besides, such as Javadoc's links, it can spare.
            if trouble.is_outage() || access == Access::Resolve {
                self.shortfalls.lock().expect("no panic holds the lock").push(trouble.clone());
            }
            // Installers go on without an optional package, and the tests that need it would then take the blame.
            if *kind == TroubleKind::RegistryDown && access == Access::Resolve && finished.succeeded() {
                finished.ending = Ending::Exited(1);
            }
        }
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
