//! Every built-in rule does what its examples say, and documents itself.

use portwright_engine::{Project, Safety, run};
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

/// A pass over a few files loads only the rules that they may trigger, and tests their text before it parses them.
#[test]
fn shortcuts_change_no_result_on_any_example() {
    let packs = ["java25", "python3.14", "node24", "spring-boot3", "spring-boot4", "jakarta"];
    for pack in packs.into_iter().map(|name| portwright_rules::pack(name).unwrap()) {
        // Some of Java's rules in Rust choose their sites by their literals.
        let metas = pack.rules.iter().map(|rule| rule.meta()).filter(|it| it.file.is_some() || pack.dialect.is_some());
        let compared: Vec<_> = metas.map(|meta| &meta.id).collect();
        let rules = pack.rules.par_iter().map(|rule| rule.meta()).filter(|meta| meta.on.is_none());
        rules.flat_map_iter(|meta| meta.examples.iter().take(2).map(move |it| (meta, it))).for_each(
            |(meta, example)| {
                let path = example.path_for(meta);
                let files =
                    example.files.iter().map(|(path, text)| (&**path, &**text)).chain([(&*path, &*example.before)]);
                let [fast, plain] = [false, true].map(|without_shortcuts| {
                    let project = Project::in_memory(files.clone());
                    project.supply(portwright_rules::python3::Version::Three);
                    let options = run::Options { without_shortcuts, ..Default::default() };
                    let mut matches = run::scan(&project, std::slice::from_ref(&pack), &options).matches;
                    matches.retain(|found| compared.contains(&&found.rule));
                    matches
                });
                assert_eq!(fast, plain, "{} in {}", meta.id, pack.name);
            },
        );
    }
}
