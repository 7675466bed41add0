//! Derives the rules for an upgrade from the releases themselves. docs/deriving.md describes it.

mod history;
mod indexes;
mod pom;

use std::path::Path;

use anyhow::{Context, Result, ensure};
use portwright_engine::Pack;
use portwright_engine::api::java::JavaIndex;
use portwright_engine::api::python::PythonIndex;
use portwright_engine::api::typescript::TypeScriptIndex;
use portwright_engine::api::{self, Evidence, EvidenceKind, Finding, Operation, Usage};
use portwright_engine::rule::yaml;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use indexes::Published;

use crate::files;
use crate::releases::{Component, Releases};

pub const RULES_FILE: &str = "rules.yml";

#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema)]
pub struct Derived {
    pub component: String,
    pub from: String,
    pub to: String,
    /// `java`, `python` or `javascript`.
    pub language: String,
    /// The releases between the two that were read for notices.
    pub between: Vec<String>,
    /// The rules, and the detectors for what no rule covers.
    pub findings: Vec<Finding>,
    /// What could not be read, and so may have cost some rules.
    pub warnings: Vec<String>,
}

/// With `usage`, only for what that project may use. Make one [`Usage::of`] for all of a project's upgrades.
///
/// An error that is [`Missing`](crate::releases::Missing) means that a release has nothing to read, as with a BOM.
pub fn derive(
    releases: &Releases,
    component: &Component,
    from: &str,
    to: &str,
    usage: Option<&Usage>,
) -> Result<Derived> {
    ensure!(component.compare(from, to).is_lt(), "{to} is not a later release of {component} than {from}");
    derive_across(releases, (component, from), (component, to), usage)
}

/// The same from a release of one artifact to that of another, which takes its place.
pub fn derive_across(
    releases: &Releases,
    (former, from): (&Component, &str),
    (component, to): (&Component, &str),
    usage: Option<&Usage>,
) -> Result<Derived> {
    let request = history::Request { releases, former, component, from, to, usage };
    let mut derived = match component {
        Component::Maven { .. } => request.derive::<JavaIndex>(),
        Component::Python(_) => request.derive::<PythonIndex>(),
        Component::Npm(_) => request.derive::<TypeScriptIndex>(),
    }?;
    if let Some((other, version)) = pom::Pom::of(releases, component, to).ok().and_then(|pom| pom.relocation) {
        let evidence = Evidence::new(EvidenceKind::Stated, to, format!("The pom of {to} relocates it to {other}."));
        let target = format!("{other}:{version}");
        derived.findings.push(Finding::rule(component.to_string(), Operation::ReplaceDependency, target, evidence));
    }
    Ok(derived)
}

/// Whether a release of a Python package has this module.
pub fn has_module(releases: &Releases, package: &Component, version: &str, module: &str) -> bool {
    PythonIndex::load(releases, package, version).is_ok_and(|(release, _)| release.index.has_module(module))
}

impl Derived {
    /// The pack's name, with which each of its rules' ids starts.
    pub fn name(&self) -> String {
        let name = self.component.to_lowercase();
        let words = name.split(|letter: char| !letter.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
        words.collect::<Vec<_>>().join("-")
    }

    fn description(&self) -> String {
        format!("Derived from {} {} and {}", self.component, self.from, self.to)
    }

    pub fn rules(&self) -> impl Iterator<Item = &Finding> {
        self.findings.iter().filter(|finding| finding.remedy.is_some())
    }

    /// The id of the rule whose edits or leftovers come from this finding. A rule holds many.
    pub fn rule_id(&self, finding: &Finding) -> String {
        format!("{}-{}", self.name(), finding.rule_name(&self.language))
    }

    /// The rules as YAML. It is empty if nothing is gone.
    pub fn rules_text(&self) -> String {
        api::rules_text(&self.name(), &format!("{} {}", self.component, self.to), &self.language, &self.findings)
    }

    /// The rules alone: it raises no version. Java's need the old release's jar on the class path.
    pub fn pack(&self) -> Result<Pack> {
        let rules = match self.findings.is_empty() {
            true => Vec::new(),
            false => yaml::from_text(RULES_FILE, &self.rules_text()).context("the derived rules do not load")?,
        };
        Ok(Pack::new(&self.name(), &self.description(), rules))
    }

    /// Writes a pack that declares the upgrade, and so is a `--target` too.
    pub fn write(&self, folder: &Path) -> Result<()> {
        let [name, description, component, to] =
            [&self.name(), &self.description(), &self.component, &self.to].map(|text| Value::from(text.as_str()));
        let upgrade = format!("upgrade: {{ component: {component}, to: {to} }}");
        files::write(
            &folder.join(yaml::MANIFEST_FILE),
            format!("version: 2\nname: {name}\ndescription: {description}\n{upgrade}\n"),
        )?;
        if self.findings.is_empty() { Ok(()) } else { files::write(&folder.join(RULES_FILE), self.rules_text()) }
    }
}
