//! Maven: `clean verify`.

use std::path::PathBuf;

use anyhow::Result;
use portwright_engine::build::Repositories;

use super::{Tool, Way, build_files, jacoco};
use crate::Side;
use crate::files::{self, text_of};
use crate::runtime::Runtime;
use crate::text::regex;
use crate::toolchain::runner::Lock;
use crate::toolchain::{Access, Ran, Runner, Step};

const DEPENDENCY_PLUGIN: &str = "org.apache.maven.plugins:maven-dependency-plugin:3.6.1";

/// Surefire fetches its provider only when it has a test class to run, which `go-offline` and `-DskipTests` miss.
/// So every class is chosen, with a method that none has.
const WITHOUT_TESTS: [&str; 12] = [
    "clean",
    "verify",
    "--fail-at-end",
    "-Dtest=**/*Test*#portwrightRunsNothing",
    "-Dit.test=**/*IT*#portwrightRunsNothing",
    "-DfailIfNoTests=false",
    "-Dsurefire.failIfNoSpecifiedTests=false",
    "-Dit.failIfNoSpecifiedTests=false",
    "-Dfailsafe.failIfNoSpecifiedTests=false",
    "-Dmaven.test.failure.ignore=true",
    "-Djacoco.haltOnFailure=false",
    "-Dinvoker.skip=true",
];

/// Maven 3.9 then locks each artifact that it downloads.
const FILE_LOCKS: [&str; 3] = [
    "-Daether.syncContext.named.factory=file-lock",
    "-Daether.syncContext.named.nameMapper=file-gav",
    "-Daether.syncContext.named.time=600",
];

pub struct Maven {
    installed: Option<Runtime>,
    /// Such a build gets a repository of its own, so that no other run sees what it installs.
    installs: bool,
    names_agent: bool,
}

impl Maven {
    pub fn new(runner: &Runner, installed: Option<Runtime>) -> Result<Self> {
        let (settings, poms) = (&runner.settings, poms(runner)?);
        let mut commands = [&settings.setup, &settings.build, &settings.test].into_iter().flatten();
        let installs = commands.any(|command| command.contains("install")) || poms.contains("<goal>install");
        Ok(Self { installed, installs, names_agent: poms.contains("<goal>prepare-agent") })
    }

    fn home(&self, runner: &Runner) -> PathBuf {
        if self.installs { runner.workspace.scratch("maven") } else { runner.downloads("maven") }
    }

    fn can_lock(&self) -> bool {
        let libraries = self.installed.iter().flat_map(|maven| files::children(&maven.home().join("lib")));
        libraries.into_iter().any(|jar| text_of(&jar).contains("maven-resolver-named-locks"))
    }
}

/// A wrapper that lacks its jar downloads that into the project, where no offline build finds it again.
pub fn has_whole_wrapper(runner: &Runner, is_tracked: impl Fn(&str) -> bool) -> bool {
    let Some(settings) = runner.workspace.read(".mvn/wrapper/maven-wrapper.properties") else { return false };
    is_tracked("mvnw") && (is_tracked(".mvn/wrapper/maven-wrapper.jar") || settings.contains("only-script"))
}

fn tells_of_missing_download(offline: &str) -> bool {
    const SIGNS: [&str; 7] = [
        "in offline mode",
        "The repository system is offline",
        "No plugin found for prefix",
        "is missing, no dependency information",
        // A version that is left open needs the registry's list of versions.
        "Error resolving version for plugin",
        "No versions available for",
        "Failed to resolve version",
    ];
    SIGNS.iter().any(|sign| offline.contains(sign))
}

fn poms(runner: &Runner) -> Result<String> {
    build_files(runner, |name| name == "pom.xml")
}

impl Tool for Maven {
    fn name(&self) -> &'static str {
        "maven"
    }

    fn installed(&self) -> Option<&Runtime> {
        self.installed.as_ref()
    }

    fn prepare(&self, runner: &Runner, step: Step, java_options: &mut Vec<String>) -> Result<Step> {
        let home = self.home(runner);
        // Offline the folder is read-only, and Maven stops if it must make it, before it says what it lacks.
        std::fs::create_dir_all(home.join("repository"))?;
        java_options.push(format!("-Dmaven.repo.local={}", home.join("repository").display()));
        // Maven's own JVM is gone before the optimising compiler pays.
        // A second choice of collector, in the project's options, would stop it.
        let has_options = runner.workspace.project().join(".mvn/jvm.config").exists();
        let collector = if has_options { "" } else { " -XX:+UseSerialGC" };
        let step = step.variable("MAVEN_OPTS", format!("-XX:TieredStopAtLevel=1{collector}"));
        let mut step = step.variable("MAVEN_USER_HOME", text_of(&home));
        // Some frameworks have a resolver of their own, which looks only there.
        step.links.push((".m2/repository", home.join("repository")));
        if step.access == Access::Resolve && !self.installs {
            let is_shared = self.can_lock();
            java_options.extend(FILE_LOCKS.into_iter().filter(|_| is_shared).map(str::to_owned));
            step.lock = Some(Lock { file: home.with_extension("lock"), is_shared });
        }
        Ok(if self.installs { step.store_with(home, true) } else { step.store(home) })
    }

    fn repositories(&self, runner: &Runner) -> Repositories {
        Repositories::new(vec![self.home(runner).join("repository")], Vec::new())
    }

    fn command(&self, _runner: &Runner, access: Access) -> Vec<String> {
        let program = self.installed.as_ref().map_or("./mvnw".to_owned(), |maven| text_of(&maven.program));
        // Through `sh`, since wrappers are often committed without the right to run.
        let shell = self.installed.is_none().then_some("sh");
        // Without -U, a download that once failed is not tried again for a day.
        let mode = if access == Access::Test { "--offline" } else { "-U" };
        shell.into_iter().chain([&program, "--batch-mode", mode]).map(str::to_owned).collect()
    }

    fn test_arguments(&self) -> &'static [&'static str] {
        &["clean", "verify", "--fail-at-end", "-Dmaven.test.failure.ignore=true", "-DtrimStackTrace=false"]
    }

    fn reports(&self) -> &'static [&'static str] {
        &["**/surefire-reports/TEST-*.xml", "**/failsafe-reports/TEST-*.xml"]
    }

    fn lacks_downloads(&self, offline: &Ran) -> bool {
        let wrapper_failed = self.installed.is_none() && !offline.output.contains("Scanning for projects");
        !offline.succeeded() && !offline.was_killed() && (wrapper_failed || tells_of_missing_download(&offline.output))
    }

    fn cannot_download(&self, online: &Ran) -> bool {
        !online.succeeded() && regex(r"(?m)^\[ERROR\].*Could not (?:transfer|find) artifact").is_match(&online.output)
    }

    fn ways_to_resolve(&self, side: Side, offline: &str) -> Vec<Way> {
        // After the baseline only a raised plugin or two are missing, and asking for their help spares a whole build.
        let plugin = regex(r"Plugin ([\w.-]+:[\w.-]+:[\w.-]+) or one of its dependencies could not be resolved");
        let plugin = plugin.captures(offline).filter(|_| side == Side::New);
        let plugin = plugin.map(|found| Way::part(["--non-recursive", &format!("{}:help", &found[1])]));
        let artifact =
            regex(r"the artifact ([\w.-]+):([\w.-]+):(\w+):(?:([\w.-]+):)?([\w.+-]+) has not been downloaded");
        let artifact = artifact.captures(offline).map(|missing| {
            let classifier = missing.get(4).map_or(String::new(), |classifier| format!(":{}", classifier.as_str()));
            let name = format!("{}:{}:{}:{}{classifier}", &missing[1], &missing[2], &missing[5], &missing[3]);
            Way::part(["--non-recursive", &format!("{DEPENDENCY_PLUGIN}:get"), &format!("-Dartifact={name}")])
        });
        plugin.into_iter().chain([Way::whole(WITHOUT_TESTS)]).chain(artifact).collect()
    }

    /// A pom's `argLine` would override the property of that name, but every JVM reads these options.
    fn attach(&self, step: Step, agent: String, java_options: &mut Vec<String>) -> Step {
        java_options.push(agent);
        step
    }

    fn expects_own_agent(&self) -> bool {
        self.names_agent
    }

    fn ran_own_agent(&self, ran: &Ran) -> bool {
        regex(r"\[INFO\] \S+ set to .*-javaagent:.*jacoco").is_match(&ran.output)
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
        Ok(known.into_iter().filter(|(plugin, _)| poms.contains(plugin)).map(|(_, goal)| goal).collect())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_open_version_is_a_missing_download() {
        let plugin = "[ERROR] Error resolving version for plugin 'org.apache.maven.plugins:maven-resources-plugin' from \
                      the repositories [local (/m2)]: Plugin not found in any plugin repository";
        assert!(tells_of_missing_download(plugin));
        assert!(tells_of_missing_download("[ERROR] No versions available for g:a:jar:[1,2) within specified range"));
        assert!(!tells_of_missing_download("[ERROR] Cart.java:[3,1] cannot find symbol"));
    }
}
