//! A rule of `operations`: moves and renames that find every spelling of a name.

mod java;
mod java_members;
mod keys;
mod mentions;
mod moves;
mod python;
mod written;
mod yaml_keys;

use std::collections::BTreeSet;
use std::ops::Range;

pub(super) use written::Operation;

use super::build_actions::BuildActions;
use super::document::{Document, LoadError};
use super::load::Shared;
use super::paths::Paths;
use crate::base::Refusal;
use crate::edit::Change;
use crate::matching::Literals;
use crate::project::File;
use crate::rule::{Context, Meta, Rule, Site, Trigger};
use crate::source::Unreadable;
use crate::syntax::{JAVA, PYTHON};
use written::{MemberName, is_dotted};

/// With more words than this, a search for each costs more than to look at every file.
const MOST_LITERALS: usize = 64;

pub(super) struct OperationsRule {
    meta: Meta,
    java: java::Operations,
    python: python::Operations,
    keys: keys::Keys,
    literals: Literals,
    actions: BuildActions,
    paths: Paths,
}

/// What the operations make of one file.
#[derive(Default)]
struct Found {
    /// Where each edit is, and the edit. They only work together, as an import does with its uses.
    edits: Vec<(Range<usize>, Change)>,
    leftovers: Vec<(Range<usize>, Refusal)>,
}

impl Found {
    fn add(&mut self, site: Range<usize>, outcome: Result<impl Into<Change>, Refusal>) {
        match outcome {
            Ok(change) => self.edits.push((site, change.into())),
            Err(refusal) => self.leftovers.push((site, refusal)),
        }
    }

    fn edit(&mut self, site: Range<usize>, change: impl Into<Change>) {
        self.add(site, Ok(change));
    }

    fn leave(&mut self, site: Range<usize>, code: &str, reason: impl Into<String>) {
        self.leftovers.push((site, Refusal::new(code, reason)));
    }
}

impl OperationsRule {
    pub fn new(meta: Meta, mut document: Document, shared: &Shared) -> Result<Self, LoadError> {
        let keys = ["rule", "fix", "where", "constraints", "transform", "utils", "rewriters"];
        if let Some(key) = keys.into_iter().find(|key| document.fields.contains_key(*key)) {
            return Err(document.error(key, format!("a rule with `operations` has no `{key}`")));
        }
        let operations: Vec<Operation> = document.take("operations")?.unwrap_or_default();
        if operations.is_empty() {
            return Err(document.error("operations", "the list of operations is empty"));
        }
        let (actions, paths) = (BuildActions::take(&mut document)?, Paths::new(&document, shared)?);
        let (java, python, keys, literals) = Default::default();
        let mut rule = Self { meta, java, python, keys, literals, actions, paths };
        operations
            .into_iter()
            .try_for_each(|operation| rule.add(operation))
            .map_err(|cause| document.error("operations", cause))?;
        rule.meta.language = Some(if rule.python.words().next().is_some() { PYTHON } else { JAVA });
        // A key has too many spellings.
        let words: BTreeSet<_> = rule.java.words().chain(rule.python.words()).map(regex::escape).collect();
        if rule.keys.is_empty() && words.len() <= MOST_LITERALS {
            rule.literals = Literals::of_regex(&Vec::from_iter(words).join("|"));
        }
        Ok(rule)
    }

    fn add(&mut self, operation: Operation) -> Result<(), String> {
        use java_members::Action;
        let (member, action) = match operation {
            Operation::MoveType(table) => return self.java.move_types(table.rows(is_dotted)?),
            Operation::MovePackage(table) => return self.java.moves.add(table.rows(is_dotted)?),
            Operation::MoveName(table) => return self.python.moves.add(table.rows(is_dotted)?),
            Operation::RenameKey(table) => return self.keys.add(table.rows(keys::is_key)?),
            Operation::RenameKeyword(rename) => return rename.parts().map(|parts| self.python.keywords.push(parts)),
            Operation::RenameMethod(rename) => rename.parts().map(|(member, to)| (member, Action::Method(to)))?,
            Operation::RenameField(rename) => rename.parts().map(|(member, to)| (member, Action::Field(to)))?,
            Operation::RenameAttribute(rename) => rename.parts().map(|(member, to)| (member, Action::Attribute(to)))?,
            Operation::ChangeArguments(written) => {
                let member = MemberName::parse(&written.of)?;
                let action = Action::arguments(&member, &written.to)?;
                (member, action)
            }
        };
        self.java.add_member(member, action);
        Ok(())
    }
}

impl Rule for OperationsRule {
    fn meta(&self) -> &Meta {
        &self.meta
    }

    fn trigger(&self) -> Trigger {
        Trigger::Files { literals: self.literals.clone() }
    }

    fn triggers(&self) -> Vec<Trigger> {
        vec![self.trigger(), Trigger::Project]
    }

    fn check_project(&self, context: &mut Context) {
        mentions::check_file_names(&self.java.moves, context);
    }

    fn applies_to(&self, file: &File) -> bool {
        let is_meant = self.java.reads(file) || self.python.reads(file) || self.keys.reads(file);
        is_meant && self.paths.admit(file) && !matches!(file.read(), Err(Unreadable::Binary))
    }

    fn check_file(&self, file: &File, context: &mut Context) {
        let Ok(source) = file.read() else { return };
        let (text, mut found) = (&source.text, Found::default());
        if self.java.reads(file) {
            self.java.check(file, text, context, &mut found);
        }
        if self.python.reads(file) {
            self.python.check(file, context, &mut found);
        }
        if self.keys.reads(file) {
            self.keys.check(file, text, &mut found);
        }
        let site = |range| Site { file: file.id(), text, range };
        found.leftovers.into_iter().for_each(|(range, refusal)| context.report(site(range), Err(refusal)));
        // A scan lists each site.
        if !context.wants_changes() {
            return found.edits.into_iter().for_each(|(range, change)| context.rewrite(site(range), change));
        }
        let Some(first) = found.edits.iter().map(|(range, _)| range.clone()).min_by_key(|range| range.start) else {
            return;
        };
        let change = found.edits.into_iter().fold(Change::default(), |all, (_, change)| all.and(change));
        if let Some(outcome) = self.actions.join(context.project(), file.id(), Some(change)) {
            context.report(site(first), outcome);
        }
    }
}
