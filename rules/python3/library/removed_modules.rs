use std::sync::Arc;

use portwright_engine::language::PYTHON;
use portwright_engine::language::python::{Resolver, Scopes};
use portwright_engine::{Context, File, Literals, Meta, Native, Node, Rule};

use super::entry::{Entry, is_changed_library, runs_only_on_2};
use super::table::{Replacement, Table, package_of};
use crate::python3::dialect::Evidence;
use crate::python3::is_python;
use crate::python3::repairs::is_carried;

pub(super) fn rule() -> Arc<dyn Rule> {
    let meta =
        Meta::detector("removed-imports", "An import of something that left the standard library and is still needed.")
            .examples(include_str!("removed_modules.examples.yml"));
    Native::on_files(meta.language(PYTHON), is_python, Literals::any_word(["import"]), check).shared()
}

/// The advice for a name that cannot be imported.
fn advice(table: &Table, name: &str) -> Option<&'static str> {
    let (change, rest) = table.find(name)?;
    match change.replacement() {
        Some(Replacement::Gone(advice)) => Some(advice),
        Some(Replacement::Modules(_)) if name == "urllib" => None,
        Some(_) => Some(""),
        // Only some calls of it are ported, so its module decides.
        None => advice(table, name[..name.len() - rest.len()].rsplit_once('.')?.0),
    }
}

fn check<'p>(file: &'p File, context: &mut Context<'p>) {
    let (project, input) = (context.project(), context.project().input());
    // No rule writes such an import.
    let had_one = || {
        let before = input.files().nth(file.id().index()).and_then(Scopes::of);
        before.is_none_or(|scopes| !removed(Resolver::new(input), scopes, |_| true).is_empty())
    };
    let table = Table::of(project);
    let is_suspect = || {
        let imports = file.text().map_or(&[][..], |text| Evidence::kept(text).imports());
        imports.iter().any(|import| advice(table, &import.name).is_some())
    };
    // Only a file of Python 2 is sure to be parsed already; any other is first asked by its tokens.
    let is_worth_a_parse = (file.is_old_dialect() || is_suspect()) && had_one() && is_suspect();
    let Some(scopes) = is_worth_a_parse.then(|| Scopes::of(file)).flatten() else { return };
    let resolver = Resolver::new(project);
    let is_needed =
        |entry: &Entry<'p>| !entry.is_spare(resolver) && !is_carried(project, package_of(&entry.full_name()));
    for (site, reason) in removed(resolver, scopes, is_needed) {
        context.leftover(site, "removed-import", reason);
    }
}

fn removed<'p>(
    resolver: Resolver<'p>,
    scopes: &'p Scopes,
    counts: impl Fn(&Entry<'p>) -> bool,
) -> Vec<(Node<'p>, String)> {
    let (table, mut found) = (Table::of(resolver.project()), Vec::new());
    for statement in scopes.imports() {
        let from = statement.field("module_name");
        let is_library = |module| {
            is_changed_library(resolver, module)
                || (matches!(module.text(), "StringIO" | "cStringIO" | "itertools")
                    && !resolver.is_implicit_relative(module))
        };
        let entries = Entry::all(statement).filter(|entry| is_library(from.unwrap_or(entry.name)) && counts(entry));
        let is_star = |module: &_| {
            statement.child_of_kind("wildcard_import").is_some()
                && is_library(*module)
                && !runs_only_on_2(resolver, statement)
        };
        let star = from.filter(is_star).map(|module| (module, module.text().to_owned()));
        let names = entries.map(|entry| (entry.node, entry.full_name())).chain(star);
        found.extend(names.filter_map(|(site, name)| Some((site, table.gone(&name, advice(table, &name)?)))));
    }
    found
}
