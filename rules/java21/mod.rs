//! Java 8, 11 or 17 to 21.

mod source;

use portwright_engine::Pack;

use crate::java17;

/// All of `java17`, whose build rules aim at 21 at once, and what 21 needs besides.
pub fn pack() -> Pack {
    let build = java17::build::rules(21);
    let mut rules = java17::pack().rules;
    rules.retain(|rule| build.iter().all(|own| own.meta().id != rule.meta().id));
    rules.extend(source::rules());
    rules.extend(build);
    rules.extend(crate::yaml_rules("java21"));
    Pack::new("java21", "Java 8, 11 or 17 to 21", rules)
}
