use std::sync::Arc;

use portwright_engine::language::PYTHON;
use portwright_engine::language::python::{Resolver, Scopes, Target, standard};
use portwright_engine::{Change, Context, Edit, File, Literals, Meta, Native, Node, NodeId, Rule, Safety};
use rustc_hash::FxHashSet;

use super::entry::{self, Entry, Import, is_changed_library, runs_only_on_2};
use super::table::{Replacement, Table};
use super::uses::Use;
use crate::python3::is_python;

mod member;
mod module;

pub(super) fn rule(to: u32) -> Arc<dyn Rule> {
    let meta = Meta::new("moved-names", Safety::Safe, "Many modules and names of the standard library moved or left.")
        .corner(&Table::between(false, to).corners(false))
        .examples(include_str!("moved.examples.yml"));
    Native::on_files(meta.language(PYTHON), is_python, Literals::any_word(["import"]), check).shared()
}

/// The porting of one file's imports.
struct Porter<'p> {
    resolver: Resolver<'p>,
    scopes: &'p Scopes,
    table: &'static Table,
    /// The uses that change together with their import.
    settled: FxHashSet<NodeId>,
    /// The modules that each block already imports.
    imported: Vec<(Option<Node<'p>>, String)>,
}

fn check<'p>(file: &'p File, context: &mut Context<'p>) {
    let table = Table::of(context.project());
    let is_worth_a_parse = file.is_old_dialect() || file.text().is_ok_and(|text| table.may_concern(text));
    let Some(scopes) = is_worth_a_parse.then(|| Scopes::of(file)).flatten() else { return };
    let resolver = Resolver::new(context.project());
    let mut porter = Porter { resolver, scopes, table, settled: FxHashSet::default(), imported: Vec::new() };
    let mut live = Vec::new();
    for statement in
        scopes.imports().filter(|statement| statement.kind() != "future_import_statement" && !statement.has_error())
    {
        let (mut change, mut entries) = (Change::default(), Vec::new());
        for entry in Entry::all(statement) {
            let is_live = entry.is_changed_library(resolver) && !entry.is_spare(resolver);
            live.extend(is_live.then_some(entry));
            let imports = match entry.from {
                _ if !is_live => None,
                Some(_) => porter.member(entry, &mut change),
                None => porter.module(entry, &mut change, context),
            };
            if imports.is_none() && entry.from.or(entry.alias).is_none() {
                porter.imported.push((statement.parent(), entry.full_name()));
            }
            entries.push((entry, imports.unwrap_or_else(|| vec![Import::as_written(entry)])));
        }
        if entries.iter().any(|(entry, imports)| imports[..] != [Import::as_written(*entry)]) {
            change.edits.extend(entry::restate(statement, &entries));
        }
        if statement.child_of_kind("wildcard_import").is_some() {
            porter.star(statement, &mut change, context);
        }
        if !change.is_empty() {
            context.rewrite(statement, change);
        }
    }
    for entry in live {
        let meaning = entry.meaning();
        // Such an import is a leftover itself, which says enough.
        let is_gone =
            |(change, _): (&super::table::Change, _)| matches!(change.replacement(), Some(Replacement::Gone(_)));
        let stays_broken = table.find(&entry.full_name()).is_some_and(is_gone);
        for root in resolver.variable(entry.local).into_iter().flat_map(|variable| variable.reached_by(entry.local)) {
            let Some(found) = Use::of(table, root, &meaning).filter(|found| !found.is_dead(resolver)) else { continue };
            let outcome = porter.settled.insert(root.id()).then(|| found.port(context)).flatten();
            if let Some(outcome) = outcome.filter(|outcome| outcome.is_ok() || !stays_broken) {
                // Only a use that loses its variable can leave the import idle.
                let keeps_root = |change: &Change| change.edits.iter().all(|edit| edit.range.start > root.start());
                context.report(
                    found.node,
                    outcome.map(
                        |change| if keeps_root(&change) { change } else { change.releasing(file.id(), root.text()) },
                    ),
                );
            }
        }
    }
}

impl<'p> Porter<'p> {
    /// Ports a use as part of its import's change, or reports it.
    fn port_with(&mut self, found: &Use<'p>, change: &mut Change, context: &mut Context) {
        self.settled.insert(found.root.id());
        match found.port(context) {
            Some(Ok(mut own)) => {
                own.edits = own.edits.into_iter().map(Edit::shared).collect();
                *change = std::mem::take(change).and(own);
            }
            Some(refusal) => context.report(found.node, refusal),
            None => {}
        }
    }

    fn star(&mut self, statement: Node<'p>, change: &mut Change, context: &mut Context) {
        let resolver = self.resolver;
        let Some(module) = statement.field("module_name").filter(|module| is_changed_library(resolver, *module)) else {
            return;
        };
        if runs_only_on_2(resolver, statement) {
            return;
        }
        let home = match self.table.get(module.text()).and_then(|change| change.replacement()) {
            Some(Replacement::Modules(homes)) => Some(homes[0]),
            _ => None,
        };
        change.edits.extend(home.map(|home| Edit::replace(module, home)));
        for root in self.scopes.free_uses().filter(|root| !standard::is_builtin(root.text())) {
            let name = format!("{}.{}", module.text(), root.text());
            let is_from_here = || resolver.targets(root).contains(&Target::Starred(name.clone()));
            let Some(found) =
                self.table.get(&name).filter(|_| is_from_here()).and_then(|_| Use::of(self.table, root, &name))
            else {
                continue;
            };
            if home.is_some() {
                self.port_with(&found, change, context);
            } else if let Some(outcome) = found.port(context) {
                context.report(found.node, outcome);
            }
        }
    }

    /// Whether the uses of an entry can take the name of this import without meeting another variable.
    fn is_free(&self, entry: Entry<'p>, name: &str, meaning: &str) -> bool {
        let Some(variable) = self.resolver.variable(entry.local) else { return false };
        let is_same = |binding: portwright_engine::language::python::Binding| {
            binding.name.parent().and_then(Entry::of).is_some_and(|other| {
                binding.kind == portwright_engine::language::python::BindingKind::Import && other.meaning() == meaning
            })
        };
        let mut sites = variable.uses().chain([entry.local]);
        let is_hidden =
            |site| self.scopes.scope_at(site).lookup(name).is_some_and(|other| !other.bindings().all(is_same));
        let is_builtin = meaning.starts_with("builtins.");
        !sites.any(is_hidden) && (is_builtin || !self.scopes.free_uses().any(|free| free.text() == name))
    }
}
