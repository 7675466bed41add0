//! The version of each component that a project is on, and where that is stated.

use jiff::civil::Date;
use portwright_engine::Project;
use portwright_engine::base::version;
use portwright_engine::ecosystem::{Ecosystem, Requirement};
use serde::Serialize;

use super::lifecycles;
use super::start::Start;

#[derive(Debug, Clone, Serialize, schemars::JsonSchema)]
pub struct Item {
    pub component: String,
    /// A range where no release is pinned or locked. `None` if the version is not known.
    pub version: Option<String>,
    /// The file that was believed. `None` if none states it.
    pub path: Option<String>,
    /// For a runtime, why this version was taken.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reason: Option<String>,
    /// For a runtime, all that the project's files state.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub evidence: Vec<Evidence>,
    /// The day by which its security updates end, as YYYY-MM-DD.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(with = "Option<String>")]
    pub end_of_life: Option<Date>,
}

#[derive(Debug, Clone, Serialize, schemars::JsonSchema)]
pub struct Evidence {
    pub version: String,
    pub path: String,
}

impl Item {
    fn new(component: &str, version: Option<&str>, path: Option<&str>) -> Self {
        let line = lifecycles::ALL.get(component).zip(version).and_then(|(lines, version)| lines.line_of(version));
        Self {
            component: component.to_owned(),
            version: version.map(str::to_owned),
            path: path.map(str::to_owned),
            reason: None,
            evidence: Vec::new(),
            end_of_life: line.map(|line| line.ends),
        }
    }
}

/// The requirement with the lowest version among those that a name or a glob means.
pub fn lowest<'r>(requirements: &'r [Requirement], library: &str) -> Option<&'r Requirement> {
    let glob = globset::Glob::new(library).ok()?.compile_matcher();
    let meant = requirements.iter().filter(|it| glob.is_match(&it.name) || it.ecosystem.normal(library) == it.name);
    meant.min_by(|a, b| match (a.lowest_version(), b.lowest_version()) {
        (Some(a), Some(b)) => version::compare(a, b),
        (a, b) => b.cmp(&a),
    })
}

/// Runtimes, then frameworks, then each library once for each of its versions.
pub fn items(project: &Project, starts: &[Start], requirements: &[Requirement]) -> Vec<Item> {
    let of_runtime = |Start { ecosystem, version, path, reason, statements, .. }: &Start| Item {
        reason: Some(reason.clone()),
        evidence: statements.iter().map(|it| Evidence { version: it.version.clone(), path: it.path.clone() }).collect(),
        ..Item::new(ecosystem.runtime(), Some(version), path.as_deref())
    };
    let item =
        |name: &str, it: &Requirement| Item::new(name, it.shown_version(), Some(project.file(it.spot.file).path()));
    let frameworks = lifecycles::ALL
        .iter()
        .filter_map(|(name, framework)| Some(item(name, lowest(requirements, framework.artifacts.as_ref()?)?)));
    let mut libraries: Vec<_> = requirements.iter().collect();
    libraries
        .sort_by_key(|it| (it.ecosystem, &it.name, it.shown_version().is_none(), it.shown_version(), it.is_managed));
    libraries.dedup_by(|later, it| {
        later.name == it.name && later.shown_version().is_none_or(|version| Some(version) == it.shown_version())
    });
    // A package may be named like a runtime.
    let libraries = libraries.into_iter().map(|it| Item { end_of_life: None, ..item(&it.name, it) });
    starts.iter().map(of_runtime).chain(frameworks).chain(libraries).collect()
}

pub fn requirements(project: &Project, ecosystems: &[Ecosystem]) -> Vec<Requirement> {
    ecosystems.iter().flat_map(|ecosystem| ecosystem.requirements(project)).collect()
}
