//! A rule of `operations`: moves and renames that find every spelling of a name.

mod files;
mod found;
mod java;
mod java_inline;
mod java_members;
mod keys;
mod mentions;
mod moves;
mod python;
mod python_members;
mod script;
mod shape;
mod templates;
mod written;
mod yaml_keys;

use std::collections::BTreeSet;

use serde_json::Value;

pub(super) use keys::plain as plain_key;
pub(super) use written::{MemberName, Operation};

use super::build_actions::BuildActions;
use super::document::{Document, LoadError};
use super::load::Shared;
use super::paths::Paths;
use crate::edit::Change;
use crate::matching::Literals;
use crate::project::history::History;
use crate::project::{File, Project};
use crate::rule::{Context, Meta, Rule, Site, Trigger};
use crate::source::Unreadable;
use crate::syntax::{JAVA, JAVASCRIPT, Lang, PYTHON, javascript, language};
use files::FileOperation;
use found::Found;
use python_members::Fate;
use written::{CreateFile, DeleteFile, MoveFile, Table, is_dotted};

/// The operation, and the code of its leftovers.
const REMOVED: &str = "removed";
/// Where the loader keeps the rule's own `language`.
pub(super) const LANGUAGE_KEY: &str = "operations-language";

pub(super) struct OperationsRule {
    meta: Meta,
    java: java::Operations,
    java_templates: templates::Templates,
    python: python::Operations,
    script: script::Operations,
    files: Vec<FileOperation>,
    keys: keys::Keys,
    literals: Literals,
    actions: BuildActions,
    paths: Paths,
}

/// Whether `operations` do more than report.
pub(super) fn has_edits(operations: &Value) -> bool {
    operations
        .as_array()
        .is_none_or(|all| all.iter().any(|operation| operation.get(REMOVED).or(operation.get("removed-key")).is_none()))
}

/// The language of the operations that could be of any.
fn stated_language(document: &mut Document) -> Result<Option<Lang>, LoadError> {
    let Some(stated) = document.take::<Value>(LANGUAGE_KEY)? else { return Ok(None) };
    let name = stated.get(0).unwrap_or(&stated).as_str().unwrap_or_default();
    match language::named(name) {
        None if name != "text" => Err(document.error("language", format!("unknown language `{name}`"))),
        known => Ok(known.filter(|known| [JAVA, PYTHON].contains(known) || javascript::LANGUAGES.contains(known))),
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
        let language = stated_language(&mut document)?;
        let (java, java_templates, python, script, files, keys, literals) = Default::default();
        let mut rule = Self { meta, java, java_templates, python, script, files, keys, literals, actions, paths };
        operations
            .into_iter()
            .try_for_each(|operation| rule.add(operation, language.unwrap_or(JAVA)))
            .map_err(|cause| document.error("operations", cause))?;
        let implied = rule.python.words().next().map(|_| PYTHON).or(rule.script.words().next().map(|_| JAVASCRIPT));
        rule.meta.language = language.or(implied).or(Some(JAVA));
        let words = rule.java.words().chain(rule.java_templates.words()).chain(rule.python.words());
        let words: BTreeSet<_> = words.chain(rule.script.words()).collect();
        // A key has too many spellings.
        if rule.keys.is_empty() {
            rule.literals = Literals::any_text(words);
        }
        Ok(rule)
    }

    fn add(&mut self, operation: Operation, language: Lang) -> Result<(), String> {
        use java_members::Action;
        let (member, action) = match operation {
            Operation::MoveType(table) => return self.java.move_types(table.rows(is_dotted)?),
            Operation::MovePackage(table) => return self.java.moves.add(table.rows(is_dotted)?),
            Operation::MoveName(table) => return self.move_names(table),
            Operation::MoveModule(table) => {
                table.rows(script::is_module)?.into_iter().for_each(|(from, to)| self.script.move_module(&from, to));
                return Ok(());
            }
            Operation::Inline(table) => {
                return table.pairs()?.into_iter().try_for_each(|(member, template)| {
                    let member = MemberName::parse(&member)?;
                    java_inline::check_template(&member, &template)?;
                    self.java.add_member(member, Action::Inline(template));
                    Ok(())
                });
            }
            Operation::Replace(table) => {
                let templates = match language.name() {
                    "java" => &mut self.java_templates,
                    "python" => &mut self.python.templates,
                    _ => &mut self.script.templates,
                };
                return table.pairs()?.into_iter().try_for_each(|(from, to)| templates.replace(language, &from, to));
            }
            Operation::Removed(table) => {
                return table.into_iter().try_for_each(|(name, reason)| match language.name() {
                    "java" => self.java.remove(&name, reason),
                    "python" => self.python.remove(name, reason),
                    _ => self.script.remove(name, reason),
                });
            }
            Operation::CreateFile(CreateFile { beside, holding, path, text }) => {
                return self.add_file(&beside, holding, files::Action::Create { path, text });
            }
            Operation::MoveFile(MoveFile { from, holding, to }) => {
                return self.add_file(&from, holding, files::Action::Move(to));
            }
            Operation::DeleteFile(DeleteFile { files, holding }) => {
                return self.add_file(&files, holding, files::Action::Delete);
            }
            Operation::RenameKey(table) => return self.keys.add(table.rows(keys::is_key)?),
            Operation::RemovedKey(table) => {
                self.keys.removed.extend(table.into_iter().map(|(key, reason)| (keys::plain(&key), reason)));
                return Ok(());
            }
            Operation::AddKey(table) => {
                self.keys.added.extend(table);
                return Ok(());
            }
            Operation::RenameKeyword(rename) => {
                return rename.parts().map(|(member, to)| self.python.add_member(member, Fate::Keyword(to)));
            }
            Operation::PassByKeyword(places) => {
                return places.parts().map(|(member, names)| self.python.add_member(member, Fate::Keywords(names)));
            }
            Operation::RenameMethod(rename) if language == PYTHON => {
                return rename.parts().map(|(member, to)| self.python.add_member(member, Fate::Method(to)));
            }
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

    fn move_names(&mut self, table: Table) -> Result<(), String> {
        let rows = table.rows(|name| is_dotted(name) || script::is_symbol(name))?;
        let (of_script, of_python): (Vec<_>, Vec<_>) =
            rows.into_iter().partition(|(from, to)| script::is_symbol(from) || script::is_symbol(to));
        of_script.into_iter().try_for_each(|(from, to)| self.script.move_name(from, to))?;
        self.python.moves.add(of_python)
    }

    fn add_file(&mut self, glob: &str, holding: Option<String>, action: files::Action) -> Result<(), String> {
        FileOperation::new(glob, holding, action).map(|operation| self.files.push(operation))
    }

    fn has_templates_for(&self, file: &File) -> bool {
        file.language() == Some(JAVA) && !self.java_templates.is_empty()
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
        for file in context.project().files().filter(|file| self.paths.admit(file)) {
            mentions::check_file_name(&self.java.moves, file, context);
            self.files.iter().for_each(|operation| operation.check(file, context));
        }
    }

    fn prepare(&self, project: &Project) {
        if self.python.asks_types() {
            PYTHON.semantics().prepare(project);
        }
    }

    fn applies_to(&self, file: &File) -> bool {
        let is_meant = self.java.reads(file)
            || self.has_templates_for(file)
            || self.script.reads(file)
            || self.python.reads(file)
            || self.keys.reads(file);
        is_meant && self.paths.admit(file) && file.unreadable() != Some(Unreadable::Binary)
    }

    fn check_file(&self, file: &File, context: &mut Context) {
        let Ok(source) = file.read() else { return };
        let (text, mut found) = (&source.text, Found::default());
        if self.has_templates_for(file) {
            self.java_templates.check(file, text, context, &mut found);
        }
        if self.script.reads(file) {
            self.script.check(file, text, context, &mut found);
        }
        if self.java.reads(file) {
            self.java.check(file, text, context, &mut found);
        }
        if self.python.reads(file) {
            self.python.check(file, text, context, &mut found);
        }
        if self.keys.reads(file) {
            self.keys.check(file, text, &mut found);
        }
        found.nest();
        let site = |range| Site { file: file.id(), text, range };
        // The rule's own edits hide what it has left, and make types unknown, so its first look at a file counts.
        let has_edited = |history: &History| history.replacements().iter().any(|it| it.author.rule == self.meta.id);
        if !file.history().is_some_and(has_edited) {
            let report = |context: &mut Context| {
                found.leftovers.into_iter().for_each(|(range, refusal)| context.report(site(range), Err(refusal)));
            };
            context.revising(report, |finding| {
                finding.is_lasting = !found.edits.is_empty();
                true
            });
        }
        // A scan lists each site.
        if !context.wants_changes() {
            return found.edits.into_iter().for_each(|it| context.rewrite(site(it.site), it.change));
        }
        let Some(first) = found.edits.iter().map(|it| it.site.clone()).min_by_key(|range| range.start) else {
            return;
        };
        let change = found.edits.into_iter().fold(Change::default(), |all, it| all.and(it.change));
        if let Some(outcome) = self.actions.join(context.project(), file.id(), Some(change)) {
            context.report(site(first), outcome);
        }
    }
}
