//! Every test that passed still runs and passes, case by case.

use std::collections::{BTreeMap, HashMap, VecDeque};

use crate::code::Key;
use crate::outcome::{Check, Problem};
use crate::toolchain::junit::test_name;
use crate::toolchain::{TestResult, Verdict, is_inside};

/// What the rules made of a test's class and method. Classes are named without their packages.
pub type Renames = BTreeMap<Key, Key>;

#[derive(Debug, Default)]
pub struct Comparison<'b> {
    /// Invocations that passed before and pass now.
    pub passing: usize,
    /// Those that fail now and did not before.
    pub failures: Vec<&'b TestResult>,
    /// Those that fail now, and did not pass before. The ones that could not run before come first.
    pub excused: Vec<&'b TestResult>,
    pub problems: Vec<Problem>,
    /// Whether each problem is a failure, which a second run could tell to be a flake.
    pub only_fails: bool,
}

type Tally<'t> = BTreeMap<Key, Vec<&'t TestResult>>;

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

pub fn compare<'b>(baseline: &[TestResult], now: &'b [TestResult], renames: &Renames) -> Comparison<'b> {
    let (before, mut after) = (tally(baseline, renames), tally(now, &Renames::new()));
    let mut comparison = Comparison { only_fails: true, ..Comparison::default() };
    for ((class, method), earlier) in &before {
        let mut later = after.remove(&(class.clone(), method.clone())).unwrap_or_default();
        // Gradle names an invocation of a parameterised Jupiter test by its arguments alone.
        let nameless = after.get_mut(&(class.clone(), String::new()));
        if let Some(nameless) = nameless.filter(|tests| later.is_empty() && tests.iter().all(|it| !it.case.is_empty()))
        {
            later = nameless.drain(..earlier.len().min(nameless.len())).collect();
        }
        comparison.add(&test_name(class, method), earlier, &later);
    }
    let unloaded: Vec<_> = baseline.iter().filter(|test| test.is_load_failure()).collect();
    let (mut first_runs, mut fresh) = (Vec::new(), Vec::new());
    for test in after.into_values().flatten().filter(|test| test.verdict == Verdict::Failed) {
        if unloaded.iter().any(|whole| is_inside(&test.name(), whole.holder())) {
            first_runs.push(test);
        } else {
            // A class or a module that can no longer be loaded shows as a new test that fails.
            comparison.failures.push(test);
            fresh.push(Problem::new(Check::Tests, format!("{} fails", test.name_with_case())));
        }
    }
    comparison.problems.splice(..0, fresh);
    comparison.excused.splice(..0, first_runs);
    comparison
}

impl<'b> Comparison<'b> {
    /// Compares the invocations of one test.
    fn add(&mut self, name: &str, earlier: &[&TestResult], later: &[&'b TestResult]) {
        let (pairs, unpaired) = pair(earlier, later);
        let (mut needed, mut lost) = (0, 0);
        let mut tell = |what: String, fails: bool| {
            self.only_fails &= fails;
            self.problems.push(Problem::new(Check::Tests, what));
        };
        for (before, now) in pairs {
            needed += usize::from(before.verdict == Verdict::Passed);
            let Some(now) = now else {
                lost += usize::from(before.verdict == Verdict::Passed);
                continue;
            };
            match (before.verdict, now.verdict) {
                (Verdict::Passed, Verdict::Passed) => self.passing += 1,
                (Verdict::Passed, Verdict::Skipped) => tell(format!("{name}{} is skipped", now.case), false),
                (Verdict::Passed, Verdict::Failed) => {
                    tell(format!("{name}{} fails", now.case), true);
                    self.failures.push(now);
                }
                (_, Verdict::Failed) => self.excused.push(now),
                _ => {}
            }
        }
        for new in unpaired.into_iter().filter(|test| test.verdict == Verdict::Failed) {
            if needed == 0 {
                self.excused.push(new);
            } else {
                tell(format!("{name}{} fails", new.case), true);
                self.failures.push(new);
            }
        }
        match lost {
            0 => {}
            _ if later.is_empty() => tell(format!("{name} no longer runs"), false),
            _ => tell(format!("{name} passes {} of its {needed} invocations", needed - lost), false),
        }
    }
}

type Pairs<'a, 'b> = Vec<(&'a TestResult, Option<&'b TestResult>)>;

/// Gives each earlier case with what became of it, and the cases that are new.
///
/// Cases pair by their parameters. The rest, which a new runtime or framework spells otherwise, pair in their order.
fn pair<'a, 'b>(earlier: &[&'a TestResult], later: &[&'b TestResult]) -> (Pairs<'a, 'b>, Vec<&'b TestResult>) {
    let mut by_case = HashMap::<_, VecDeque<_>>::new();
    // JUnit 4 numbers cases from 0 and Jupiter from 1, so the same number can mean another case.
    let starts_at_zero = |cases: &[&TestResult]| cases.iter().any(|test| test.case.ends_with("[0]"));
    if starts_at_zero(earlier) == starts_at_zero(later) || earlier.len() != later.len() {
        later.iter().enumerate().for_each(|(at, test)| by_case.entry(&test.case).or_default().push_back(at));
    }
    let mut later: Vec<_> = later.iter().copied().map(Some).collect();
    let mut by_name = |test: &TestResult| later[by_case.get_mut(&test.case)?.pop_front()?].take();
    let mut pairs: Pairs = earlier.iter().map(|&test| (test, by_name(test))).collect();
    let mut rest: Vec<_> = later.into_iter().flatten().collect();
    let mut open: Vec<_> = pairs.iter_mut().filter(|(_, now)| now.is_none()).collect();
    // Where the numbers differ the order says nothing, and passing cases are only counted.
    if open.len() != rest.len() {
        open.sort_by_key(|(test, _)| test.verdict != Verdict::Passed);
        rest.sort_by_key(|test| test.verdict != Verdict::Passed);
    }
    let mut rest = rest.into_iter();
    open.into_iter().for_each(|(_, now)| *now = rest.next());
    (pairs, rest.collect())
}
