//! The flags that are laid over the user's settings.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use portwright_agent::host::sandbox;
use portwright_agent::{Settings, Target};
use portwright_engine::ecosystem::Role;

use crate::format::Format;
use crate::settings::SafetyLimit;

#[derive(clap::Args)]
pub struct Machine {
    /// bubblewrap, container, podman, docker, daytona or none [default: the first of bubblewrap and container that works]
    #[arg(long, value_name = "KIND", help_heading = "Machine")]
    sandbox: Option<sandbox::Kind>,

    /// The image of a container or a Daytona sandbox
    #[arg(long, help_heading = "Machine")]
    image: Option<String>,

    /// One more argument for `docker run` or `podman run`
    #[arg(long, value_name = "ARGUMENT", allow_hyphen_values = true, help_heading = "Machine")]
    container_argument: Vec<String>,

    /// A folder that is, or that holds, a JDK, a Python or a build tool
    #[arg(long, value_name = "DIR", help_heading = "Machine")]
    runtimes: Vec<PathBuf>,

    /// Install missing runtimes from conda-forge into the cache
    #[arg(long, help_heading = "Machine")]
    install: bool,

    /// Where to take Maven's mirrors and credentials from [default: ~/.m2/settings.xml]
    #[arg(long, value_name = "FILE", help_heading = "Machine")]
    maven_settings: Option<PathBuf>,

    /// Where runtimes, downloads and baselines are kept [default: ~/.cache/portwright]
    #[arg(long, value_name = "DIR", help_heading = "Machine")]
    cache: Option<PathBuf>,

    /// Your own settings [default: ~/.config/portwright/portwright.toml]
    #[arg(long, value_name = "FILE", help_heading = "Machine")]
    settings: Option<PathBuf>,

    /// text or json [default: text]
    #[arg(long, hide_possible_values = true, help_heading = "Output")]
    format: Option<Format>,
}

/// What is to be upgraded.
#[derive(clap::Args)]
pub struct Goal {
    /// A pack that declares an upgrade: a built-in one such as java17, a folder, or a git URL with #COMMIT. Can be repeated
    #[arg(long = "target", value_name = "TARGET")]
    targets: Vec<Target>,

    /// Upgrade this library, by default to its newest stable release; `all` is every direct dependency
    #[arg(long = "upgrade", value_name = "NAME[@VERSION]")]
    upgrades: Vec<String>,

    /// Upgrade the libraries that this file lists, in rows of a name and a version
    #[arg(long, value_name = "FILE")]
    versions: Option<PathBuf>,

    /// Keep this library back unless it is named: a name or a glob, perhaps with versions, as in 'django <5'
    #[arg(long, value_name = "NAME")]
    hold: Vec<String>,

    /// library or application. A library keeps its lowest runtime [default: from the project's files]
    #[arg(long)]
    role: Option<Role>,

    /// Resolve the baseline's unpinned dependencies as on this day [default: today, else the day of the base]
    #[arg(long, value_name = "YYYY-MM-DD")]
    as_of: Option<jiff::civil::Date>,
}

impl Goal {
    /// `None` if nothing is asked for.
    pub fn target(&self) -> Option<Target> {
        let has_libraries = !self.upgrades.is_empty() || self.versions.is_some();
        self.targets.first().cloned().or(has_libraries.then(Target::dependencies))
    }

    pub fn lay_over(&self, settings: &mut Settings) {
        settings.more_targets = self.targets.iter().skip(1).cloned().collect();
        (settings.upgrades, settings.versions) = (self.upgrades.clone(), self.versions.clone());
        settings.hold.extend_from_slice(&self.hold);
        replace(&mut settings.role, self.role);
        replace(&mut settings.as_of, self.as_of);
    }
}

#[derive(clap::Args)]
pub struct Project {
    /// Also run this pack: a built-in one such as junit5, a folder, or a git URL with #COMMIT
    #[arg(long = "pack", value_name = "NAME", help_heading = "Rules")]
    packs: Vec<String>,

    /// The runtime that the project is on, such as java11, python3.11 or node20
    #[arg(long, value_name = "RUNTIME", help_heading = "Build")]
    from: Option<String>,

    /// Of the packs' rules, run only this one. Repairs still run
    #[arg(long, value_name = "RULE", value_delimiter = ',', help_heading = "Rules")]
    only: Vec<String>,

    /// Do not run this rule or repair
    #[arg(long, value_name = "RULE", value_delimiter = ',', help_heading = "Rules")]
    skip: Vec<String>,

    /// Do not edit the files that match this glob
    #[arg(long, value_name = "GLOB", help_heading = "Rules")]
    exclude: Vec<String>,

    /// Also edit generated and vendored code
    #[arg(long, help_heading = "Rules")]
    edit_generated: bool,

    /// Also run the rules that only modernise
    #[arg(long, help_heading = "Rules")]
    style: bool,

    /// With `safe`, fixes graded `review` become leftovers
    #[arg(long, help_heading = "Rules")]
    safety: Option<SafetyLimit>,

    /// How many threads the rules use [default: one for each core]
    #[arg(long, short, value_name = "N", help_heading = "Rules")]
    jobs: Option<NonZeroUsize>,

    /// The project's folder, from the repository's top
    #[arg(long, value_name = "DIR", help_heading = "Build")]
    folder: Option<String>,

    /// The shell command that installs the dependencies
    #[arg(long, value_name = "COMMAND", help_heading = "Build")]
    setup: Option<String>,

    /// A shell command to run before the tests
    #[arg(long, value_name = "COMMAND", help_heading = "Build")]
    build: Option<String>,

    /// The shell command that runs the tests and writes JUnit XML
    #[arg(long, value_name = "COMMAND", help_heading = "Build")]
    test: Option<String>,

    /// Where the tests write their JUnit XML
    #[arg(long, value_name = "GLOB", help_heading = "Build")]
    reports: Vec<String>,

    /// Use the installed Maven or Gradle and not the project's wrapper
    #[arg(long, help_heading = "Build")]
    no_wrapper: bool,

    /// Give the tests this variable, as NAME or NAME=VALUE
    #[arg(long, value_name = "NAME", help_heading = "Build")]
    env: Vec<String>,

    /// Give the tests the network
    #[arg(long, help_heading = "Build")]
    network: bool,

    /// Let dependencies come from this host too, as HOST, HOST:PORT or *.DOMAIN
    #[arg(long = "allow-host", value_name = "HOST", help_heading = "Build")]
    allow_hosts: Vec<String>,

    /// A registry of yours that only the project's files name, which may be sent your credentials
    #[arg(long = "registry", value_name = "URL", help_heading = "Build")]
    registries: Vec<String>,

    /// Kill a command after this long [default: 1200]
    #[arg(long, value_name = "SECONDS", help_heading = "Limits")]
    timeout: Option<u64>,

    /// Kill a command that takes more memory [default: 8192]
    #[arg(long, value_name = "MIB", help_heading = "Limits")]
    max_memory: Option<u64>,

    /// Kill a command that prints more [default: 64]
    #[arg(long, value_name = "MIB", help_heading = "Limits")]
    max_output: Option<usize>,

    /// Give up this long after the baseline [default: 30]
    #[arg(long, value_name = "N", help_heading = "Limits")]
    max_minutes: Option<f64>,

    /// Where to write result.json, the trace, the diff and the logs [default: a folder in the cache]
    #[arg(long, value_name = "DIR", help_heading = "Output")]
    out: Option<PathBuf>,

    /// Also send the trace to this OTLP endpoint
    #[arg(long, value_name = "URL", help_heading = "Output")]
    trace_endpoint: Option<String>,
}

fn replace<T>(setting: &mut Option<T>, flag: Option<T>) {
    *setting = flag.or(setting.take());
}

impl Machine {
    pub fn settings(self) -> anyhow::Result<(Settings, Format)> {
        anyhow::ensure!(
            self.format != Some(Format::Sarif),
            "only `scan` has the format sarif; this command has text and json"
        );
        let mut settings = Settings::of_user(self.settings.as_deref())?;
        replace(&mut settings.sandbox, self.sandbox);
        replace(&mut settings.image, self.image);
        replace(&mut settings.maven_settings, self.maven_settings);
        settings.container_arguments.extend(self.container_argument);
        settings.runtimes.splice(..0, self.runtimes);
        settings.install |= self.install;
        settings.cache = self.cache.unwrap_or(settings.cache);
        Ok((settings, self.format.unwrap_or(Format::Text)))
    }
}

impl Project {
    pub fn lay_over(self, settings: &mut Settings) {
        settings.packs.extend(self.packs);
        settings.only.extend(self.only);
        settings.skip.extend(self.skip);
        settings.exclude.extend(self.exclude);
        settings.reports.extend(self.reports);
        settings.env.extend(self.env);
        settings.allow_hosts.extend(self.allow_hosts);
        settings.registries.extend(self.registries);
        settings.edit_generated |= self.edit_generated;
        settings.style |= self.style;
        settings.no_wrapper |= self.no_wrapper;
        settings.network |= self.network;
        settings.safe_only = self.safety.map_or(settings.safe_only, |limit| limit == SafetyLimit::Safe);
        settings.jobs = self.jobs.map_or(settings.jobs, usize::from);
        settings.timeout = self.timeout.unwrap_or(settings.timeout);
        settings.max_memory = self.max_memory.unwrap_or(settings.max_memory);
        settings.max_output = self.max_output.unwrap_or(settings.max_output);
        settings.max_minutes = self.max_minutes.unwrap_or(settings.max_minutes);
        replace(&mut settings.from, self.from);
        replace(&mut settings.folder, self.folder);
        replace(&mut settings.setup, self.setup);
        replace(&mut settings.build, self.build);
        replace(&mut settings.test, self.test);
        replace(&mut settings.out, self.out);
        replace(&mut settings.trace_endpoint, self.trace_endpoint);
    }
}
