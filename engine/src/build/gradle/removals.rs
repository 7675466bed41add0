//! What a script must say in another way for a later Gradle.

use super::dependencies::write;
use super::model::Model;
use super::script::Statement;
use super::tokens::Kind;
use crate::base::{Refusal, version};
use crate::build::plan::Plan;

/// The configurations that Gradle 7 removed.
const REMOVED: [(&str, &str); 4] = [
    ("compile", "implementation"),
    ("runtime", "runtimeOnly"),
    ("testCompile", "testImplementation"),
    ("testRuntime", "testRuntimeOnly"),
];

/// What has a property.
#[derive(Clone, Copy, PartialEq)]
enum Owner {
    Project,
    Archive,
    JavaExec,
    Report,
}

/// The Gradle that removed a property, its owner, its name, and what takes its place.
const PROPERTIES: [(&str, Owner, &str, &str); 14] = [
    ("8", Owner::Archive, "archiveName", "archiveFileName"),
    ("8", Owner::Archive, "appendix", "archiveAppendix"),
    ("8", Owner::Archive, "baseName", "archiveBaseName"),
    ("8", Owner::Archive, "classifier", "archiveClassifier"),
    ("8", Owner::Archive, "destinationDir", "destinationDirectory"),
    ("8", Owner::Archive, "extension", "archiveExtension"),
    ("8", Owner::Archive, "version", "archiveVersion"),
    ("8", Owner::JavaExec, "main", "mainClass"),
    ("8", Owner::Report, "enabled", "required"),
    ("8", Owner::Report, "destination", "outputLocation"),
    ("9", Owner::Project, "archivesBaseName", "base.archivesName"),
    ("9", Owner::Project, "mainClassName", "application.mainClass"),
    ("9", Owner::Project, "sourceCompatibility", "java.sourceCompatibility"),
    ("9", Owner::Project, "targetCompatibility", "java.targetCompatibility"),
];

/// The blocks in which a name still means a property of a project.
const PROJECT_BLOCKS: [&str; 8] =
    ["allprojects", "subprojects", "project", "configure", "afterEvaluate", "if", "else", "pluginManager"];

impl Owner {
    /// Whether one of `names`, which head a block or stand before a dot, means this owner.
    fn is_named(self, names: &[&str]) -> bool {
        let is_archive = |name: &str| {
            matches!(name, "jar" | "war" | "ear") || ["Jar", "War", "Zip", "Tar"].iter().any(|end| name.ends_with(end))
        };
        names.iter().any(|&name| match self {
            Self::Project => name == "project",
            Self::Archive => is_archive(name),
            Self::JavaExec => matches!(name, "JavaExec" | "javaexec" | "run" | "bootRun"),
            Self::Report => matches!(name, "xml" | "html" | "csv" | "junitXml"),
        })
    }

    /// Whether the nth word of `statement` is a property of this owner.
    fn has(self, statement: &Statement, nth: usize) -> bool {
        let is_project = |block: &Statement| {
            let is_for_plugin = block.at(0) == "plugins" && block.at(1) == ".";
            is_for_plugin || (PROJECT_BLOCKS.contains(&block.at(0)) && block.at(1) != "<")
        };
        let is_in_reports =
            statement.position("reports").is_some() || statement.ancestors().any(|it| it.position("reports").is_some());
        match self {
            Self::Report if !is_in_reports => false,
            _ if nth >= 2 && statement.at(nth - 1) == "." => self.is_named(&[statement.at(nth - 2)]),
            Self::Project => statement.ancestors().all(|block| is_project(&block)),
            _ => nth == 0 && statement.parent().is_some_and(|block| self.is_named(&block.names())),
        }
    }
}

impl Model {
    pub(super) fn replace_removed(&self, gradle: &str, plan: &mut Plan) -> Result<(), Refusal> {
        let has = |first: &str| !version::is_below(gradle, first);
        if has("7") {
            self.rename_configurations(plan);
        }
        for &(_, owner, old, new) in PROPERTIES.iter().filter(|(first, ..)| has(first)) {
            self.rename_property(owner, old, new, plan);
        }
        for statement in &self.statements {
            if has("5") && statement.names() == ["task", "wrapper", "type", "Wrapper"] {
                let head = statement.range().start..statement.tokens()[statement.tokens().len() - 1].range.end;
                plan.replace(statement.script.file, head, "wrapper");
            }
            if has("9") && statement.names() == ["jcenter"] && statement.at(1) == "(" && statement.at(2) == ")" {
                write(&statement.spot_at(0), "mavenCentral", plan);
            }
            if let Some(nth) = statement.position("JavaPluginConvention").filter(|_| has("9")) {
                write(&statement.spot_at(nth), "JavaPluginExtension", plan);
            }
        }
        if has("9") { self.declare_launcher(plan) } else { Ok(()) }
    }

    fn rename_property(&self, owner: Owner, old: &str, new: &str, plan: &mut Plan) {
        let is_own = |it: &Statement| {
            (matches!(it.at(0), "def" | "val" | "var" | "ext") && it.names().get(1) == Some(&old))
                || (it.at(0) == old && it.is_inside("ext"))
        };
        if owner == Owner::Project && self.statements.iter().any(is_own) {
            return;
        }
        for statement in &self.statements {
            let words = (0..statement.tokens().len()).filter(|&nth| statement.kind_at(nth) == Some(Kind::Word));
            for nth in words.filter(|&nth| statement.at(nth) == old && owner.has(statement, nth)) {
                let is_target = (0..nth).all(|before| statement.at(before) == "." || statement.at(before + 1) == ".");
                let is_assigned = statement.at(nth + 1) == "=" && statement.at(nth + 2) != "=";
                // Groovy sets a property by `name value` too, which the new ones do not allow.
                let is_called = is_target && statement.kind_at(nth + 1).is_some_and(|kind| kind != Kind::Mark);
                let written = match () {
                    () if is_assigned => new.to_owned(),
                    () if is_called => format!("{new} ="),
                    () if matches!(statement.at(nth + 1), "(" | ":") || owner != Owner::Project => continue,
                    // Only these two are plain values, and the others are providers of one.
                    () if old.ends_with("Compatibility") => new.to_owned(),
                    () => format!("{new}.get()"),
                };
                write(&statement.spot_at(nth), &written, plan);
            }
        }
    }

    /// Gradle 9 no longer brings the JUnit Platform's launcher.
    fn declare_launcher(&self, plan: &mut Plan) -> Result<(), Refusal> {
        let says = |word| self.statements.iter().any(|statement| statement.position(word).is_some());
        let has_launcher = self.dependencies.iter().any(|it| it.artifact == "junit-platform-launcher")
            || self.statements.iter().any(|it| it.spot().content().contains("launcher") && it.body().is_none());
        if has_launcher || !says("useJUnitPlatform") || self.java_plugin().is_none() {
            return Ok(());
        }
        // From 5.6 on, JUnit's own metadata gives the launcher its version.
        let engines =
            self.dependencies.iter().filter(|it| matches!(&*it.group, "org.junit.jupiter" | "org.junit.vintage"));
        let newest = engines.filter_map(|it| it.version.as_deref()).max_by(|a, b| version::compare(a, b));
        let early = newest.filter(|own| version::is_below(own, "5.6")).and_then(|own| own.strip_prefix("5."));
        let version = early.map_or(String::new(), |rest| format!(":1.{rest}"));
        self.declare("testRuntimeOnly", &format!("org.junit.platform:junit-platform-launcher{version}"), plan)
    }

    fn rename_configurations(&self, plan: &mut Plan) {
        // `compile` also reached whoever used the project, which only `api` still does.
        let is_used_by_others = !self.is_alone || self.is_applied("maven") || self.is_applied("maven-publish");
        for statement in self
            .declarations
            .iter()
            .filter(|declaration| declaration.is_used())
            .map(|declaration| &declaration.statement)
        {
            let Some(&(old, mut new)) = REMOVED.iter().find(|(old, _)| *old == statement.at(0)) else { continue };
            let java = self.uses("java").find(|plugin| plugin.is_applied).filter(|_| is_used_by_others);
            if old == "compile" && (java.is_some() || self.is_applied("java-library")) {
                new = "api";
                for applied in java.map(|plugin| &plugin.statement).filter(|_| !self.is_applied("java-library")).iter()
                {
                    let nth = (0..applied.tokens().len()).find(|&nth| applied.at(nth) == "java").unwrap_or(0);
                    let is_bare = applied.tokens()[nth].range == applied.tokens()[nth].content;
                    write(&applied.spot_at(nth), if is_bare { "`java-library`" } else { "java-library" }, plan);
                }
            }
            write(&statement.spot_at(0), new, plan);
        }
        // What resolved one of them must now resolve the classpath.
        for statement in &self.statements {
            let names = (2..statement.tokens().len())
                .filter(|&nth| statement.at(nth - 2) == "configurations" && statement.at(nth - 1) == ".");
            for nth in names.filter(|&nth| !matches!(statement.at(nth + 2), "exclude" | "extendsFrom")) {
                match statement.at(nth) {
                    "compile" | "runtime" => write(&statement.spot_at(nth), "runtimeClasspath", plan),
                    "testCompile" | "testRuntime" => write(&statement.spot_at(nth), "testRuntimeClasspath", plan),
                    _ => {}
                }
            }
        }
    }
}
