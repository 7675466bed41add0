//! What Maven and Gradle builds have in common.

mod classes;
mod gradle;
mod jacoco;
mod maven;

use std::sync::atomic::{AtomicBool, Ordering};

use anyhow::Result;
use portwright_engine::Project;
use portwright_engine::build::Repositories;

use super::{Access, Build, Finding, Ran, Runner, Step, Toolchain, Verdict, junit};
use crate::files::{self, text_of};
use crate::runtime::{Need, Runtime};
use crate::{Side, process};
use classes::Sources;

const GRADLE_FILES: [&str; 4] = ["settings.gradle", "settings.gradle.kts", "build.gradle", "build.gradle.kts"];
/// Each round may bring what tells of the next missing artifact.
const RESOLVE_ROUNDS: usize = 10;
/// JDK 8 passes over a longer `JAVA_TOOL_OPTIONS` without a word.
const LONGEST_OPTIONS: usize = 1023;

/// A run with the network.
#[derive(PartialEq)]
pub(super) struct Way {
    arguments: Vec<String>,
    /// Whether it resolves the whole build. One that fetches one thing fails with less to tell.
    is_whole: bool,
}

impl Way {
    fn whole<'w>(arguments: impl IntoIterator<Item = &'w str>) -> Self {
        Self { arguments: arguments.into_iter().map(str::to_owned).collect(), is_whole: true }
    }

    fn part<'w>(arguments: impl IntoIterator<Item = &'w str>) -> Self {
        Self { is_whole: false, ..Self::whole(arguments) }
    }
}

pub(super) trait Tool: Send + Sync {
    fn name(&self) -> &'static str;

    /// `None` if the project's wrapper brings the tool.
    fn installed(&self) -> Option<&Runtime>;

    /// Adds the tool's caches and variables.
    fn prepare(&self, runner: &Runner, step: Step, java_options: &mut Vec<String>) -> Result<Step>;

    /// Where its downloads are.
    fn repositories(&self, runner: &Runner) -> Repositories;

    /// The program with the options that every run has.
    fn command(&self, runner: &Runner, access: Access) -> Vec<String>;

    fn test_arguments(&self) -> &'static [&'static str];

    fn reports(&self) -> &'static [&'static str];

    /// Whether to resolve before trying offline. Asking counts as doing it.
    fn resolves_first(&self, _runner: &Runner) -> Result<bool> {
        Ok(false)
    }

    /// Whether an offline run failed for want of a download.
    fn lacks_downloads(&self, offline: &Ran) -> bool;

    /// Whether a run with the network failed because a registry lacks something, or cannot be reached.
    fn cannot_download(&self, _online: &Ran) -> bool {
        false
    }

    /// What may fetch what `offline` lacked, the cheapest first.
    fn ways_to_resolve(&self, side: Side, offline: &str) -> Vec<Way>;

    /// Makes the tests' JVMs load `agent`, an option of the JVM.
    fn attach(&self, step: Step, agent: String, java_options: &mut Vec<String>) -> Step;

    /// Whether the build files suggest that the build has a JaCoCo agent of its own.
    fn expects_own_agent(&self) -> bool {
        false
    }

    /// Whether the build ran a JaCoCo agent that clashes with ours.
    fn ran_own_agent(&self, _ran: &Ran) -> bool {
        false
    }

    /// The name and text of a build file, and the arguments with which it copies JaCoCo's jars into its folder.
    fn jacoco_build(&self) -> (&'static str, String, &'static str);

    /// The arguments of each linter that the project has and that its build may not run.
    fn linters(&self, _runner: &Runner) -> Result<Vec<&'static str>> {
        Ok(Vec::new())
    }
}

pub(super) fn is_build_file(name: &str) -> bool {
    name == "pom.xml" || GRADLE_FILES.contains(&name)
}

pub(super) fn tool(
    runner: &Runner,
    tracked: &[String],
    provide: &dyn Fn(Need) -> Result<Runtime>,
) -> Result<Option<Box<dyn Tool>>> {
    let has = |name: &str| tracked.iter().any(|path| path == name);
    let installed =
        |need, has_wrapper: bool| (!has_wrapper || runner.settings.no_wrapper).then(|| provide(need)).transpose();
    Ok(if !has("pom.xml") && GRADLE_FILES.into_iter().any(has) {
        let has_wrapper = has("gradlew") && has("gradle/wrapper/gradle-wrapper.jar");
        Some(Box::new(gradle::Gradle(installed(Need::Gradle, has_wrapper)?)))
    } else if has("pom.xml") || runner.settings.test.is_some() {
        Some(Box::new(maven::Maven::new(runner, installed(Need::Maven, maven::has_whole_wrapper(runner, has))?)?))
    } else {
        None
    })
}

/// The text of the tracked files that `is_wanted` picks by their names.
fn build_files(runner: &Runner, is_wanted: impl Fn(&str) -> bool) -> Result<String> {
    let tracked = runner.workspace.tracked()?;
    Ok(tracked
        .iter()
        .filter(|path| is_wanted(files::file_name(path)))
        .filter_map(|path| runner.workspace.read(path))
        .collect())
}

pub(super) struct Jvm {
    tool: Box<dyn Tool>,
    old: Runtime,
    new: Runtime,
    /// Two JaCoCo agents in one JVM break it, so we then read the data of the build's own.
    has_own_agent: AtomicBool,
}

impl Jvm {
    pub fn new(tool: Box<dyn Tool>, old: Runtime, new: Runtime) -> Self {
        Self { has_own_agent: AtomicBool::new(tool.expects_own_agent()), tool, old, new }
    }

    fn step(
        &self,
        runner: &Runner,
        name: &'static str,
        access: Access,
        side: Side,
        agent: Option<String>,
    ) -> Result<Step> {
        let runtimes = self.runtimes(side);
        // A JVM takes its home from the user database and not from HOME.
        let mut options = vec![format!("-Duser.home={}", runner.home().display())];
        if access == Access::Resolve {
            options.extend(runner.registries.java_options(&runner.home()));
        }
        let step = Step::new(name, access, &runtimes).variable("JAVA_HOME", text_of(runtimes[0].home()));
        let mut step = self.tool.prepare(runner, step, &mut options)?;
        if let Some(agent) = agent {
            step =
                self.tool.attach(step.reading(jacoco::jars(runner)).writing(jacoco::data(runner)), agent, &mut options);
        }
        let quoted =
            |option: &String| if option.contains([' ', '\'']) { format!("\"{option}\"") } else { option.clone() };
        let options = options.iter().map(quoted).collect::<Vec<_>>().join(" ");
        anyhow::ensure!(
            options.len() <= LONGEST_OPTIONS,
            "the JVM's options are longer than the {LONGEST_OPTIONS} bytes that JDK 8 reads; shorten the path of --cache, or NO_PROXY"
        );
        Ok(step.variable("JAVA_TOOL_OPTIONS", options))
    }

    fn tool_step<S: Into<String>>(
        &self,
        runner: &Runner,
        name: &'static str,
        access: Access,
        side: Side,
        arguments: impl IntoIterator<Item = S>,
    ) -> Result<Step> {
        Ok(self.step(runner, name, access, side, None)?.words(self.tool.command(runner, access)).words(arguments))
    }

    /// Runs `offline` on a fresh copy, and resolves and tries again for as long as it lacks downloads.
    fn run_resolving(
        &self,
        runner: &Runner,
        side: Side,
        offline: &Step,
        ways: impl Fn(&str) -> Vec<Way>,
    ) -> Result<Ran> {
        let mut lacking = self.tool.resolves_first(runner)?.then(Ran::default);
        let (mut tried, mut failed) = (Vec::new(), None);
        loop {
            if let Some(ran) = lacking {
                let untried = ways(&ran.output).into_iter().find(|way| !tried.contains(way));
                // What the registry said explains more than what the offline run missed.
                let Some(way) = untried.filter(|_| tried.len() < RESOLVE_ROUNDS) else {
                    return Ok(failed.unwrap_or(ran));
                };
                runner.workspace.refresh_copy()?;
                let online = runner.run(self.tool_step(runner, "resolve", Access::Resolve, side, &way.arguments)?)?;
                if online.was_killed() || (way.is_whole && self.tool.cannot_download(&online)) {
                    return Ok(online);
                }
                if online.succeeded() || way.is_whole {
                    failed = Some(online).filter(|online| !online.succeeded());
                }
                tried.push(way);
            }
            runner.workspace.refresh_copy()?;
            files::empty_folder(&jacoco::data(runner))?;
            let ran = runner.run(offline.clone())?;
            // Plugins that download have words of their own, so no baseline is given up before one try online.
            let is_untried = side == Side::Old && tried.is_empty() && !ran.succeeded() && !ran.was_killed();
            if !is_untried && !self.tool.lacks_downloads(&ran) {
                return Ok(ran);
            }
            lacking = Some(ran);
        }
    }

    fn run_tests(&self, runner: &Runner, side: Side, agent: Option<String>) -> Result<Ran> {
        let words = [
            self.tool.command(runner, Access::Test),
            self.tool.test_arguments().iter().map(|&word| word.into()).collect(),
        ]
        .concat();
        let step = self.step(runner, "test", Access::Test, side, agent)?;
        let step = match runner.own_script(&process::shell_line(&words)) {
            Some(script) => step.script(&script),
            None => step.words(words),
        };
        let Some(setup) = &runner.settings.setup else {
            return self.run_resolving(runner, side, &step, |offline| self.tool.ways_to_resolve(side, offline));
        };
        runner.workspace.refresh_copy()?;
        files::empty_folder(&jacoco::data(runner))?;
        let prepared = runner.run(self.step(runner, "setup", Access::Resolve, side, None)?.script(setup))?;
        if prepared.succeeded() { runner.run(step) } else { Ok(prepared) }
    }
}

impl Toolchain for Jvm {
    fn name(&self) -> &'static str {
        self.tool.name()
    }

    fn is_of_another_tool(&self, path: &str) -> bool {
        self.tool.name() == "maven" && GRADLE_FILES.contains(&files::file_name(path))
    }

    fn runtimes(&self, side: Side) -> Vec<&Runtime> {
        [if side == Side::Old { &self.old } else { &self.new }].into_iter().chain(self.tool.installed()).collect()
    }

    fn build(&self, runner: &Runner, side: Side) -> Result<Build> {
        if let Some(failed) = jacoco::fetch(self, runner)? {
            return Ok(Build::stopped_by(failed));
        }
        let sources = Sources::of(&runner.workspace)?;
        let run = |has_own: bool| self.run_tests(runner, side, (!has_own).then(|| jacoco::agent(runner, &sources)));
        let expected = self.has_own_agent.load(Ordering::Relaxed);
        let mut ran = run(expected)?;
        // An outside parent can add the agent, and a profile can leave it off.
        if self.tool.ran_own_agent(&ran) != expected && (ran.succeeded() || !expected) {
            self.has_own_agent.store(!expected, Ordering::Relaxed);
            ran = run(!expected)?;
        }
        if ran.access == Access::Resolve {
            return Ok(Build::stopped_by(ran));
        }
        let products = runner.products();
        let tests = junit::collect(runner, &products, self.tool.reports())?;
        // A command of the user's fails when a test does.
        let explained = runner.settings.test.is_some()
            && !ran.was_killed()
            && tests.iter().any(|test| test.verdict == Verdict::Failed);
        let completed = ran.succeeded() || explained;
        let outputs = sources.outputs(&products);
        let modules = classes::releases(&runner.workspace.copied_project(), &outputs);
        let coverage = if completed { jacoco::report(self, runner, &products, &outputs, &sources)? } else { None };
        Ok(Build { ran, completed, tests, coverage, modules })
    }

    fn online_tool(&self, runner: &Runner, name: &'static str) -> Result<Option<Step>> {
        self.tool_step(runner, name, Access::Resolve, Side::Old, Vec::<String>::new()).map(Some)
    }

    fn supply(&self, runner: &Runner, project: &Project) {
        project.supply(self.tool.repositories(runner));
    }

    fn lint(&self, runner: &Runner, side: Side) -> Result<Vec<Finding>> {
        let mut findings = Vec::new();
        for goal in self.tool.linters(runner)? {
            let step = self.tool_step(runner, "lint", Access::Test, side, [goal])?;
            let ran = self.run_resolving(runner, side, &step, |_| vec![Way::whole([goal])])?;
            let found = crate::diagnosis::lint_findings(&ran.output);
            if found.is_empty() && !ran.succeeded() {
                findings.push(Finding {
                    path: "pom.xml".into(),
                    line: 1,
                    code: goal.into(),
                    message: format!("{goal} fails; see {}", ran.log),
                });
            }
            findings.extend(found);
        }
        Ok(findings)
    }
}
