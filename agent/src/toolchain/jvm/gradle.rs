//! Gradle: `build`, which includes the project's Spotless and Checkstyle tasks.

use std::path::PathBuf;

use anyhow::Result;
use portwright_engine::base::version::is_below;
use portwright_engine::build::Repositories;

use super::{Sources, Tool, is_offline, jacoco, lone_method, outer_class};
use crate::Side;
use crate::files::{self, text_of};
use crate::runtime::{Need, Runtime};
use crate::toolchain::{Access, Runner, Selection, Step};

const INIT_SCRIPT: &str = include_str!("portwright.init.gradle");

/// Each side's is `None` if the wrapper brings it.
pub struct Gradle {
    pub old: Option<Runtime>,
    pub new: Option<Runtime>,
}

/// One that runs on `jdk`, and that is 9 if the project's wrapper is.
pub fn need(runner: &Runner, jdk: Need) -> Need {
    let wrapper = runner.workspace.read("gradle/wrapper/gradle-wrapper.properties");
    let is_on_9 = wrapper.is_some_and(|settings| settings.contains("gradle-9.")) && jdk >= Need::Jdk(17);
    match jdk.gradle() {
        Need::Gradle(least) if is_on_9 && is_below(least, "9") => Need::Gradle("9.0"),
        need => need,
    }
}

fn script(runner: &Runner) -> PathBuf {
    runner.workspace.scratch("gradle/portwright.init.gradle")
}

impl Tool for Gradle {
    fn name(&self) -> &'static str {
        "gradle"
    }

    fn installed(&self, side: Side) -> Option<&Runtime> {
        if side == Side::Old { self.old.as_ref() } else { self.new.as_ref() }
    }

    fn prepare(&self, runner: &Runner, step: Step, _java_options: &mut Vec<String>) -> Result<Step> {
        files::write(&script(runner), INIT_SCRIPT)?;
        let step = step.variable("GRADLE_USER_HOME", text_of(&self.home(runner))).store_with(self.home(runner), true);
        Ok(step.reading(runner.workspace.scratch("gradle")))
    }

    fn home(&self, runner: &Runner) -> PathBuf {
        runner.downloads("gradle")
    }

    fn repositories(&self, runner: &Runner) -> Repositories {
        Repositories::new(Vec::new(), vec![self.home(runner)])
    }

    fn command(&self, runner: &Runner, access: Access, side: Side) -> Vec<String> {
        let mut words = self
            .installed(side)
            .map_or(vec!["bash".into(), "./gradlew".into()], |gradle| vec![text_of(&gradle.program)]);
        words.extend(["--no-daemon", "--console=plain", "--continue", "--stacktrace"].map(str::to_owned));
        words.extend(is_offline(runner, access).then(|| "--offline".to_owned()));
        let scripts = runner.registries.gradle_scripts().map(|path| runner.home().join(path)).chain([script(runner)]);
        words.extend(scripts.flat_map(|script| ["--init-script".to_owned(), text_of(&script)]));
        words
    }

    fn test_arguments(&self) -> &'static [&'static str] {
        &["--rerun-tasks", "build"]
    }

    fn arguments_for(&self, _runner: &Runner, selection: &Selection, _sources: &Sources) -> Vec<String> {
        let classes = || selection.classes().into_iter().map(|class| format!("{}*", outer_class(class))).collect();
        let filters = lone_method(selection).map_or_else(classes, |(class, method)| vec![format!("{class}.{method}*")]);
        match filters.is_empty() {
            true => vec!["-PportwrightSkipTests".to_owned()],
            false => vec![format!("-PportwrightOnly={}", filters.join(","))],
        }
    }

    fn reports(&self) -> &'static [&'static str] {
        &["**/test-results/**/TEST-*.xml"]
    }

    fn cannot_download(&self, output: &str) -> bool {
        const SIGNS: [&str; 6] = [
            "> Could not resolve all ",
            "> Could not download ",
            "was not found in any of the following sources",
            "at org.gradle.wrapper.Install",
            "offline mode",
            "No cached ",
        ];
        SIGNS.iter().any(|sign| output.contains(sign))
    }

    /// Some plugins fetch only when their tasks run.
    fn resolve_arguments(&self, _runner: &Runner) -> Vec<&'static str> {
        vec!["portwrightResolve", "build", "-PportwrightSkipTests"]
    }

    fn attach(&self, runner: &Runner, step: Step, options: &str, _java_options: &mut Vec<String>) -> Step {
        step.variable("PORTWRIGHT_AGENT", format!("-javaagent:{}={options}", jacoco::agent_jar(runner).display()))
    }

    fn jacoco_build(&self) -> (&'static str, String, &'static str) {
        let jars = jacoco::JARS
            .map(|(artifact, classifier)| format!("jars 'org.jacoco:{artifact}:{}:{classifier}@jar'", jacoco::VERSION));
        let script = format!(
            "repositories {{ mavenCentral() }}\nconfigurations {{ jars }}\ndependencies {{\n{}\n}}\n\
             task fetch {{ doLast {{ configurations.jars.each {{ file(it.name).bytes = it.bytes }} }} }}\n",
            jars.join("\n")
        );
        ("build.gradle", script, "fetch")
    }
}
