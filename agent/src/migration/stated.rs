//! The versions of libraries and plugins that the project's files state, before and after.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::Result;
use portwright_engine::Project;
use portwright_engine::base::version;
use portwright_engine::build::Build;
use portwright_engine::ecosystem::Ecosystem;

use super::Migration;
use crate::outcome::VersionChange;
use crate::text::regex;
use crate::trace::hunks::Diff;

pub(super) struct Stated {
    /// Each with whether the project states it, and not a parent or a BOM.
    pub moved: Vec<(VersionChange, bool)>,
    /// The lowest version of each on the branch.
    pub dependencies: BTreeMap<String, Option<String>>,
}

/// What a project's files state of a library or plugin.
struct Statement {
    version: Option<String>,
    /// Whether the version comes from a parent or a BOM.
    is_managed: bool,
}

/// By name and file.
type Statements = BTreeMap<(String, String), Statement>;

impl Migration<'_> {
    /// `whole` is the branch's diff.
    pub(super) fn stated_versions(&self, whole: &Diff) -> Result<Stated> {
        let after = self.open_project(true)?;
        let new = stated(&after, self.plan.ecosystem);
        let moved = moved_versions(&self.stated_before(&after, whole), &new);
        let mut dependencies = Vec::from_iter(new.into_iter().map(|((name, _), it)| (name, it.version)));
        // Of several with one name, the map keeps the last.
        dependencies.sort_by(|(_, a), (_, b)| match (a, b) {
            (Some(a), Some(b)) => version::compare(b, a),
            _ => a.is_some().cmp(&b.is_some()),
        });
        Ok(Stated { moved, dependencies: dependencies.into_iter().collect() })
    }

    fn stated_before(&self, after: &Project, whole: &Diff) -> Statements {
        let (workspace, code) = (self.workspace(), regex(r"\.(java|py|[cm]?[jt]sx?)$"));
        let earlier =
            whole.keys().filter(|path| !code.is_match(path) || path.ends_with("setup.py")).filter_map(|path| {
                Some((after.find(path)?.id(), workspace.bytes_at(&workspace.start, path).unwrap_or_default()))
            });
        stated(&after.as_before(earlier), self.plan.ecosystem)
    }
}

fn moved_versions(old: &Statements, new: &Statements) -> Vec<(VersionChange, bool)> {
    let mut moved = Vec::new();
    for key @ (component, _) in old.keys().chain(new.keys()).collect::<BTreeSet<_>>() {
        let (old, new) = (old.get(key), new.get(key));
        let shown = |it: Option<&Statement>| it.map(|it| it.version.clone().unwrap_or_default());
        let change = VersionChange { component: component.clone(), from: shown(old), to: shown(new), why: None };
        let mut of_component =
            moved.iter().rev().take_while(|(it, _): &&(VersionChange, _)| it.component == *component);
        if change.from != change.to && of_component.all(|(it, _)| *it != change) {
            moved.push((change, old.is_none() || new.is_none_or(|it| !it.is_managed)));
        }
    }
    moved
}

fn stated(project: &Project, ecosystem: Ecosystem) -> Statements {
    let mut all = BTreeMap::new();
    let mut add = |name: String, file, version, is_managed| {
        all.entry((name, project.file(file).path().to_owned())).or_insert(Statement { version, is_managed });
    };
    for it in ecosystem.requirements(project) {
        add(it.name.clone(), it.spot.file, it.shown_version().map(str::to_owned), it.is_managed);
    }
    let modules = if ecosystem == Ecosystem::Maven { Build::of(project).modules() } else { &[] };
    for module in modules {
        for (name, plugin) in module.stated_plugins() {
            add(name.to_owned(), plugin.spot.map_or(module.file(), |spot| spot.file), plugin.version, false);
        }
    }
    all
}
