//! Raises the library in which a test failed, be it declared, managed or brought by another. The table is `libraries.toml`.

use std::sync::{Arc, LazyLock};

use portwright_engine::base::version;
use portwright_engine::build::{Action, Artifact, Build, Coordinates, Dependency, Module};
use portwright_engine::diagnostic::{Diagnostic, On};
use portwright_engine::rule::example::Example;
use portwright_engine::{Meta, Project, Rule, Safety};
use serde::Deserialize;

use super::rule::{Modules, build_repair, diagnostic};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Table {
    libraries: Vec<Row>,
}

/// `libraries.toml` explains the fields.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Row {
    #[serde(default)]
    java: u32,
    packages: Vec<String>,
    artifacts: Vec<String>,
    from: Option<String>,
    below: Option<String>,
    raise: String,
    #[serde(default)]
    properties: Vec<String>,
    bom: Option<Coordinates>,
}

static TABLE: LazyLock<Table> =
    LazyLock::new(|| toml::from_str(include_str!("libraries.toml")).expect("the table is fixed"));

/// Those for this release, without the ones that a row for a later Java replaces.
fn rows(release: u32) -> Vec<&'static Row> {
    let due = || TABLE.libraries.iter().filter(|row| row.java <= release);
    let replaces = |new: &Row, old: &Row| new.java > old.java && new.artifacts == old.artifacts && new.from == old.from;
    due().filter(|row| !due().any(|other| replaces(other, row))).collect()
}

pub(super) fn rule(release: u32) -> Arc<dyn Rule> {
    let raised = |package: &str, library: &str| {
        let row = rows(release).into_iter().find(|row| row.packages[0] == package);
        format!("{library}:{}", row.expect("the table has the examples' libraries").raise)
    };
    let uses = |library: &str| format!("dependencies {{\n    implementation '{library}'\n}}\n");
    let example = |before: &str, after: &str, cause| {
        let example = if before == after {
            Example::unchanged(&uses(before))
        } else {
            Example::rewrites(&uses(before), &uses(after))
        };
        example.at("build.gradle").reported(cause)
    };
    let failed_in = |package| diagnostic("class-version", &[("library", package)]);
    let (old, new) = (
        "org.glassfish.jersey.core:jersey-server:2.25",
        &raised("org.glassfish.jersey", "org.glassfish.jersey.core:jersey-server"),
    );
    let (old_buddy, new_buddy) =
        ("net.bytebuddy:byte-buddy:1.12.1", &raised("net.bytebuddy", "net.bytebuddy:byte-buddy"));
    let meta = Meta::new("repair-old-library", Safety::Review, "Raise the library that fails on the new JDK.")
        .corner("The later version may behave differently, and overrides the one that another library brings.")
        .precaution()
        .on(On::code("class-version|old-byte-buddy|closed-package|unexported-package|missing-class|test-failed"))
        .example(example(old, new, failed_in("jersey.repackaged.org.objectweb.asm")))
        .example(example(old_buddy, new_buddy, diagnostic("old-byte-buddy", &[])))
        .example(example(old, old, failed_in("org.example")));
    build_repair(meta, Modules::All, move |cause, module, project| actions(release, cause, module, project))
}

fn actions(release: u32, cause: &Diagnostic, module: &Module, project: &Project) -> Vec<Action> {
    let package = if cause.code == "old-byte-buddy" { Some("net.bytebuddy") } else { cause.field("library") };
    let Some(package) = package.map(|package| format!("{package}.")) else { return Vec::new() };
    let is_blamed = |row: &&Row| row.packages.iter().any(|start| package.starts_with(&format!("{start}.")));
    rows(release).into_iter().filter(is_blamed).flat_map(|row| row.actions(module, Build::of(project))).collect()
}

impl Row {
    fn names(&self, dependency: &Dependency) -> bool {
        let name = format!("{}:{}", dependency.group, dependency.artifact);
        let fits =
            |pattern: &String| pattern.strip_suffix('*').map_or(name == *pattern, |start| name.starts_with(start));
        self.artifacts.iter().any(fits)
    }

    fn covers(&self, Artifact { dependency, .. }: &Artifact) -> bool {
        self.names(dependency) && dependency.version.as_deref().is_some_and(|version| self.is_too_old(version))
    }

    /// Whether the raise is written, but its poms, which say what else it raises, are not yet downloaded.
    fn awaits_download(&self, module: &Module, build: &Build) -> bool {
        let is_raised = |version: Option<&String>| version == Some(&self.raise);
        let is_absent = |Artifact { dependency, jar, .. }: &Artifact| {
            jar.is_none() && self.names(dependency) && is_raised(dependency.version.as_ref())
        };
        let has_property = self.properties.iter().any(|name| is_raised(module.property(name).as_ref()));
        (has_property && !module.gaps().is_empty()) || module.classpath(build).artifacts.iter().any(is_absent)
    }

    fn is_too_old(&self, present: &str) -> bool {
        self.from.as_ref().is_none_or(|from| !version::is_below(present, from))
            && version::is_below(present, self.below.as_ref().unwrap_or(&self.raise))
    }

    fn actions(&self, module: &Module, build: &Build) -> Vec<Action> {
        let old: Vec<_> = module.classpath(build).artifacts.iter().filter(|found| self.covers(found)).collect();
        if old.is_empty() {
            return Vec::new();
        }
        let property =
            self.properties.iter().find(|name| module.property(name).is_some_and(|set| self.is_too_old(&set)));
        if let Some(name) = property {
            return vec![Action::SetProperty { name: name.clone(), value: self.raise.clone() }];
        }
        if let Some(bom) = self.bom.as_ref().filter(|bom| module.mention_of(bom).is_some()) {
            return vec![Action::RaiseDependency(bom.clone().at(&self.raise))];
        }
        // One that is declared brings its siblings in its own version.
        let has_direct = old.iter().any(|found| found.is_direct);
        let may_declare = !has_direct && !self.awaits_download(module, build) && !is_parent(module, build);
        let mut actions = Vec::new();
        for Artifact { dependency, is_direct, .. } in old {
            let wanted = Coordinates::new(&dependency.group, &dependency.artifact).at(&self.raise);
            if *is_direct || module.managed_version(&dependency.group, &dependency.artifact).is_some() {
                actions.push(Action::RaiseDependency(wanted));
            } else if may_declare && !is_brought_by_sibling(module, build, dependency) {
                actions.push(Action::AddDependency(wanted, dependency.scope));
            }
        }
        actions
    }
}

/// A parent's scope for a library would take the place of the wider one in which its modules get it.
fn is_parent(module: &Module, build: &Build) -> bool {
    let own = module.coordinates();
    build
        .modules()
        .iter()
        .flat_map(Module::parents)
        .any(|parent| parent.group == own.group && parent.artifact == own.artifact)
}

/// Whether another module of the project has it too, and is where it is raised.
fn is_brought_by_sibling(module: &Module, build: &Build, wanted: &Dependency) -> bool {
    let siblings = module.classpath(build).modules.iter().filter_map(|file| build.module_at(*file));
    let mut found = siblings.filter_map(|sibling| sibling.classpath(build).find(&wanted.group, &wanted.artifact));
    found.any(|found| !found.dependency.scope.is_test())
}
