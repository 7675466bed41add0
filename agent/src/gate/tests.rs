//! Every test that passed still runs and passes, as often as before.

use std::collections::BTreeMap;

use super::{Check, Problem};
use crate::toolchain::junit::test_name;
use crate::toolchain::{TestResult, Verdict};

/// What the rules made of a test's class and method. Classes are named without their packages.
pub type Renames = BTreeMap<(String, String), (String, String)>;

#[derive(Debug, Default)]
pub struct Comparison<'b> {
    /// Invocations that passed before and pass now.
    pub passing: usize,
    /// Those that fail now and did not before.
    pub failures: Vec<&'b TestResult>,
    pub problems: Vec<Problem>,
    /// Whether each problem is a failure, which a second run could tell to be a flake.
    pub only_fails: bool,
}

type Tally<'t> = BTreeMap<(String, String), Vec<&'t TestResult>>;

fn tally<'t>(tests: &'t [TestResult], renames: &Renames) -> Tally<'t> {
    let mut tally = Tally::new();
    for test in tests {
        let (package, class) = test.class.split_at(test.class.rfind(['.', '$']).map_or(0, |at| at + 1));
        let key = match renames.get(&(class.to_owned(), test.method.clone())) {
            Some((class, method)) => (format!("{package}{class}"), method.clone()),
            None => (test.class.clone(), test.method.clone()),
        };
        tally.entry(key).or_default().push(test);
    }
    tally
}

fn count(tests: &[&TestResult], verdict: Verdict) -> usize {
    tests.iter().filter(|test| test.verdict == verdict).count()
}

pub fn compare<'b>(baseline: &[TestResult], now: &'b [TestResult], renames: &Renames) -> Comparison<'b> {
    let (before, mut after) = (tally(baseline, renames), tally(now, &Renames::new()));
    let mut comparison = Comparison { only_fails: true, ..Comparison::default() };
    for ((class, method), earlier) in &before {
        let mut later = after.remove(&(class.clone(), method.clone())).unwrap_or_default();
        // Gradle names an invocation of a parameterised Jupiter test by its arguments alone.
        if let Some(nameless) = after.get_mut(&(class.clone(), String::new())).filter(|_| later.is_empty()) {
            later = nameless.drain(..earlier.len().min(nameless.len())).collect();
        }
        let (needed, passed) = (count(earlier, Verdict::Passed), count(&later, Verdict::Passed));
        comparison.passing += needed.min(passed);
        if passed >= needed {
            continue;
        }
        let fails = count(&later, Verdict::Failed) > count(earlier, Verdict::Failed);
        let what = match later.len() {
            _ if fails => "fails".to_owned(),
            _ if count(&later, Verdict::Skipped) > count(earlier, Verdict::Skipped) => "is skipped".to_owned(),
            0 => "no longer runs".to_owned(),
            _ => format!("passes {passed} of its {needed} invocations"),
        };
        comparison.only_fails &= fails;
        comparison.failures.extend(later.iter().filter(|test| test.verdict == Verdict::Failed));
        comparison.problems.push(Problem::new(Check::Tests, format!("{} {what}", test_name(class, method))));
    }
    // A class or a module that cannot be loaded shows as a new test that fails.
    for test in after.into_values().flatten().filter(|test| test.verdict == Verdict::Failed) {
        let is_old_fault = |((class, _), tests): (&(String, String), &Vec<&TestResult>)| {
            class.is_empty() && test.name().starts_with(&tests[0].method) && count(tests, Verdict::Failed) > 0
        };
        if !before.iter().any(is_old_fault) {
            comparison.failures.push(test);
            comparison.problems.insert(0, Problem::new(Check::Tests, format!("{} fails", test.name())));
        }
    }
    comparison
}
