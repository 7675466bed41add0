//! Builds in which moving a test would stop it, or start it.

use portwright_engine::base::version;
use portwright_engine::build::{Action, Build, Tool};
use portwright_engine::{Answer, File, FileId, Project, Refusal, Site};

use super::gradle;
use super::surefire::SUREFIRE;
use super::usage::Usage;
use crate::junit5::groups::Groups;

const BY_HAND: &str = "fit the build by hand, and run again with --skip junit5-build";

pub fn check(project: &Project, usage: &Usage) -> Result<(), Refusal> {
    let (build, module) = (Build::of(project), usage.module);
    if module.dependency("org.testng", "testng").is_some() {
        let reason = format!("the module also has TestNG, whose tests would stop on the JUnit Platform; {BY_HAND}");
        return Err(Refusal::new("other-test-framework", reason));
    }
    if ["com.android.application", "com.android.library"].iter().any(|id| module.plugin(id).is_some()) {
        return Err(Refusal::new("unknown-build", format!("Android's plugin runs tests with JUnit 4 only; {BY_HAND}")));
    }
    if module.plugin_setting(SUREFIRE, "properties").is_some_and(|settings| settings.contains("listener")) {
        let reason =
            format!("Surefire is given a listener of JUnit 4, which the JUnit Platform would not call; {BY_HAND}");
        return Err(Refusal::new("run-listener", reason));
    }
    // By now the level has been raised if a test has moved, unless that change was refused.
    if !gradle::raise_tests_to_8(project, module)?.is_empty() && !usage.moved.is_empty() {
        return Err(Refusal::new("java-level", "Jupiter needs tests that are compiled for Java 8"));
    }
    // A wrapper that is too old is raised once a test has moved.
    if usage.had_old_tests
        && let Err(refusal) = module.apply(&[Action::UseJunitPlatform])
        && refusal.code != "old-gradle"
    {
        return Err(refusal);
    }
    let is_on_platform = match module.tool() {
        Tool::Maven => {
            module
                .plugin(SUREFIRE)
                .and_then(|plugin| plugin.version)
                .is_some_and(|found| !version::is_below(&found, "2.22.0"))
                && ["surefire-junit4", "surefire-junit47"].iter().all(|provider| module.mention(provider).is_none())
        }
        Tool::Gradle => project.file(module.file()).text().is_ok_and(|text| text.contains("useJUnitPlatform")),
    };
    let lacks_vintage = || {
        let has_jupiter = module.dependency("org.junit.jupiter", "junit-jupiter").is_some()
            || module.depends_on(build, "org.junit.jupiter", "junit-jupiter-engine") == Answer::Yes;
        // Of the dependencies that are not at hand, only a parent or a starter would bring the engine.
        let may_bring_it =
            || !module.gaps().is_empty() || module.dependencies().iter().any(|it| it.artifact.contains("starter"));
        has_jupiter
            && module.mention("junit-vintage-engine").is_none()
            && match module.depends_on(build, "org.junit.vintage", "junit-vintage-engine") {
                Answer::Unknown(_) => !may_bring_it(),
                answer => answer == Answer::No,
            }
    };
    if usage.had_old_tests && is_on_platform && lacks_vintage() {
        let reason = "the build runs Jupiter without the vintage engine, so the tests of JUnit 4 do not run today; \
            add junit-vintage-engine, see that they pass, and run again";
        return Err(Refusal::new("not-running", reason));
    }
    Ok(())
}

/// The build files that cannot be edited, each with the moved files below it.
pub fn outside_modules(project: &Project) -> Vec<(Site<'_>, Refusal, Vec<FileId>)> {
    let (build, groups) = (Build::of(project), Groups::of(project));
    let is_foreign = |file: &&File| {
        ["build.xml", "ivy.xml", "BUILD", "BUILD.bazel", "build.sbt"].contains(&file.name())
            && file.text().is_ok_and(|text| text.contains("junit"))
    };
    let foreign =
        project.files().filter(is_foreign).map(|file| (file, "only Maven and Gradle builds can be edited", true));
    let broken = build.faults().iter().map(|(file, cause)| (project.file(*file), cause.as_str(), false));
    let obstacles = foreign.chain(broken).filter_map(|(file, cause, yields_to_modules)| {
        let is_below = |id: &FileId| {
            let test = project.file(*id);
            let is_inside = file.folder().is_empty() || test.path().starts_with(&format!("{}/", file.folder()));
            is_inside && !(yields_to_modules && build.module_of(test).is_some())
        };
        groups.originals().find(|(id, _)| is_below(id))?;
        let site = Site { file: file.id(), text: file.text().ok()?, range: 0..0 };
        Some((
            site,
            Refusal::new("unknown-build", format!("{cause}; {BY_HAND}")),
            groups.moved(project).filter(is_below).collect(),
        ))
    });
    obstacles.collect()
}
