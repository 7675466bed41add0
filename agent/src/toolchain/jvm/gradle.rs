//! Gradle: `build`, which includes the project's Spotless and Checkstyle tasks.

use std::path::PathBuf;

use anyhow::Result;
use portwright_engine::build::Repositories;

use super::{Tool, Way, build_files, jacoco};
use crate::Side;
use crate::files::{self, text_of};
use crate::runtime::Runtime;
use crate::toolchain::{Access, Ran, Runner, Step};

const INIT_SCRIPT: &str = include_str!("portwright.init.gradle");

pub struct Gradle(pub Option<Runtime>);

/// Gradle writes to its caches even offline, so each repository has its own.
fn home(runner: &Runner) -> PathBuf {
    runner.downloads("gradle").join(files::key(runner.workspace.source.shown()))
}

fn script(runner: &Runner) -> PathBuf {
    runner.workspace.scratch("gradle/portwright.init.gradle")
}

impl Tool for Gradle {
    fn name(&self) -> &'static str {
        "gradle"
    }

    fn installed(&self) -> Option<&Runtime> {
        self.0.as_ref()
    }

    fn prepare(&self, runner: &Runner, step: Step, java_options: &mut Vec<String>) -> Result<Step> {
        files::write(&script(runner), INIT_SCRIPT)?;
        // A daemon logs its environment, which must not stay in the cache.
        java_options.push(format!("-Dorg.gradle.daemon.registry.base={}", runner.home().join("daemon").display()));
        let step = step.variable("GRADLE_USER_HOME", text_of(&home(runner))).store_with(home(runner), true);
        Ok(step.reading(runner.workspace.scratch("gradle")))
    }

    fn repositories(&self, runner: &Runner) -> Repositories {
        Repositories::new(Vec::new(), vec![home(runner)])
    }

    fn command(&self, runner: &Runner, access: Access) -> Vec<String> {
        let mut words =
            self.0.as_ref().map_or(vec!["bash".into(), "./gradlew".into()], |gradle| vec![text_of(&gradle.program)]);
        words.extend(["--no-daemon", "--console=plain", "--continue", "--stacktrace"].map(str::to_owned));
        words.extend((access == Access::Test).then(|| "--offline".to_owned()));
        let scripts = runner.registries.gradle_scripts().map(|path| runner.home().join(path)).chain([script(runner)]);
        words.extend(scripts.flat_map(|script| ["--init-script".to_owned(), text_of(&script)]));
        words
    }

    fn test_arguments(&self) -> &'static [&'static str] {
        &["--rerun-tasks", "build"]
    }

    fn reports(&self) -> &'static [&'static str] {
        &["**/test-results/**/TEST-*.xml"]
    }

    /// Gradle is too slow to start for an offline run that is bound to fail.
    fn resolves_first(&self, runner: &Runner) -> Result<bool> {
        let is_build_file =
            |name: &str| name.contains(".gradle") || name.starts_with("gradle") || name.ends_with(".versions.toml");
        let mark = home(runner).with_extension(files::key(build_files(runner, is_build_file)?));
        let is_new = !mark.exists();
        files::write(&mark, "")?;
        Ok(is_new)
    }

    fn lacks_downloads(&self, offline: &Ran) -> bool {
        const SIGNS: [&str; 4] =
            ["offline mode", "No cached ", "was not found in any of the following sources", "org.gradle.wrapper."];
        !offline.succeeded() && !offline.was_killed() && SIGNS.iter().any(|sign| offline.output.contains(sign))
    }

    fn ways_to_resolve(&self, _side: Side, _offline: &str) -> Vec<Way> {
        // Some plugins fetch only when their tasks run.
        vec![Way::whole(["portwrightResolve"]), Way::whole(["portwrightResolve", "build", "-PportwrightSkipTests"])]
    }

    fn attach(&self, step: Step, agent: String, _java_options: &mut Vec<String>) -> Step {
        step.variable("PORTWRIGHT_AGENT", agent)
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
