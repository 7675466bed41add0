//! A rule's `build`: what it asks of the module that holds its match.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::document::{Document, LoadError};
use super::provide::Offers;
use crate::base::version::Version;
use crate::base::{FileId, Refusal};
use crate::build::{Action, Build};
use crate::ecosystem::Ecosystem;
use crate::edit::Change;
use crate::project::Project;
use crate::rule::{Context, Meta, Rule, Trigger};

#[derive(Default, Deserialize)]
pub(super) struct BuildActions(Vec<Action>);

impl BuildActions {
    pub fn take(document: &mut Document) -> Result<Self, LoadError> {
        Ok(document.take("build")?.unwrap_or_default())
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// `fix` together with what the build of `file` needs. `None` if there is no fix and the build is as wanted.
    pub fn join(&self, project: &Project, file: FileId, fix: Option<Change>) -> Option<Result<Change, Refusal>> {
        if self.is_empty() {
            return fix.map(Ok);
        }
        let modules = Build::of(project).require_modules_of(project.file(file));
        let pairs =
            |modules: Vec<_>| modules.into_iter().flat_map(|module| self.0.iter().map(move |action| (module, action)));
        match (modules.and_then(|modules| Build::apply(pairs(modules))), fix) {
            (Ok(change), None) if change.is_empty() => None,
            (outcome, fix) => Some(outcome.map(|change| fix.unwrap_or_default().and(change))),
        }
    }
}

/// A rule of `language: build`, which has actions for every module and matches nothing.
pub(super) struct BuildRule {
    meta: Meta,
    actions: BuildActions,
    /// The lowest release of each Python or npm package, where the project asks for it.
    packages: BTreeMap<String, Version>,
    offers: Option<Offers>,
}

impl BuildRule {
    pub fn new(meta: Meta, mut document: Document) -> Result<Self, LoadError> {
        let actions = BuildActions::take(&mut document)?;
        let packages: BTreeMap<_, _> = document.take("require")?.unwrap_or_default();
        let offers: Option<Offers> = document.take("provide")?;
        if let Some(key) =
            ["rule", "fix", "where", "files", "ignores"].into_iter().find(|key| document.fields.contains_key(*key))
        {
            return Err(document.error(key, format!("a rule of the language `build` has no `{key}`")));
        }
        if actions.is_empty() && packages.is_empty() && offers.is_none() {
            return Err(document.error("language", "the rule has no actions under `build`, and no `require`"));
        }
        Ok(Self { meta, actions, packages, offers })
    }
}

impl Rule for BuildRule {
    fn meta(&self) -> &Meta {
        &self.meta
    }

    fn trigger(&self) -> Trigger {
        Trigger::Project
    }

    fn check_project(&self, context: &mut Context) {
        for ecosystem in [Ecosystem::Python, Ecosystem::Npm].into_iter().filter(|_| !self.packages.is_empty()) {
            for requirement in ecosystem.requirements(context.project()) {
                let wanted = self.packages.iter().find(|(name, _)| ecosystem.normal(name) == requirement.name);
                if let Some(outcome) = wanted.and_then(|(_, version)| requirement.raise(&version.0).transpose()) {
                    context.report(&requirement.spot, outcome.map(Change::from));
                }
            }
        }
        let modules = Build::of(context.project()).modules().iter();
        let asked = modules.flat_map(|module| {
            self.actions.0.iter().map(move |action| (module, module.spot().clone(), action.clone()))
        });
        let project = context.project();
        Build::report(context, asked.chain(self.offers.iter().flat_map(|offers| offers.requests(project))));
    }
}
