//! `import module`.

use std::collections::BTreeSet;

use portwright_engine::language::python::BindingKind;
use portwright_engine::{Change, Context, Edit, Node, Safety};

use super::Porter;
use crate::python3::library::entry::{Entry, Import, is_public};
use crate::python3::library::table::{Replacement, package_of};
use crate::python3::library::uses::Use;
use crate::python3::writing::{is_target, rename};

/// Whether a name is in `del`, `global` or `nonlocal`, where a dotted name cannot stand for it.
fn names_the_variable(name: Node) -> bool {
    is_target(name)
        || name.parent().is_some_and(|parent| matches!(parent.kind(), "global_statement" | "nonlocal_statement"))
}

impl<'p> Porter<'p> {
    /// What takes the place of the entry, if anything must. The edits of its uses go to `change`.
    pub(super) fn module(
        &mut self,
        entry: Entry<'p>,
        change: &mut Change,
        context: &mut Context,
    ) -> Option<Vec<Import>> {
        let (old, meaning) = (entry.full_name(), entry.meaning());
        let variable = self.resolver.variable(entry.local)?;
        let homes = match self.table.get(&old)?.replacement()? {
            Replacement::Modules(homes) => homes,
            _ => {
                let is_idle =
                    variable.uses().next().is_none() && entry.statement.ancestor(&["try_statement"]).is_none();
                return (is_idle && !is_public(self.resolver, self.scopes, variable)).then(Vec::new);
            }
        };
        let is_inside =
            |name: &str| name.strip_prefix(&old).is_some_and(|rest| rest.is_empty() || rest.starts_with('.'));
        let uses = variable.uses().filter_map(|root| Use::of(self.table, root, &meaning));
        let uses = uses.filter(|found| is_inside(&found.name) && !found.is_dead(self.resolver));
        let (bare, uses): (Vec<_>, Vec<_>) =
            uses.partition(|found| homes[0].contains('.') && names_the_variable(found.root));
        let package = package_of(homes[0]);
        let keeps_package = entry.alias.is_none() && package == entry.local.text();
        // Python 3's own `import urllib` only loads the package.
        if keeps_package && uses.is_empty() && variable.uses().next().is_some() {
            return None;
        }
        let is_plain = |binding: portwright_engine::language::python::Binding| {
            binding.kind == BindingKind::Import
                && binding.name.parent().and_then(Entry::of).is_some_and(|other| other.from.or(other.alias).is_none())
        };
        let takes_new_name = keeps_package
            || (bare.is_empty()
                && variable.bindings().all(is_plain)
                && self.is_free(entry, package, package)
                && !is_public(self.resolver, self.scopes, variable));

        let home_of = |new: &str| {
            homes.iter().copied().find(|home| new.rsplit_once('.').is_some_and(|(module, _)| module == *home))
        };
        let mut needed = BTreeSet::new();
        self.settled.extend(bare.iter().map(|found| found.root.id()));
        for found in &uses {
            let new = self.table.new_name(&found.name);
            let home = new.as_deref().and_then(home_of).filter(|&home| takes_new_name || home == homes[0]);
            let edit = match (new, home) {
                (Some(new), Some(_)) if takes_new_name => Some(rename(found.node, new)),
                (Some(new), Some(_)) => {
                    found.node.field("attribute").map(|old| rename(old, new.rsplit('.').next().unwrap_or("")))
                }
                (Some(_), None) if found.name != old => {
                    self.port_with(found, change, context);
                    continue;
                }
                (None, _) if matches!(found.change.replacement(), Some(Replacement::Code(_))) => {
                    self.port_with(found, change, context);
                    continue;
                }
                // The module itself, or a name that left it.
                (new, _) => {
                    if new.is_none() && !self.settled.contains(&found.root.id()) {
                        self.port_with(found, change, context);
                    }
                    let module = found.node.field("object").filter(|_| found.name != old).unwrap_or(found.node);
                    takes_new_name.then(|| rename(module, homes[0]))
                }
            };
            self.settled.insert(found.root.id());
            needed.insert(home.unwrap_or(homes[0]));
            change.edits.extend(
                edit.filter(|edit| edit.replacement("") != self.scopes.tree().text()[edit.range.clone()])
                    .map(Edit::shared),
            );
            if found.change.plain.as_ref().is_some_and(|fate| fate.needs_review) {
                change.safety = Some(Safety::Review);
            }
        }
        if !takes_new_name {
            return Some(vec![Import::new(None, homes[0], Some(entry.local.text()))]);
        }
        needed.extend(uses.is_empty().then_some(homes[0]));
        let mut imports = Vec::new();
        for home in needed {
            let key = (entry.statement.parent(), home.to_owned());
            if !self.imported.contains(&key) {
                imports.push(Import::new(None, home, None));
                self.imported.push(key);
            }
        }
        Some(imports)
    }
}
