//! Builds and tests a project with its own tools, on either runtime.

mod activity;
mod coverage;
pub mod junit;
pub mod jvm;
mod node;
mod probes;
mod python;
mod runner;
mod selection;
mod source_files;
mod trials;

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::Result;
use portwright_engine::build::Repositories;
use portwright_engine::language::python::types::Span;
use serde::{Deserialize, Serialize};

pub use coverage::{Coverage, Lines};
pub use junit::{TestResult, Verdict};
pub use probes::Watched;
pub use runner::{Access, Ran, Runner, Step};
pub use selection::{Selection, is_inside};
pub use source_files::sources;
pub use trials::{Ability, Trial};

use crate::code::Family;
use crate::plan::Plan;
use crate::runtime::{Need, Runtime};
use crate::{Side, files};

/// How often the tests may start over without one that hung.
const MOST_RERUNS: usize = 4;

/// What one build of the clone's present files showed.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Build {
    /// The last command: the tests, or the one that kept them from running.
    pub ran: Ran,
    /// Whether all but the tests' own verdicts went well.
    pub completed: bool,
    pub tests: Vec<TestResult>,
    pub coverage: Option<Coverage>,
    /// The Java releases of javac's output, by the module's folder.
    pub modules: BTreeMap<String, Vec<u16>>,
    pub trials: Vec<Trial>,
    /// By the paths of the test files that could be watched.
    pub assertions: BTreeMap<String, Watched>,
    /// The tests and modules that had to be stopped, by the toolchain's names for them. Each has its reason.
    pub stuck: BTreeMap<String, String>,
    /// The releases of Python's or npm's packages that were installed.
    pub packages: BTreeMap<String, String>,
}

impl Build {
    fn stopped_by(ran: Ran) -> Self {
        Self { ran, ..Self::default() }
    }

    pub fn count(&self, verdict: Verdict) -> usize {
        self.tests.iter().filter(|test| test.verdict == verdict).count()
    }
}

/// How long one test may run: a tenth of `--timeout`, or more of a short one. A branch gets twice the baseline's time.
fn hang_seconds(runner: &Runner, side: Side) -> u64 {
    let timeout = runner.settings.timeout;
    (timeout / 10).max((timeout / 4).clamp(1, 20)) * if side == Side::Old { 1 } else { 2 }
}

/// The values in a file that our helpers wrote in the sandbox. A line that was cut off is left out.
fn json_lines<T: serde::de::DeserializeOwned>(file: &Path) -> Vec<T> {
    files::read_untrusted(file).unwrap_or_default().lines().filter_map(|line| serde_json::from_str(line).ok()).collect()
}

/// One complaint of a linter.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Finding {
    pub path: String,
    pub line: usize,
    pub code: String,
    pub message: String,
}

pub trait Toolchain: Send + Sync {
    fn name(&self) -> &'static str;

    /// Whether a file is of a second build that the project keeps, and that is not run.
    fn is_of_another_tool(&self, _path: &str) -> bool {
        false
    }

    fn runtimes(&self, side: Side) -> Vec<&Runtime>;

    /// Builds and tests, fetching what is missing through our proxy.
    fn build(&self, runner: &Runner, side: Side) -> Result<Build>;

    /// Builds on the new runtime and runs at least these tests, without measuring. `None` if they cannot be singled out.
    fn build_part(&self, runner: &Runner, selection: &Selection) -> Result<Option<Build>>;

    /// Whether `--as-of` can change what is installed for the baseline.
    fn heeds_dates(&self, _runner: &Runner) -> bool {
        false
    }

    /// Takes note of the tests that got stuck at baseline, so that no later build waits for them.
    fn heed(&self, _baseline: &Build) {}

    fn lint(&self, runner: &Runner, side: Side) -> Result<Vec<Finding>>;

    /// Runs the tests on the old runtime, and gives each type that each of these expressions had.
    fn observe(&self, _runner: &Runner, _spans: &[Span]) -> Result<Vec<(Span, String)>> {
        Ok(Vec::new())
    }

    /// Makes the clone's lock files match it, now that the files `changed` have. Gives those that it wrote.
    fn update_locks(&self, _runner: &Runner, _changed: &[String]) -> Result<Vec<String>> {
        Ok(Vec::new())
    }

    /// A step that runs the build tool on the old runtime, with the allowed hosts, once it is given arguments.
    fn online_tool(&self, _runner: &Runner, _name: &'static str) -> Result<Option<Step>> {
        Ok(None)
    }

    /// Where the rules find the poms and jars that the builds have downloaded.
    fn repositories(&self, _runner: &Runner) -> Option<Repositories> {
        None
    }
}

/// The toolchain of the project, with its runtimes from `provide`.
pub fn detect(plan: &Plan, runner: &Runner, provide: &dyn Fn(Need) -> Result<Runtime>) -> Result<Box<dyn Toolchain>> {
    let tracked = runner.workspace.tracked()?;
    let runtimes = || anyhow::Ok([provide(plan.runtime(Side::Old))?, provide(plan.runtime(Side::New))?]);
    if plan.family == Family::JavaScript {
        return Ok(Box::new(node::Node::new(runner, &runtimes)?));
    }
    if plan.family == Family::Python {
        anyhow::ensure!(
            tracked.iter().any(|path| path.ends_with(".py")),
            "{} has no Python file in git; check --target and --folder",
            runner.workspace.source.shown()
        );
        return Ok(Box::new(python::Python::new(runtimes()?, provide(Need::Uv)?)));
    }
    let tool = jvm::tool(runner, &tracked, [Side::Old, Side::New].map(|side| plan.runtime(side)), provide)?
        .ok_or_else(|| {
            let nested =
                tracked.iter().filter(|path| jvm::is_build_file(files::file_name(path))).min_by_key(|path| path.len());
            let hint = match nested.and_then(|path| path.rsplit_once('/')) {
                Some((folder, _)) => format!("try --folder {folder}"),
                None => "give the project's own commands with --build and --test".to_owned(),
            };
            anyhow::anyhow!("{} has no pom.xml or build.gradle in git; {hint}", runner.workspace.source.shown())
        })?;
    let [old, new] = runtimes()?;
    Ok(Box::new(jvm::Jvm::new(runner, tool, old, new)?))
}
