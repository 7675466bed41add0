//! Node 18 to 22: what throws, what changes silently and what only warns, and the versions that a project states.

mod extensions;
mod import_attributes;
mod predicates;
mod rule;

use portwright_engine::Pack;

pub fn pack() -> Pack {
    let mut rules =
        vec![import_attributes::statements(), import_attributes::options(), extensions::rule(), predicates::rule()];
    rules.extend(crate::yaml_rules("node22"));
    Pack::new("node22", "Node 18 to 22", rules)
}
