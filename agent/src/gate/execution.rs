//! Each assertion that held on the old runtime still runs, and holds.

use std::collections::{BTreeMap, BTreeSet, HashSet};

use super::Renames;
use super::assertions::{change, find, shown};
use crate::code::{Assertion, Family, Function, GuardKind, Key, Shape, Suite};
use crate::outcome::ChangedAssertion;
use crate::toolchain::{Ability, Build, Verdict, Watched};

/// A build, with those of its test files that are looked at.
#[derive(Clone, Copy)]
pub struct Run<'a> {
    pub build: &'a Build,
    pub suite: &'a Suite,
}

#[derive(Debug, Default)]
pub struct Execution {
    pub changes: Vec<ChangedAssertion>,
    pub unverified: Vec<String>,
}

/// The test files whose assertions did not fare alike in both builds. Those that changed need a look as well.
pub fn needs_a_look<'b>(baseline: &'b Build, build: &Build) -> impl Iterator<Item = &'b String> {
    baseline
        .assertions
        .iter()
        .filter(|(path, before)| build.assertions.get(*path) != Some(before))
        .map(|(path, _)| path)
}

impl Execution {
    /// `all_tests` gives every test file of the branch. It is called only if a helper's assertion no longer runs.
    pub fn of(before: Run, now: Run, renames: &Renames, all_tests: impl FnOnce() -> Suite) -> Self {
        let conditional = std::cell::LazyCell::new(|| conditional_names(&all_tests()));
        let verdicts = verdicts_by_name(now.build);
        let has_failed_command =
            now.build.trials.iter().any(|it| it.ability == Ability::Succeeds && it.failure.is_some());
        let is_cut_short = has_failed_command
            || now.build.count(Verdict::Failed) > 0
            || now.build.count(Verdict::Skipped) > before.build.count(Verdict::Skipped);
        let (mut execution, mut unwatched) = (Self::default(), BTreeSet::new());
        for (path, key, earlier) in before.suite.functions() {
            let Some(was) = before.build.assertions.get(path) else { continue };
            let key = renames.get(key).unwrap_or(key);
            let Some((path, later)) = find(now.suite, path, key) else { continue };
            let is = now.build.assertions.get(path);
            let lost = lost(earlier, was, later, is.unwrap_or(&Watched::default()));
            let passes = verdicts.get(&*test_title(key, later)).copied();
            let mut unexcused = Vec::new();
            for (assertion, has_failed) in lost {
                let has = |kind| assertion.guards.iter().any(|guard| guard.kind == kind);
                let excuse = match passes {
                    _ if is.is_none() => {
                        unwatched.insert(format!("{path}: which of its assertions run could not be watched"));
                        continue;
                    }
                    // The test is listed itself.
                    Some(false) => continue,
                    None if is_cut_short => "may belong to a test that does not pass",
                    _ if has(GuardKind::Condition) => "no longer runs under its condition",
                    // Helpers that wait call an assertion until it holds.
                    _ if has_failed && has(GuardKind::Callback) => "failed before it held",
                    None if !has_failed && conditional.contains(&key.1) => {
                        "is called under a condition, and no longer runs"
                    }
                    _ => {
                        unexcused.push(assertion);
                        continue;
                    }
                };
                execution.unverified.push(format!("{path}:{}: `{}` {excuse}", assertion.lines.start, assertion.shown));
            }
            if let Some(first) = unexcused.first() {
                let what = "has an assertion that no longer runs, or that fails unnoticed";
                let old = unexcused.iter().map(|assertion| shown(assertion)).collect();
                execution.changes.push(ChangedAssertion { old, ..change(path, key, first.lines.start, what) });
            }
        }
        execution.unverified.extend(unwatched);
        execution
    }
}

/// The assertions of `later` that should hold and do not. Each has whether it held too, but also failed.
fn lost<'f>(earlier: &Function, was: &Watched, later: &'f Function, is: &Watched) -> Vec<(&'f Assertion, bool)> {
    let mut unpaired: Vec<_> = later.assertions.iter().collect();
    let (mut lost, mut rewritten) = (Vec::new(), Vec::new());
    for (old_place, old) in &earlier.assertions {
        let Some(at) = unpaired.iter().position(|(_, new)| new.spelling.says(&old.spelling, later.family)) else {
            rewritten.push(old_place);
            continue;
        };
        let (place, new) = unpaired.remove(at);
        let now_fails = is.failed.contains(place) && !was.failed.contains(old_place);
        if was.held.contains(old_place) && (now_fails || !is.held.contains(place)) {
            lost.push((new, is.held.contains(place)));
        }
    }
    // What a rule rewrote, split or joined has no pair, so as many must hold as did.
    let held_before = rewritten.iter().filter(|place| was.held.contains(place)).count();
    let (held, idle): (Vec<_>, Vec<_>) = unpaired.into_iter().partition(|(place, _)| is.held.contains(place));
    let idle = idle.into_iter().filter(|(_, new)| new.shape != Shape::Fixed);
    lost.extend(idle.take(held_before.saturating_sub(held.len())).map(|(_, new)| (new, false)));
    lost
}

/// The name that a function's results have, if it is a test.
fn test_title((class, name): &Key, function: &Function) -> String {
    match function.family {
        Family::JavaScript => format!("{class} {name}").trim().to_owned(),
        _ => name.clone(),
    }
}

/// Whether all the tests of a name pass. A class is left out, since a test runs under those that inherit it.
fn verdicts_by_name(build: &Build) -> BTreeMap<&str, bool> {
    let mut verdicts = BTreeMap::new();
    for test in build.tests.iter().filter(|test| !test.method.is_empty()) {
        *verdicts.entry(&*test.method).or_insert(true) &= test.verdict == Verdict::Passed;
    }
    verdicts
}

/// The names that are used under a condition, or by a function that is.
fn conditional_names(suite: &Suite) -> HashSet<String> {
    let mut uses = BTreeMap::<_, BTreeSet<_>>::new();
    let mut pending = Vec::new();
    for (_, (_, user), function) in suite.functions() {
        for (name, is_conditional) in &function.uses {
            uses.entry(user).or_default().insert(name);
            pending.extend(is_conditional.then_some(name));
        }
    }
    let mut names = HashSet::new();
    while let Some(name) = pending.pop() {
        if names.insert(name.clone()) {
            pending.extend(uses.get(name).into_iter().flatten());
        }
    }
    names
}
