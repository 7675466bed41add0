//! What Maven and Gradle builds have in common.

mod agents;
mod classes;
mod gradle;
mod jacoco;
pub mod lint;
mod maven;
mod watchdog;

use std::path::PathBuf;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering};

use anyhow::Result;
use portwright_engine::build::Repositories;

use super::{Access, Build, Finding, MOST_RERUNS, Ran, Runner, Selection, Step, Toolchain, Trial, Verdict, junit};
use crate::Side;
use crate::files::{self, text_of};
use crate::host::process;
use crate::registry::TroubleKind;
use crate::runtime::{Need, Runtime};
use crate::text::regex;
use classes::Sources;
use watchdog::Stuck;

const GRADLE_FILES: [&str; 4] = ["settings.gradle", "settings.gradle.kts", "build.gradle", "build.gradle.kts"];
/// JDK 8 passes over a longer `JAVA_TOOL_OPTIONS` without a word.
const LONGEST_OPTIONS: usize = 1023;

pub(super) trait Tool: Send + Sync {
    fn name(&self) -> &'static str;

    /// `None` if the project's wrapper brings the tool.
    fn installed(&self, side: Side) -> Option<&Runtime>;

    /// Adds the tool's caches and variables.
    fn prepare(&self, runner: &Runner, step: Step, java_options: &mut Vec<String>) -> Result<Step>;

    /// The folder of its downloads.
    fn home(&self, runner: &Runner) -> PathBuf;

    /// Where the rules find its downloads.
    fn repositories(&self, runner: &Runner) -> Repositories;

    /// The program with the options that every run has.
    fn command(&self, runner: &Runner, access: Access, side: Side) -> Vec<String>;

    fn test_arguments(&self) -> &'static [&'static str];

    /// What is added to [`Self::test_arguments`] to build only this part. Its tests are named as Java names them.
    fn arguments_for(&self, runner: &Runner, selection: &Selection, sources: &Sources) -> Vec<String>;

    fn reports(&self) -> &'static [&'static str];

    /// Whether a run failed because it did not get a download.
    fn cannot_download(&self, output: &str) -> bool;

    /// The arguments that fetch all that the build needs, and run no test.
    fn resolve_arguments(&self, runner: &Runner) -> Vec<&'static str>;

    /// Makes the tests' JVMs load JaCoCo's agent with these options, unless the build has one of its own.
    fn attach(&self, runner: &Runner, step: Step, options: &str, java_options: &mut Vec<String>) -> Step;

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
    jdks: [Need; 2],
    provide: &dyn Fn(Need) -> Result<Runtime>,
) -> Result<Option<Box<dyn Tool>>> {
    let has = |name: &str| tracked.iter().any(|path| path == name);
    let installed =
        |need, has_wrapper: bool| (!has_wrapper || runner.settings.no_wrapper).then(|| provide(need)).transpose();
    Ok(if !has("pom.xml") && GRADLE_FILES.into_iter().any(has) {
        let has_wrapper = has("gradlew") && has("gradle/wrapper/gradle-wrapper.jar");
        let [old, new] = jdks.map(|jdk| installed(gradle::need(runner, jdk), has_wrapper));
        Some(Box::new(gradle::Gradle { old: old?, new: new? }))
    } else if has("pom.xml") || runner.settings.test.is_some() {
        Some(Box::new(maven::Maven { installed: installed(Need::Maven, maven::has_whole_wrapper(runner, has))? }))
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

/// The name under which the store keeps what the base's build downloads, or a branch's on `new_runtime`.
fn layout_name(runner: &Runner, new_runtime: Option<&Runtime>) -> String {
    let runtime = new_runtime.map(|runtime| format!(" {}", runtime.need)).unwrap_or_default();
    format!("{} {}{runtime}", runner.workspace.base, runner.workspace.folder)
}

/// The class and the method, if one test is chosen that every version of the tools can run alone.
fn lone_method(selection: &Selection) -> Option<(&str, &str)> {
    let (class, method) = selection.tests.first().filter(|_| selection.tests.len() == 1)?;
    regex(r"^\w+$").is_match(method).then_some((class, method))
}

fn outer_class(class: &str) -> &str {
    class.split('$').next().unwrap_or(class)
}

/// Whether a step must do without any download.
fn is_offline(runner: &Runner, access: Access) -> bool {
    access != Access::Resolve && !runner.has_proxy() && !runner.settings.network
}

pub(super) struct Jvm {
    tool: Box<dyn Tool>,
    old: Runtime,
    new: Runtime,
    has_built_branch: AtomicBool,
    /// The tests that got stuck at baseline, which are not waited for again.
    stuck: OnceLock<Stuck>,
}

/// What the JVMs that run tests are given.
struct Agents<'a> {
    /// The options of JaCoCo's agent. `None` if nothing is measured.
    jacoco: Option<String>,
    stuck: &'a Stuck,
}

impl Jvm {
    pub fn new(runner: &Runner, tool: Box<dyn Tool>, old: Runtime, new: Runtime) -> Result<Self> {
        // The rules read the base's jars and parent poms, also when its baseline is cached and no build fetches them.
        files::create_folder(&tool.home(runner))?;
        runner.registries.store().restore_layout(&layout_name(runner, None), &tool.home(runner))?;
        Ok(Self { has_built_branch: AtomicBool::new(false), stuck: OnceLock::new(), tool, old, new })
    }

    fn step(
        &self,
        runner: &Runner,
        name: &'static str,
        access: Access,
        side: Side,
        agents: Option<Agents>,
    ) -> Result<Step> {
        let runtimes = self.runtimes(side);
        // A JVM takes its home from the user database and not from HOME.
        let mut options = vec![format!("-Duser.home={}", runner.home().display())];
        options.extend(runner.registries.java_options(&runner.home()));
        let step = Step::new(name, access, &runtimes).variable("JAVA_HOME", text_of(runtimes[0].home()));
        let mut step = self.tool.prepare(runner, step, &mut options)?;
        if let Some(agents) = &agents {
            step = watchdog::attach(runner, side, agents.stuck, step, &mut options)?;
        }
        if let Some(for_jacoco) = agents.and_then(|agents| agents.jacoco) {
            step = self.tool.attach(runner, step.writing(jacoco::data(runner)), &for_jacoco, &mut options);
        }
        let quoted =
            |option: &String| if option.contains([' ', '\'']) { format!("\"{option}\"") } else { option.clone() };
        let options = options.iter().map(quoted).collect::<Vec<_>>().join(" ");
        anyhow::ensure!(
            options.len() <= LONGEST_OPTIONS,
            "the JVM's options are longer than the {LONGEST_OPTIONS} bytes that JDK 8 reads; shorten the path of --cache"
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
        Ok(self.step(runner, name, access, side, None)?.words(self.tool.command(runner, access, side)).words(arguments))
    }

    /// Runs `step` on a fresh copy. If it needs more than the registries give it, the tool first runs with the
    /// arguments `resolving`, under which no test runs. A failure to download is given as that of resolving.
    fn run_resolving(&self, runner: &Runner, side: Side, step: Step, resolving: &[&str]) -> Result<Ran> {
        let on_fresh_copy = |step: Step| {
            runner.workspace.refresh_copy()?;
            files::empty_folder(&jacoco::data(runner))?;
            runner.run(step)
        };
        if !is_offline(runner, step.access) {
            let ran = self.with_cause(on_fresh_copy(step.clone())?);
            if ran.access != Access::Resolve || !ran.had(TroubleKind::Deferred) {
                return Ok(ran);
            }
        }
        let resolve = self.tool_step(runner, "resolve", Access::Resolve, side, resolving.iter().copied())?;
        let resolved = self.with_cause(on_fresh_copy(resolve)?);
        if resolved.access == Access::Resolve && !resolved.succeeded() || resolved.was_killed() {
            return Ok(resolved);
        }
        Ok(self.with_cause(on_fresh_copy(step)?))
    }

    /// Marks a run as one of resolving if it failed for want of a download, and else as one of the tests.
    fn with_cause(&self, ran: Ran) -> Ran {
        // Plugins that download have words of their own, but they name the host.
        let errors =
            || ran.output.lines().filter(|line| line.starts_with("[ERROR] Failed to") || line.starts_with("> "));
        let names_host = ran.troubles.iter().any(|trouble| errors().any(|line| line.contains(&trouble.host)));
        let lacks = !ran.succeeded() && !ran.was_killed() && (names_host || self.tool.cannot_download(&ran.output));
        Ran { access: if lacks { Access::Resolve } else { Access::Test }, ..ran }
    }

    fn run_tests(&self, runner: &Runner, side: Side, agents: Agents, more: &[String]) -> Result<Ran> {
        let words = [
            self.tool.command(runner, Access::Build, side),
            self.tool.test_arguments().iter().map(|&word| word.into()).collect(),
            more.to_vec(),
        ]
        .concat();
        let step = self.step(runner, "test", Access::Build, side, Some(agents))?;
        let step = match runner.own_script(&process::shell_line(&words)) {
            Some(script) => step.script(&script),
            None => step.words(words),
        };
        let Some(setup) = &runner.settings.setup else {
            return self.run_resolving(runner, side, step, &self.tool.resolve_arguments(runner));
        };
        runner.workspace.refresh_copy()?;
        files::empty_folder(&jacoco::data(runner))?;
        let prepared = runner.run(self.step(runner, "setup", Access::Resolve, side, None)?.script(setup))?;
        if prepared.succeeded() { Ok(self.with_cause(runner.run(step)?)) } else { Ok(prepared) }
    }

    /// A branch's are noted without the base's.
    fn note_downloads(&self, runner: &Runner, side: Side) -> Result<()> {
        let (home, store) = (self.tool.home(runner), runner.registries.store());
        let of_base = if side == Side::New { store.layout(&layout_name(runner, None)) } else { Default::default() };
        // A wrapper's distribution is no dependency, and half of one would pass for the whole.
        let is_dependency = |path: &String| {
            [".jar", ".pom"].iter().any(|end| path.ends_with(end))
                && ["repository/", "caches/modules-2/"].iter().any(|start| path.starts_with(start))
        };
        let paths = files::list(&home).into_iter().filter(|path| is_dependency(path) && !of_base.contains_key(path));
        store.note_layout(&layout_name(runner, (side == Side::New).then_some(&self.new)), &home, paths.collect())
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
        [if side == Side::Old { &self.old } else { &self.new }].into_iter().chain(self.tool.installed(side)).collect()
    }

    fn build(&self, runner: &Runner, side: Side) -> Result<Build> {
        if let Some(failed) = jacoco::fetch(self, runner)? {
            return Ok(Build::stopped_by(failed));
        }
        // Copying is far quicker than the tool's own requests, one for each file and one for its checksum.
        if side == Side::New && !self.has_built_branch.swap(true, Ordering::Relaxed) {
            runner.registries.store().restore_layout(&layout_name(runner, Some(&self.new)), &self.tool.home(runner))?;
        }
        let sources = Sources::of(&runner.workspace)?;
        if let Some(failed) = agents::lay(self, runner)? {
            return Ok(Build::stopped_by(failed));
        }
        let mut stuck = self.stuck.get().cloned().unwrap_or_default();
        let mut runs = 0;
        let ran = loop {
            let jacoco = Some(jacoco::agent_options(runner, &sources));
            let ran = self.run_tests(runner, side, Agents { jacoco, stuck: &stuck }, &[])?;
            runs += 1;
            if !watchdog::take_notes(runner, side, &mut stuck) || runs == MOST_RERUNS {
                break ran;
            }
        };
        if ran.access == Access::Resolve {
            return Ok(Build::stopped_by(ran));
        }
        self.note_downloads(runner, side)?;
        let products = runner.products();
        let mut tests = junit::collect(runner, &products, self.tool.reports())?;
        watchdog::mark(&mut tests, &stuck);
        // A command of the user's fails when a test does.
        let explained = runner.settings.test.is_some()
            && !ran.was_killed()
            && tests.iter().any(|test| test.verdict == Verdict::Failed);
        let completed = ran.succeeded() || explained;
        let outputs = sources.outputs(&products);
        let modules = classes::releases(&runner.workspace.copied_project(), &outputs);
        let coverage = if completed { jacoco::report(self, runner, &products, &outputs, &sources)? } else { None };
        let assertions =
            coverage.as_ref().map(|coverage| jacoco::watched(runner, coverage)).transpose()?.unwrap_or_default();
        let mut trials = sources.trials(&outputs);
        trials.extend(runner.settings.test.iter().map(|command| Trial::of_command(command, &ran)));
        Ok(Build { ran, completed, tests, coverage, modules, trials, assertions, stuck, ..Build::default() })
    }

    fn build_part(&self, runner: &Runner, selection: &Selection) -> Result<Option<Build>> {
        // Reports may have display names in place of classes, and the user's own command takes no option of ours.
        let is_class = regex(r"^[\w.$]+$");
        if runner.settings.test.is_some() || !selection.classes().iter().all(|class| is_class.is_match(class)) {
            return Ok(None);
        }
        if let Some(failed) = agents::lay(self, runner)? {
            return Ok(Some(Build::stopped_by(failed)));
        }
        let (sources, mut stuck) = (Sources::of(&runner.workspace)?, self.stuck.get().cloned().unwrap_or_default());
        let arguments = self.tool.arguments_for(runner, selection, &sources);
        let ran = self.run_tests(runner, Side::New, Agents { jacoco: None, stuck: &stuck }, &arguments)?;
        watchdog::take_notes(runner, Side::New, &mut stuck);
        let products = runner.products();
        let mut tests = junit::collect(runner, &products, self.tool.reports())?;
        watchdog::mark(&mut tests, &stuck);
        let modules = classes::releases(&runner.workspace.copied_project(), &sources.outputs(&products));
        Ok(Some(Build { completed: ran.succeeded(), ran, tests, modules, stuck, ..Build::default() }))
    }

    fn heed(&self, baseline: &Build) {
        self.stuck.get_or_init(|| baseline.stuck.clone());
    }

    fn online_tool(&self, runner: &Runner, name: &'static str) -> Result<Option<Step>> {
        self.tool_step(runner, name, Access::Resolve, Side::Old, Vec::<String>::new()).map(Some)
    }

    fn repositories(&self, runner: &Runner) -> Option<Repositories> {
        Some(self.tool.repositories(runner))
    }

    fn lint(&self, runner: &Runner, side: Side) -> Result<Vec<Finding>> {
        let mut findings = Vec::new();
        for goal in self.tool.linters(runner)? {
            let step = self.tool_step(runner, "lint", Access::Build, side, [goal])?;
            let ran = self.run_resolving(runner, side, step, &[goal])?;
            let found = lint::findings(&ran.output);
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
