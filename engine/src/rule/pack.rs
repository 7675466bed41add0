//! An ordered set of rules, and the user's choice among them.

use std::sync::Arc;

use super::{Declared, Meta, Rule};
use crate::base::Safety;
use crate::project::{Dialect, Project};

pub type MakeDialect = fn(&Project) -> Arc<dyn Dialect>;

#[derive(Clone)]
pub struct Pack {
    pub name: String,
    pub description: String,
    /// Of two changes with the same extent, that of the earlier rule goes first.
    pub rules: Vec<Arc<dyn Rule>>,
    /// The old dialect that the pack reads.
    pub dialect: Option<MakeDialect>,
    /// Whether a phase goes over the files that it changed until nothing matches. If not, it goes again only
    /// where a change had to wait, which is enough when no rule acts on what another of its phase wrote.
    pub repeats: bool,
    pub declared: Declared,
    /// Whether it came with Portwright. The gate trusts no other pack's edits to assertions.
    pub is_built_in: bool,
}

impl Pack {
    pub fn new(name: &str, description: &str, rules: Vec<Arc<dyn Rule>>) -> Self {
        let (name, description, declared) = (name.to_owned(), description.to_owned(), Declared::default());
        Self { name, description, rules, dialect: None, repeats: true, declared, is_built_in: false }
    }

    /// This pack with the rules of `base` before its own. One of its own takes the place of one with the same id.
    pub fn extending(mut self, base: Self) -> Self {
        let own = std::mem::take(&mut self.rules);
        self.rules = base.rules;
        self.rules.retain(|rule| own.iter().all(|it| it.meta().id != rule.meta().id));
        self.rules.extend(own);
        self.declared.diagnoses.extend(base.declared.diagnoses);
        self.declared.afterwards.extend(base.declared.afterwards);
        for (runtime, versions) in base.declared.runtimes {
            self.declared.runtimes.entry(runtime).or_insert(versions);
        }
        Self { dialect: self.dialect.or(base.dialect), repeats: self.repeats && base.repeats, ..self }
    }

    /// Just these rules and those that they need, without the pack's upgrade. With no ids, the whole pack.
    pub fn only(mut self, ids: &[String]) -> Result<Self, UnknownRule> {
        if ids.is_empty() {
            return Ok(self);
        }
        Choice { only: ids.to_vec(), ..Choice::default() }.check(std::slice::from_ref(&self))?;
        let mut wanted = ids.to_vec();
        let mut next = 0;
        while let Some(id) = wanted.get(next) {
            let named = self.rules.iter().filter(|rule| *rule.meta().id == **id);
            let needed: Vec<_> =
                named.flat_map(|rule| &rule.meta().needs).filter(|it| !wanted.contains(it)).cloned().collect();
            wanted.extend(needed);
            next += 1;
        }
        self.rules.retain(|rule| wanted.iter().any(|id| **id == *rule.meta().id));
        let name = format!("{}:{}", self.name, ids.join(","));
        Ok(Self { name, declared: Declared { diagnoses: self.declared.diagnoses, ..Declared::default() }, ..self })
    }

    /// The pack as it runs on `project`. See [`Rule::for_project`].
    pub(crate) fn for_project(&self, project: &Project) -> Self {
        let rules = self.rules.iter().flat_map(|rule| rule.for_project(project).unwrap_or_else(|| vec![rule.clone()]));
        Self { rules: rules.collect(), ..self.clone() }
    }

    pub fn reads_project(&self) -> bool {
        self.dialect.is_some() || self.rules.iter().any(|rule| rule.meta().is_conditional || rule.reads_project())
    }
}

/// Which rules run.
#[derive(Debug, Clone, Default)]
pub struct Choice {
    /// If there are any, no other rule runs.
    pub only: Vec<String>,
    pub skip: Vec<String>,
    pub style: bool,
    /// Changes graded `review` become leftovers.
    pub safe_only: bool,
}

#[derive(Debug, thiserror::Error)]
#[error("no rule has the id `{id}`{}", nearest.as_ref().map_or(String::new(), |id| format!("; did you mean `{id}`?")))]
pub struct UnknownRule {
    id: String,
    nearest: Option<String>,
}

impl Choice {
    pub fn includes(&self, rule: &Meta) -> bool {
        let is_in = |ids: &[String]| ids.iter().any(|id| **id == *rule.id);
        let by_default = self.only.is_empty()
            && rule.on.is_none()
            && (rule.safety != Some(Safety::Style) || (self.style && !self.safe_only));
        (by_default || is_in(&self.only)) && !is_in(&self.skip)
    }

    /// A misspelled id would silently choose the wrong rules.
    pub fn check(&self, packs: &[Pack]) -> Result<(), UnknownRule> {
        let known: Vec<_> = packs.iter().flat_map(|pack| &pack.rules).map(|rule| &*rule.meta().id).collect();
        match self.only.iter().chain(&self.skip).find(|id| !known.contains(&id.as_str())) {
            Some(id) => {
                let nearest = similar::get_close_matches(id.as_str(), &known, 1, 0.6).first().map(|&id| id.to_owned());
                Err(UnknownRule { id: id.clone(), nearest })
            }
            None => Ok(()),
        }
    }
}
