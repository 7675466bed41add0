//! Node 18 to 22: what throws, what changes silently and what only warns, and the versions that a project states.

mod extensions;
mod import_attributes;
mod predicates;

use portwright_engine::Pack;

use crate::Source;

pub fn pack(source: &Source) -> Pack {
    let mut rules =
        vec![import_attributes::statements(), import_attributes::options(), extensions::rule(), predicates::rule()];
    let spare_jobs = |rule| crate::version_jobs::sparing(rule, &["docker-image", "workflow-version"]);
    rules.extend(source.yaml_rules().into_iter().map(spare_jobs));
    Pack::new("node22", &source.manifest.description, rules)
}
