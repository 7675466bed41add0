//! The language level of a pom.

use super::Model;
use super::additions::New;
use super::plugins::APACHE;
use super::values::{reference, write};
use crate::base::Refusal;
use crate::base::version::{admits_jdk, is_below, java_level};
use crate::build::Coordinates;
use crate::build::plan::Plan;
use crate::build::xml::Element;

const COMPILER: &str = "maven-compiler-plugin";

/// The settings of plugins that name the level of the module's own code.
const SETTINGS: [(&str, &[&str]); 9] = [
    (COMPILER, &["source", "target", "release", "testSource", "testTarget", "testRelease", "compilerVersion"]),
    ("maven-javadoc-plugin", &["source", "release"]),
    ("aspectj-maven-plugin", &["source", "target", "complianceLevel", "release"]),
    ("gmavenplus-plugin", &["targetBytecode"]),
    ("tycho-compiler-plugin", &["source", "target"]),
    ("maven-toolchains-plugin", &["version"]),
    ("maven-enforcer-plugin", &["maxJdkVersion"]),
    ("maven-processor-plugin", &["releaseVersion"]),
    ("maven-pmd-plugin", &["targetJdk"]),
];

/// `java.version` is what Spring Boot's parent, and many after it, pass to the compiler.
const PROPERTIES: [&str; 8] = [
    "maven.compiler.source",
    "maven.compiler.target",
    "maven.compiler.release",
    "maven.compiler.testSource",
    "maven.compiler.testTarget",
    "maven.compiler.testRelease",
    "maven.compiler.compilerVersion",
    "java.version",
];

impl Model {
    /// What gives the compiler its `source`, `target` or `release`.
    fn compiler_option(&self, key: &str) -> Option<Element<'_>> {
        let declarations = self.plugin_declarations(COMPILER);
        let mut executions = declarations.iter().flat_map(|plugin| plugin.list("executions"));
        let main = executions.find(|execution| execution.value_of("id") == Some("default-compile"));
        main.and_then(|execution| execution.get("configuration")?.get(key))
            .or_else(|| self.setting(COMPILER, key))
            .or_else(|| self.definition(&format!("maven.compiler.{key}")))
    }

    fn level_in(&self, element: Element) -> Option<u32> {
        java_level(&self.expand(element.value())?)
    }

    pub(super) fn level(&self) -> Option<u32> {
        let options = ["release", "source"].into_iter().filter_map(|key| self.compiler_option(key));
        options
            .chain(self.definition("java.version").filter(|_| self.missing_parent.is_some()))
            .find_map(|option| self.level_in(option))
    }

    pub(super) fn raise_level(&self, level: u32, plan: &mut Plan) -> Result<(), Refusal> {
        let wanted = level.to_string();
        let is_low = |element: &Element| self.level_in(*element).is_some_and(|present| present < level);
        let mut written: Vec<_> =
            self.project_poms().flat_map(|pom| PROPERTIES.iter().flat_map(|name| pom.definitions(name))).collect();
        for (artifact, keys) in SETTINGS {
            let all = self
                .plugin_mentions(artifact)
                .flat_map(Element::descendants)
                .filter(|element| keys.contains(&element.name()));
            written.extend(all.filter(|element| {
                element.ancestors().any(|outer| outer.name() == "configuration") && !is_for_one_release(*element)
            }));
        }
        // A property may have another value in each profile.
        for name in written.iter().flat_map(|element| self.trail(*element)).filter_map(reference).collect::<Vec<_>>() {
            written.extend(self.project_poms().flat_map(|pom| pom.definitions(name)));
        }
        for element in written.into_iter().filter(is_low).filter(|element| !is_for_older_jdk(*element, level)) {
            self.assign(element, &wanted, plan);
        }
        self.open_enforcer(level, plan);

        let has_release = self.compiler_option("release").is_some_and(|release| self.level_in(release).is_some());
        // An older plugin passes over `release` without a word.
        let version = self.plugin_declarations(COMPILER).into_iter().find_map(|plugin| self.value(plugin, "version"));
        if has_release && version.is_some_and(|version| is_below(&version, "3.6")) {
            self.raise_plugin(&Coordinates::new(APACHE, COMPILER).at("3.8.1"), plan)?;
        }
        for key in if has_release { &["release"][..] } else { &["source", "target"] } {
            match self.compiler_option(key) {
                Some(option) if is_low(&option) && !self.assign(option, &wanted, plan) => {
                    // The plugin's own configuration would not override that of an execution.
                    if option.ancestors().any(|outer| outer.name() == "execution") {
                        let reason = format!("a parent pom outside the project fixes `{key}`; it must be {level}");
                        return Err(Refusal::new("outside-parent", reason));
                    }
                    self.configure_plugin(&Coordinates::new(APACHE, COMPILER), key, &wanted, plan);
                }
                Some(option) if self.level_in(option).is_none() && self.missing_parent.is_some() => {
                    write(option, &wanted, plan);
                }
                Some(_) => {}
                None => self.set_level(key, &wanted, plan),
            }
        }
        Ok(())
    }

    fn set_level(&self, key: &str, wanted: &str, plan: &mut Plan) {
        let is_spring_boot =
            self.missing_parent.as_ref().is_some_and(|parent| parent.artifact == "spring-boot-starter-parent");
        let name = if is_spring_boot { "java.version".to_owned() } else { format!("maven.compiler.{key}") };
        // A pom that only lists modules compiles nothing, and those that inherit from it ask for themselves.
        if self.definition(&name).is_none() && self.own().root().value_of("packaging") != Some("pom") {
            let stated = self
                .definition("java.version")
                .filter(|property| property.is_in_project() && self.level_in(*property).is_some());
            let is_beside = stated.is_some_and(|property| property.document.file == self.top().document.file);
            self.add(
                self.top().root(),
                "properties",
                New::leaf(&name, if is_beside { "${java.version}" } else { wanted }),
                plan,
            );
        }
    }

    /// Moves a range of JDKs that the enforcer allows, and that ends before the new one.
    fn open_enforcer(&self, level: u32, plan: &mut Plan) {
        let rules = self.plugin_mentions("maven-enforcer-plugin").flat_map(Element::descendants);
        for range in rules.filter(|rule| rule.name() == "requireJavaVersion").filter_map(|rule| rule.get("version")) {
            let Some(allowed) = self.expand(range.value()).filter(|allowed| allowed.starts_with(['[', '('])) else {
                continue;
            };
            if !(level..level + 100).any(|later| admits_jdk(&allowed, later)) {
                write(range, &format!("[{level},)"), plan);
            }
        }
    }
}

/// Whether a setting belongs to the compilation of one part of a multi-release jar.
fn is_for_one_release(setting: Element) -> bool {
    setting.parent().is_some_and(|configuration| {
        configuration.get("multiReleaseOutput").is_some()
            || configuration.value_of("outputDirectory").is_some_and(|folder| folder.contains("META-INF/versions"))
    })
}

/// Whether a setting is in a profile that only an older JDK activates.
fn is_for_older_jdk(setting: Element, level: u32) -> bool {
    let jdk = setting
        .ancestors()
        .find(|outer| outer.name() == "profile")
        .and_then(|profile| profile.value_of("activation/jdk"));
    jdk.is_some_and(|jdk| !(level..level + 100).any(|later| admits_jdk(jdk, later)))
}
