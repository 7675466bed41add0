//! Modules, builtins and methods that moved or left.

mod argspec;
mod builtins;
mod definitions;
mod dict_mixin;
mod entry;
mod function_attributes;
mod methods;
mod moved;
mod patch_targets;
mod private_names;
mod relative_imports;
mod removals;
mod removed_members;
mod removed_modules;
mod shadowed;
mod table;
mod undefined_builtins;
mod uses;

use std::sync::Arc;

use portwright_engine::Rule;

pub(super) use entry::Entry;
pub(super) use entry::runs_only_on_2;
pub(super) use removals::left_in;
pub(super) use shadowed::new_module_name;

pub(super) fn rules(to: u32) -> Vec<Arc<dyn Rule>> {
    vec![
        moved::rule(to),
        relative_imports::rule(),
        builtins::rule(),
        argspec::rule(),
        dict_mixin::rule(),
        function_attributes::rule(),
        methods::rule(),
        patch_targets::rule(),
        removed_modules::rule(),
        removed_members::rule(to),
        private_names::rule(),
        shadowed::rule(),
        undefined_builtins::rule(),
    ]
}
