//! `from module import member`.

use portwright_engine::{Change, Safety};

use super::Porter;
use crate::python3::library::entry::{Entry, Import, is_public};
use crate::python3::library::table::Replacement;
use crate::python3::library::uses::Use;
use crate::python3::writing::rename;

impl<'p> Porter<'p> {
    /// What takes the place of the entry, if anything must. The edits of its uses go to `change`.
    pub(super) fn member(&mut self, entry: Entry<'p>, change: &mut Change) -> Option<Vec<Import>> {
        let (old, local) = (entry.full_name(), entry.local.text());
        let (found, _) = self.table.find(&old)?;
        let variable = self.resolver.variable(entry.local)?;
        let is_private = || variable.bindings().len() == 1 && !is_public(self.resolver, self.scopes, variable);
        let Some(new) = self.table.new_name(&old) else {
            // Its uses are ported one by one, and then let it go.
            found.replacement()?;
            if variable.uses().next().is_none()
                && entry.statement.ancestor(&["try_statement"]).is_none()
                && is_private()
            {
                return Some(Vec::new());
            }
            let module = self.table.get(entry.from?.text())?.replacement()?;
            let Replacement::Modules(homes) = module else { return None };
            return Some(vec![Import::new(Some(homes[0]), entry.node.text(), None)]);
        };
        if found.plain.as_ref().is_some_and(|fate| fate.needs_review) {
            change.safety = Some(Safety::Review);
        }
        let (module, member) = new.rsplit_once('.').map_or((None, &*new), |(module, member)| (Some(module), member));
        let is_builtin = module == Some("builtins");
        let takes_new_name = (is_builtin || (member != local && entry.alias.is_none()))
            && (member == local || self.is_free(entry, member, &new))
            && is_private();
        for root in variable.uses() {
            // A name further along may have changed too, and is then ported by itself.
            if Use::of(self.table, root, &old).is_none_or(|inner| std::ptr::eq(inner.change, found)) {
                self.settled.insert(root.id());
            }
            change.edits.extend((takes_new_name && member != local).then(|| rename(root, member)));
        }
        let import = Import::new(module, member, (!takes_new_name).then_some(local));
        Some(Vec::from_iter((!is_builtin || !takes_new_name).then_some(import)))
    }
}
