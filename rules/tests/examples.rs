//! Every built-in rule does what its examples say, and documents itself.

use portwright_engine::Safety;
use rayon::prelude::*;

#[test]
fn every_example_holds() {
    let mut failures = Vec::new();
    for pack in portwright_rules::names().filter_map(portwright_rules::pack) {
        failures.par_extend(pack.rules.par_iter().flat_map_iter(|rule| {
            let results =
                rule.meta().examples.iter().enumerate().map(|(index, example)| {
                    (index + 1, portwright_engine::authoring::check_example(example, rule, &pack))
                });
            results
                .filter_map(|(number, result)| Some(format!("{}, example {number}: {}", rule.meta().id, result.err()?)))
        }));
    }
    assert!(failures.is_empty(), "{}", failures.join("\n\n"));
}

#[test]
fn every_rule_documents_itself() {
    for pack in portwright_rules::names().filter_map(portwright_rules::pack) {
        let mut ids = std::collections::BTreeSet::new();
        for meta in pack.rules.iter().map(|rule| rule.meta()) {
            assert!(ids.insert(&meta.id), "{} has two rules {}", pack.name, meta.id);
            assert!(!meta.message.is_empty(), "{} has no message", meta.id);
            assert!(!meta.examples.is_empty(), "{} has no example", meta.id);
            assert!(
                meta.safety != Some(Safety::Review) || meta.corner.is_some(),
                "{} is for review, and states no corner",
                meta.id
            );
        }
        for needed in pack.rules.iter().flat_map(|rule| &rule.meta().needs) {
            assert!(ids.iter().any(|id| ***id == **needed), "{} has no rule {needed}", pack.name);
        }
    }
}
