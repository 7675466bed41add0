//! Making the build run the same tests on the JUnit Platform.

use portwright_engine::base::version;
use portwright_engine::build::{Action, Coordinates, Module, Scope, Tool};
use portwright_engine::{Project, Refusal};

use super::dependencies::Versions;
use super::facts::{COMPILER, level_of_tests};
use super::usage::Usage;

pub const SUREFIRE: &str = "maven-surefire-plugin";
pub const FAILSAFE: &str = "maven-failsafe-plugin";

/// From this Jupiter on the launcher must be of the same release, which Surefire sees to from version 3 on.
const NEEDS_OWN_LAUNCHER: &str = "5.12.0";
/// The last Surefire that runs on Maven 3.2.5.
const SUREFIRE_3: &str = "3.2.5";
/// This Surefire added `**/*Tests.java` to the default, and Maven 3.9 is the first to come with a later one.
const RUNS_PLURALS: &str = "2.20";
const OLD_DEFAULT: &str = "**/Test*.java, **/*Test.java, **/*TestCase.java";

fn plugin(artifact: &str) -> Coordinates {
    Coordinates::new("org.apache.maven.plugins", artifact)
}

fn configure(artifact: &str, key: &str, value: &str) -> Action {
    Action::ConfigurePlugin { plugin: plugin(artifact), key: key.into(), value: value.into() }
}

/// Jupiter runs only on Java 8 or later, so the tests lose nothing by it. The main code keeps its level.
fn raise_tests_to_8(module: &Module) -> Vec<Action> {
    let has_release =
        module.plugin_setting(COMPILER, "release").or(module.property("maven.compiler.release")).is_some();
    let settings: &[_] =
        if has_release { &[("testRelease", "8")] } else { &[("testSource", "1.8"), ("testTarget", "1.8")] };
    let set = |&(key, value): &(&str, &str)| match module.plugin_setting(COMPILER, key) {
        Some(_) => configure(COMPILER, key, value),
        None => Action::SetProperty { name: format!("maven.compiler.{key}"), value: value.to_owned() },
    };
    settings.iter().map(set).collect()
}

fn version_of(module: &Module, artifact: &str) -> Option<String> {
    module.plugin(artifact)?.version
}

pub fn actions(project: &Project, usage: &Usage, versions: &Versions, is_affected: bool) -> Vec<Action> {
    let module = usage.module;
    let keeps_default = is_affected && skipped_plurals(project, usage) == Some(true);
    let mut actions = Vec::from_iter(keeps_default.then(|| configure(SUREFIRE, "includes/include", OLD_DEFAULT)));
    if usage.moved.is_empty() && !usage.is_taken_along {
        return actions;
    }
    let needs_own_launcher = !version::is_below(&versions.jupiter, NEEDS_OWN_LAUNCHER);
    if module.tool() == Tool::Gradle {
        let launcher = Coordinates::new("org.junit.platform", "junit-platform-launcher").at(&versions.platform());
        actions.extend(needs_own_launcher.then_some(Action::AddDependency(launcher, Scope::TestRuntime)));
        actions.push(Action::UseJunitPlatform);
        return actions;
    }
    actions.push(Action::UseJunitPlatform);
    if usage.uses_lambdas && level_of_tests(module).is_some_and(|level| level < 8) {
        actions.extend(raise_tests_to_8(module));
    }
    for artifact in [SUREFIRE, FAILSAFE].into_iter().filter(|_| needs_own_launcher) {
        if version_of(module, artifact).is_some_and(|present| !version::is_below(&present, "3.0.0")) {
            continue;
        }
        let wanted = plugin(artifact).at(SUREFIRE_3);
        actions.push(if artifact == SUREFIRE { Action::AddPlugin(wanted) } else { Action::RaisePlugin(wanted) });
        // Version 3 ignores `forkMode`.
        actions.extend(match module.plugin_setting(artifact, "forkMode").as_deref() {
            Some("always" | "pertest") => Some(configure(artifact, "reuseForks", "false")),
            Some("never" | "none") => Some(configure(artifact, "forkCount", "0")),
            _ => None,
        });
    }
    actions
}

/// Whether the build has left out classes named `…Tests` so far. `None` if that depends on who runs it.
fn skipped_plurals(project: &Project, usage: &Usage) -> Option<bool> {
    let module = usage.module;
    if usage.plural_tests.is_empty()
        || module.tool() != Tool::Maven
        || module.plugin_setting(SUREFIRE, "includes").is_some()
    {
        return Some(false);
    }
    let of_wrapper = || {
        let settings = project.find(".mvn/wrapper/maven-wrapper.properties")?.text().ok()?;
        let (_, rest) = settings.split_once("/apache-maven/")?;
        Some(version::is_below(rest.split('/').next()?, "3.9"))
    };
    version_of(module, SUREFIRE).map(|present| version::is_below(&present, RUNS_PLURALS)).or_else(of_wrapper)
}

/// The tests that an old Surefire passed over, and that cannot be kept from running.
pub fn starts_running(project: &Project, usage: &Usage) -> Option<Refusal> {
    let module = usage.module;
    let missed_jupiter = module.tool() == Tool::Maven
        && module.gaps().is_empty()
        && module.mention("junit-platform-surefire-provider").is_none()
        && version_of(module, SUREFIRE).is_none_or(|present| version::is_below(&present, "2.22.0"));
    let plurals = usage.plural_tests.iter().filter(|_| skipped_plurals(project, usage).is_none());
    let names: Vec<_> = plurals.chain(usage.jupiter_tests.iter().filter(|_| missed_jupiter)).copied().collect();
    let reason = format!(
        "an old Surefire does not run {}, and the one that Jupiter needs does; exclude what must not run",
        names.join(", ")
    );
    (!names.is_empty()).then(|| Refusal::new("starts-running", reason))
}
