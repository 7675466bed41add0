//! A repair that writes a detail of its diagnostic as `<<name>>`. It is built anew for each value.

use std::collections::BTreeSet;
use std::sync::Arc;

use serde_json::{Map, Value};

use super::document::{Document, LoadError};
use super::load::Shared;
use super::manifest::Parameters;
use crate::project::Project;
use crate::rule::{Meta, Rule, Trigger};

type Make = fn(Meta, Document, &Shared) -> Result<Arc<dyn Rule>, LoadError>;

pub(super) struct Detailed {
    meta: Meta,
    fields: Map<String, Value>,
    names: BTreeSet<String>,
    shared: Shared,
    make: Make,
}

impl Detailed {
    /// The rule as `make` builds it, or this in its place if it names a detail.
    pub fn wrap(meta: Meta, document: Document, shared: &Shared, make: Make) -> Result<Arc<dyn Rule>, LoadError> {
        let written = meta.on.as_ref().map_or(String::new(), |_| Value::from(document.fields.clone()).to_string());
        let holes = written.split("<<").skip(1).filter_map(|rest| Some(rest.split_once(">>")?.0));
        let is_name = |name: &&str| !name.is_empty() && name.chars().all(|it| it.is_ascii_alphanumeric() || it == '_');
        let names: BTreeSet<_> = holes.filter(is_name).map(str::to_owned).collect();
        if names.is_empty() {
            return make(meta, document, shared);
        }
        // A fault in the rule should show when it is loaded, and not in the middle of a migration.
        let mut trial = document.clone();
        Parameters::of(names.iter().map(|name| (name.as_str(), "x"))).fill(&mut trial.fields);
        make(meta.clone(), trial, shared)?;
        Ok(Arc::new(Self { meta, fields: document.fields, names, shared: shared.clone(), make }))
    }
}

impl Rule for Detailed {
    fn meta(&self) -> &Meta {
        &self.meta
    }

    fn trigger(&self) -> Trigger {
        Trigger::Project
    }

    fn for_project(&self, project: &Project) -> Option<Vec<Arc<dyn Rule>>> {
        let causes = self.meta.on.iter().flat_map(|on| on.find(project));
        let details = causes
            .filter_map(|cause| self.names.iter().map(|name| Some((name.as_str(), cause.field(name)?))).collect());
        // A value that makes no rule, such as one that is no pattern, repairs nothing.
        let build = |values: Vec<_>| {
            let mut fields = self.fields.clone();
            Parameters::of(values).fill(&mut fields);
            (self.make)(self.meta.clone(), Document::made("", fields), &self.shared).ok()
        };
        let rules: Vec<_> = BTreeSet::from_iter(details).into_iter().filter_map(build).collect();
        (!rules.is_empty()).then_some(rules)
    }
}
