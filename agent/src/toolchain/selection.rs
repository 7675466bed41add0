//! The part of a build that is run for a quick answer. No verdict rests on one.

use std::collections::BTreeSet;

use super::TestResult;
use super::junit::test_name;

#[derive(Debug, Clone, Default)]
pub struct Selection {
    /// Each test's class and method. Without a method it stands for the whole class, module or file.
    pub tests: BTreeSet<(String, String)>,
    /// Whether every module is built, and not only what these tests need.
    pub builds_all: bool,
}

impl Selection {
    /// Those of `known` whose names hold `part`.
    pub fn named<'t>(part: &str, known: impl Iterator<Item = &'t TestResult>) -> Self {
        let mut selection = Self::default();
        for test in known.filter(|test| test.is_named(part)) {
            if test.is_load_failure() || test.class.contains(part) {
                selection.add_class_of(test);
            } else {
                selection.tests.insert((test.class.clone(), test.method.clone()));
            }
        }
        selection
    }

    /// Adds the test with those that share its class, since it may rely on them.
    pub fn add_class_of(&mut self, test: &TestResult) {
        self.tests.insert((test.holder().to_owned(), String::new()));
    }

    pub fn covers(&self, test: &TestResult) -> bool {
        let name = test.name();
        self.tests.iter().any(|(class, method)| {
            let chosen = test_name(class, method);
            let is_failed_holder = test.is_load_failure() && is_inside(&chosen, test.holder());
            name == chosen || is_failed_holder || (method.is_empty() && is_inside(&name, &chosen))
        })
    }

    pub(super) fn classes(&self) -> BTreeSet<&str> {
        self.tests.iter().map(|(class, _)| class.as_str()).collect()
    }
}

/// Whether `name` is `holder`, or that of something in it.
pub fn is_inside(name: &str, holder: &str) -> bool {
    name.strip_prefix(holder).is_some_and(|rest| rest.is_empty() || rest.starts_with(['.', '$']))
}
