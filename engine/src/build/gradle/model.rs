//! One Gradle project, as far as its scripts can be read without running them.

use std::sync::Arc;

use super::catalog::Catalogs;
use super::declarations::{Notation, Reader, Target, Version, scope_of};
use super::script::{Script, Statement};
use super::variables::Variables;
use crate::base::FileId;
use crate::build::module::Definition;
use crate::build::{Dependency, Repositories, Spot, maven};
use crate::source::Text;

pub(super) const BOOT: &str = "org.springframework.boot";

pub(super) struct Declaration {
    pub statement: Statement,
    pub target: Target,
}

impl Declaration {
    pub fn notation(&self) -> Option<&Notation> {
        match &self.target {
            Target::Library(notation) | Target::Platform(notation) => Some(notation),
            _ => None,
        }
    }

    /// Whether it puts something on a classpath of the project, rather than of the script.
    pub fn is_used(&self) -> bool {
        !["buildscript", "constraints", "dependencyManagement"].iter().any(|block| self.statement.is_inside(block))
    }
}

pub(super) struct PluginUse {
    pub id: String,
    pub version: Version,
    pub statement: Statement,
    /// False where only a version is given.
    pub is_applied: bool,
}

#[derive(Default)]
pub(super) struct Model {
    /// Such as `:lib`.
    pub path: String,
    /// The folder of the build.
    pub root: String,
    pub script: Option<Arc<Script>>,
    /// The outermost `gradle.properties`.
    pub properties: Option<(FileId, Text)>,
    /// What `gradle-wrapper.properties` sets.
    pub wrapper: Variables,
    /// Whether the build has no other project.
    pub is_alone: bool,
    pub is_android: bool,
    /// All that configure it, in the order in which Gradle runs them.
    pub statements: Vec<Statement>,
    pub variables: Variables,
    pub repositories: Repositories,
    pub declarations: Vec<Declaration>,
    pub plugins: Vec<PluginUse>,
    pub boms: Vec<Arc<maven::Model>>,
    pub dependencies: Vec<Dependency>,
    pub gaps: Vec<String>,
}

impl Model {
    /// `visible` are the statements of the settings and of the projects above, which can give a plugin its version.
    pub fn read(mut self, visible: &[Statement], catalogs: &Catalogs) -> Self {
        let reader = Reader { variables: &self.variables, catalogs };
        for (statement, is_own) in
            self.statements.iter().map(|own| (own, true)).chain(visible.iter().map(|other| (other, false)))
        {
            let applied = reader
                .plugin(statement)
                .map(|plugin| (plugin, is_own && !statement.names().ends_with(&["apply", "false"])));
            let plugin =
                applied.or_else(|| reader.tool_version(statement).filter(|_| is_own).map(|plugin| (plugin, false)));
            self.plugins.extend(plugin.map(|((id, version), is_applied)| PluginUse {
                id,
                version,
                statement: statement.clone(),
                is_applied,
            }));
            let is_declaration =
                statement.ancestors().any(|block| matches!(block.names()[..], [.., "dependencies" | "imports"]))
                    && (scope_of(statement.at(0)).is_some()
                        || statement.parent().is_some_and(|block| matches!(block.at(0), "dependencies" | "imports")));
            if is_own && (is_declaration || statement.position("force").is_some()) {
                let targets = reader.targets(statement).into_iter();
                self.declarations.extend(targets.map(|target| Declaration { statement: statement.clone(), target }));
            }
        }
        let is_androids = |name: &str| {
            name.starts_with("com.android.tools.build:")
                || matches!(name, "com.android.application" | "com.android.library")
        };
        self.is_android = self.plugins.iter().any(|plugin| is_androids(&plugin.id))
            || visible.iter().flat_map(Statement::names).any(is_androids);
        self.read_boms();
        self.read_dependencies();
        self
    }

    fn read_boms(&mut self) {
        let platforms = self.declarations.iter().filter_map(|declaration| match &declaration.target {
            Target::Platform(bom) => Some((bom.group.content(), bom.artifact.content(), bom.version.text())),
            _ => None,
        });
        let boot = self.is_applied("io.spring.dependency-management") && self.is_applied(BOOT);
        let boot = boot.then(|| (BOOT, "spring-boot-dependencies", self.boot_version()));
        let (mut boms, mut gaps) = (Vec::new(), Vec::new());
        for (group, artifact, version) in platforms.chain(boot) {
            match version.and_then(|version| self.repositories.model(group, artifact, &version)) {
                Some(bom) => boms.push(bom),
                None => gaps.push(format!("{group}:{artifact} is not in the local repositories")),
            }
        }
        (self.boms, self.gaps) = (boms, gaps);
    }

    pub fn boot_version(&self) -> Option<String> {
        let on_classpath =
            || self.notations(BOOT, "spring-boot-gradle-plugin").find_map(|(_, notation)| notation.version.text());
        self.uses(BOOT).find_map(|plugin| plugin.version.text()).or_else(on_classpath)
    }

    fn read_dependencies(&mut self) {
        let mut found: Vec<Dependency> = Vec::new();
        let mut gaps = Vec::new();
        for Declaration { statement, target } in self.declarations.iter().filter(|declaration| declaration.is_used()) {
            let Some(scope) = scope_of(statement.at(0)) else { continue };
            let blank = Dependency {
                scope,
                has_jar: true,
                exclusions: exclusions(statement),
                spot: Some(statement.spot()),
                ..Dependency::default()
            };
            match target {
                Target::Library(Notation { group, artifact, version, classifier }) => {
                    let (group, artifact) = (group.content().to_owned(), artifact.content().to_owned());
                    let version = version.text().or_else(|| self.managed_version(&group, &artifact));
                    found.push(Dependency { group, artifact, version, classifier: classifier.clone(), ..blank });
                }
                Target::Project(path) => found.push(Dependency { artifact: path.clone(), ..blank }),
                Target::Platform(_) => {}
                Target::Unknown => gaps.push(format!(
                    "only Gradle can tell what `{}` is",
                    statement.spot().content().lines().next().unwrap_or("")
                )),
            }
        }
        found.sort_by_key(|dependency| dependency.scope);
        self.dependencies = found;
        self.gaps.extend(gaps);
    }

    pub fn notations<'a>(
        &'a self,
        group: &str,
        artifact: &str,
    ) -> impl Iterator<Item = (&'a Declaration, &'a Notation)> {
        let all = self.declarations.iter().filter_map(|declaration| Some((declaration, declaration.notation()?)));
        all.filter(move |(_, notation)| notation.is(group, artifact))
    }

    pub fn uses<'a>(&'a self, id: &str) -> impl Iterator<Item = &'a PluginUse> {
        self.plugins.iter().filter(move |plugin| plugin.id == id)
    }

    pub fn is_applied(&self, id: &str) -> bool {
        self.uses(id).any(|plugin| plugin.is_applied)
    }

    /// Where a plugin that compiles Java is applied.
    pub fn java_plugin(&self) -> Option<&PluginUse> {
        let compiles = |id| {
            matches!(
                id,
                "java"
                    | "java-library"
                    | "application"
                    | "war"
                    | "groovy"
                    | "scala"
                    | "java-gradle-plugin"
                    | "org.jetbrains.kotlin.jvm"
            )
        };
        self.plugins.iter().find(|plugin| plugin.is_applied && compiles(plugin.id.trim_start_matches("org.gradle.")))
    }

    /// The version in the wrapper's `distributionUrl`.
    pub fn wrapper_version(&self) -> Option<Spot> {
        let url = self.wrapper.get("distributionUrl")?;
        let start = url.content().rfind("gradle-")? + "gradle-".len();
        let end = ["-bin.zip", "-all.zip"]
            .iter()
            .find_map(|ending| url.content().rfind(ending))
            .filter(|&end| start < end)?;
        Some(Spot { range: url.range.start + start..url.range.start + end, ..url.clone() })
    }
}

fn exclusions(declaration: &Statement) -> Vec<(String, String)> {
    let exclusion = |statement: Statement| {
        let named = |key| statement.position(key).map_or("*", |nth| statement.at(nth + 2)).to_owned();
        let stops_all = matches!(statement.names()[..], ["transitive" | "isTransitive", "false"]);
        (stops_all || statement.at(0) == "exclude").then(|| (named("group"), named("module")))
    };
    declaration.children().filter_map(exclusion).collect()
}
