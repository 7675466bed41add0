//! Maven: `clean verify`.

use std::collections::BTreeSet;
use std::path::PathBuf;

use anyhow::Result;
use portwright_engine::build::Repositories;

use super::agents::COVERAGE;
use super::{Sources, Tool, build_files, is_offline, jacoco, lone_method, outer_class};
use crate::Side;
use crate::files::text_of;
use crate::runtime::Runtime;
use crate::text::regex;
use crate::toolchain::{Access, Runner, Selection, Step};

const DEPENDENCY_PLUGIN: &str = "org.apache.maven.plugins:maven-dependency-plugin:3.6.1";

/// Maven 3.9 then fetches several poms at once, as 4 always does. Earlier ones pass over it.
const POMS_AT_ONCE: &str = "-Daether.dependencyCollector.impl=bf";

const WITHOUT_TESTS: [&str; 5] =
    ["clean", "verify", "--fail-at-end", "-Djacoco.haltOnFailure=false", "-Dinvoker.skip=true"];
const SKIPPING: [&str; 3] = ["-DskipTests", "-DskipITs", "-Dmaven.test.skip.exec=true"];
/// For a remote sandbox, where the tests run offline. Surefire fetches its provider only when it has a test class to
/// run, so every class is chosen, with a method that none has.
const FILTERING: [&str; 3] = [
    "-Dtest=**/*Test*#portwrightRunsNothing",
    "-Dit.test=**/*IT*#portwrightRunsNothing",
    "-Dmaven.test.failure.ignore=true",
];
/// A module may have none of the tests that are named.
const WITHOUT_MATCH: [&str; 4] = [
    "-DfailIfNoTests=false",
    "-Dsurefire.failIfNoSpecifiedTests=false",
    "-Dit.failIfNoSpecifiedTests=false",
    "-Dfailsafe.failIfNoSpecifiedTests=false",
];

pub struct Maven {
    pub installed: Option<Runtime>,
}

/// A wrapper that lacks its jar downloads that into the project, where no later build finds it again.
pub fn has_whole_wrapper(runner: &Runner, is_tracked: impl Fn(&str) -> bool) -> bool {
    let Some(settings) = runner.workspace.read(".mvn/wrapper/maven-wrapper.properties") else { return false };
    is_tracked("mvnw") && (is_tracked(".mvn/wrapper/maven-wrapper.jar") || settings.contains("only-script"))
}

fn cannot_download(output: &str) -> bool {
    let failure = r"(?m)^\[(?:ERROR|FATAL)\].*(?:Could not (?:transfer|find) (?:artifact|metadata)|could not be resolved|Non-resolvable|in offline mode|No plugin found for prefix|Error resolving version|No versions available)";
    regex(failure).is_match(output)
}

fn poms(runner: &Runner) -> Result<String> {
    build_files(runner, |name| name == "pom.xml")
}

impl Tool for Maven {
    fn name(&self) -> &'static str {
        "maven"
    }

    fn installed(&self, _side: Side) -> Option<&Runtime> {
        self.installed.as_ref()
    }

    fn prepare(&self, runner: &Runner, step: Step, java_options: &mut Vec<String>) -> Result<Step> {
        let home = self.home(runner);
        java_options.push(format!("-Dmaven.repo.local={}", home.join("repository").display()));
        // Maven's own JVM is gone before the optimising compiler pays.
        // A second choice of collector, in the project's options, would stop it.
        let has_options = runner.workspace.project().join(".mvn/jvm.config").exists();
        let collector = if has_options { "" } else { " -XX:+UseSerialGC" };
        let step = step.variable("MAVEN_OPTS", format!("-XX:TieredStopAtLevel=1{collector} {POMS_AT_ONCE}"));
        let mut step = step.variable("MAVEN_USER_HOME", text_of(&home));
        // Some frameworks have a resolver of their own, which looks only there.
        step.links.push((".m2/repository", home.join("repository")));
        Ok(step.store_with(home, true))
    }

    fn home(&self, runner: &Runner) -> PathBuf {
        runner.downloads("maven")
    }

    fn repositories(&self, runner: &Runner) -> Repositories {
        Repositories::new(vec![self.home(runner).join("repository")], Vec::new())
    }

    fn command(&self, runner: &Runner, access: Access, _side: Side) -> Vec<String> {
        let program = self.installed.as_ref().map_or("./mvnw".to_owned(), |maven| text_of(&maven.program));
        // Through `sh`, since wrappers are often committed without the right to run.
        let shell = self.installed.is_none().then_some("sh");
        // Without -U, a download that failed in an earlier step is not tried again.
        let mode = if is_offline(runner, access) { "--offline" } else { "-U" };
        shell.into_iter().chain([&program, "--batch-mode", mode]).map(str::to_owned).collect()
    }

    fn test_arguments(&self) -> &'static [&'static str] {
        &[
            "clean",
            "verify",
            "--fail-at-end",
            "-Dmaven.test.failure.ignore=true",
            "-DtrimStackTrace=false",
            // A sandbox has no key to sign with.
            "-Dgpg.skip=true",
            "-Dsurefire.skipAfterFailureCount=0",
        ]
    }

    fn arguments_for(&self, runner: &Runner, selection: &Selection, sources: &Sources) -> Vec<String> {
        let (classes, for_failsafe) = (selection.classes(), regex(r"(?:^|\.)IT\w*$|IT(?:Case)?$"));
        let filter = |of_failsafe: bool| {
            let own = classes.iter().filter(|class| for_failsafe.is_match(outer_class(class)) == of_failsafe);
            let names: BTreeSet<_> = own.flat_map(|&class| [outer_class(class), class]).collect();
            match lone_method(selection) {
                _ if names.is_empty() => "PortwrightRunsNothing".to_owned(),
                Some((class, method)) if !class.contains('$') => format!("{class}#{method}"),
                _ => Vec::from_iter(names).join(","),
            }
        };
        let mut words = vec![format!("-Dtest={}", filter(false)), format!("-Dit.test={}", filter(true))];
        words.extend(WITHOUT_MATCH.into_iter().chain(["-Djacoco.haltOnFailure=false"]).map(str::to_owned));
        if !selection.builds_all {
            words.extend(["-Dmaven.javadoc.skip=true", "-Dinvoker.skip=true"].map(str::to_owned));
            let module_of = |class: &&str| {
                let source = sources.path(&outer_class(class).replace('.', "/"), "")?;
                let mut folders = source.rmatch_indices('/').map(|(end, _)| &source[..end]);
                folders.find(|folder| runner.workspace.project().join(folder).join("pom.xml").is_file())
            };
            if let Some(modules) = classes.iter().map(module_of).collect::<Option<BTreeSet<_>>>() {
                words.extend(["--also-make".to_owned(), "--projects".to_owned(), Vec::from_iter(modules).join(",")]);
            }
        }
        words
    }

    fn reports(&self) -> &'static [&'static str] {
        &["**/surefire-reports/TEST-*.xml", "**/failsafe-reports/TEST-*.xml"]
    }

    fn cannot_download(&self, output: &str) -> bool {
        let wrapper_failed = self.installed.is_none() && !output.contains("Scanning for projects");
        wrapper_failed && output.contains("[registry proxy]") || cannot_download(output)
    }

    fn resolve_arguments(&self, runner: &Runner) -> Vec<&'static str> {
        let filtering = [&FILTERING[..], &WITHOUT_MATCH].concat();
        [&WITHOUT_TESTS[..], if runner.has_proxy() { &SKIPPING } else { &filtering }].concat()
    }

    /// A pom's `argLine` would override the property of that name, but every JVM reads these options.
    fn attach(&self, runner: &Runner, step: Step, options: &str, java_options: &mut Vec<String>) -> Step {
        java_options.push(format!("-javaagent:{}={options}", COVERAGE.jar(runner).display()));
        step
    }

    fn jacoco_build(&self) -> (&'static str, String, &'static str) {
        let items = jacoco::JARS.map(|(artifact, classifier)| {
            format!(
                "<artifactItem><groupId>org.jacoco</groupId><artifactId>{artifact}</artifactId>\
                 <version>{}</version><classifier>{classifier}</classifier></artifactItem>",
                jacoco::VERSION
            )
        });
        let version = DEPENDENCY_PLUGIN.rsplit(':').next().unwrap_or_default();
        let pom = format!(
            "<project><modelVersion>4.0.0</modelVersion><groupId>portwright</groupId><artifactId>tools</artifactId>\
             <version>1</version><build><plugins><plugin><artifactId>maven-dependency-plugin</artifactId>\
             <version>{version}</version><configuration><outputDirectory>${{basedir}}</outputDirectory>\
             <artifactItems>{}</artifactItems></configuration></plugin></plugins></build></project>",
            items.concat()
        );
        ("pom.xml", pom, "dependency:copy")
    }

    fn linters(&self, runner: &Runner) -> Result<Vec<&'static str>> {
        let poms = poms(runner)?;
        let known = [("spotless-maven-plugin", "spotless:check"), ("maven-checkstyle-plugin", "checkstyle:check")];
        let applies = |goal: &str| goal != "checkstyle:check" || !has_checks_only_in_executions(&poms);
        Ok(known.into_iter().filter(|(plugin, goal)| poms.contains(plugin) && applies(goal)).map(|it| it.1).collect())
    }
}

/// The build runs those itself. A goal on the command line would not see them, and would use Sun's rules.
fn has_checks_only_in_executions(poms: &str) -> bool {
    let mut places = ["<configLocation>", "<checkstyleRules>", "<checkstyle.config.location>"]
        .into_iter()
        .flat_map(|key| poms.match_indices(key))
        .peekable();
    let is_in_execution = |before: &str| before.rfind("<execution>") > before.rfind("</execution>");
    places.peek().is_some() && places.all(|(at, _)| is_in_execution(&poms[..at]))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn checkstyle_rules_of_an_execution_are_not_the_plugins() {
        let rules = "<configuration><configLocation>own.xml</configLocation></configuration>";
        assert!(has_checks_only_in_executions(&format!("<execution>{rules}</execution>")));
        assert!(!has_checks_only_in_executions(&format!("<execution></execution>{rules}")));
        assert!(!has_checks_only_in_executions("<execution></execution>"));
    }

    #[test]
    fn an_open_version_is_a_missing_download() {
        let plugin = "[ERROR] Error resolving version for plugin 'org.apache.maven.plugins:maven-resources-plugin' from \
                      the repositories [local (/m2)]: Plugin not found in any plugin repository";
        assert!(cannot_download(plugin));
        assert!(cannot_download("[ERROR] No versions available for g:a:jar:[1,2) within specified range"));
        assert!(!cannot_download("[ERROR] Cart.java:[3,1] cannot find symbol"));
    }
}
