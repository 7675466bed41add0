//! Only a built-in rule may change what a test asserts.

use std::collections::{BTreeMap, BTreeSet};

use super::Renames;
use crate::code::outputs::{is_snapshot, outputs};
use crate::code::{Assertion, Family, Function, Guard, GuardKind, Key, SourceFile, Suite, Value};
use crate::outcome::{ChangedAssertion, Check, Problem};
use crate::toolchain::junit::test_name;

/// What some files must go on asserting.
pub struct Expected {
    /// The forms that each function may have: the base's, then each that a built-in rule made of an earlier one.
    forms: BTreeMap<(String, Key), Vec<Function>>,
    /// How often each name of an assertion may be defined.
    definitions: BTreeMap<String, usize>,
}

impl Expected {
    pub fn of(base: &Suite) -> Self {
        let forms = base.functions().map(|(path, key, function)| ((path.clone(), key.clone()), vec![function.clone()]));
        Self { forms: forms.collect(), definitions: count_definitions(base) }
    }

    /// Takes in that built-in rules made `after` of `before`. That does not clear what others did to `before`.
    pub fn trust(&mut self, before: &Suite, after: &Suite) {
        for (path, key, earlier) in before.functions() {
            let id = (path.clone(), key.clone());
            let Some(forms) = self.forms.get_mut(&id).filter(|forms| differences(forms, earlier).is_none()) else {
                continue;
            };
            match after.function(path, key) {
                Some(later) => forms.push(later.clone()),
                None => _ = self.forms.remove(&id),
            }
        }
        for (path, key, new) in after.functions().filter(|(path, key, _)| before.function(path, key).is_none()) {
            self.forms.entry((path.clone(), key.clone())).or_default().push(new.clone());
        }
        let earlier = count_definitions(before);
        for (name, count) in count_definitions(after) {
            let added = count.saturating_sub(earlier.get(&name).copied().unwrap_or(0));
            *self.definitions.entry(name).or_default() += added;
        }
    }

    /// `is_called` tells whether an assertion of the base calls a name.
    pub fn check(&self, now: &Suite, is_called: impl Fn(&str) -> bool) -> Vec<ChangedAssertion> {
        let mut changes = Vec::new();
        for ((path, key), forms) in &self.forms {
            let Some(latest) = forms.last() else { continue };
            let change = match find(now, path, key) {
                None if latest.assertions.is_empty() => continue,
                None => {
                    let old = latest.assertions.iter().map(|(_, assertion)| shown(assertion)).collect();
                    ChangedAssertion { old, ..change(path, key, latest.line, "was removed, with its assertions") }
                }
                Some((path, function)) => {
                    let Some((old, new)) = differences(forms, function) else { continue };
                    let what = if function.is_empty { "was emptied" } else { "no longer asserts what it did" };
                    ChangedAssertion { old, new, ..change(path, key, function.line, what) }
                }
            };
            changes.push(change);
        }
        let is_added = |(name, count): &(String, usize)| *count > self.definitions.get(name).copied().unwrap_or(0);
        let redefined: BTreeSet<_> = count_definitions(now)
            .into_iter()
            .filter(is_added)
            .map(|(name, _)| name)
            .filter(|name| is_called(name))
            .collect();
        for (path, file) in &now.0 {
            for (name, line, text) in file.definitions.iter().filter(|(name, ..)| redefined.contains(name)) {
                let what = "is defined anew, and assertions call it";
                changes.push(ChangedAssertion {
                    new: vec![text.clone()],
                    ..change(path, &(String::new(), name.clone()), *line, what)
                });
            }
        }
        changes
    }
}

/// The doctests' outputs or the snapshots that a file no longer has, neither as in the base nor as the rules left them.
pub fn changed_outputs(path: &str, [base, ruled, now]: [&str; 3]) -> Option<ChangedAssertion> {
    let [base, ruled, mut unused] = [base, ruled, now].map(|text| outputs(path, text));
    let mut old = Vec::new();
    for (at, expected) in ruled.iter().enumerate() {
        let original = base.get(at).filter(|_| base.len() == ruled.len()).unwrap_or(expected);
        match unused.iter().position(|found| found.words == expected.words || found.words == original.words) {
            Some(found) => _ = unused.remove(found),
            None => old.push(expected),
        }
    }
    let line = unused.first().map_or(old.first()?.line, |first| first.line);
    let name = if is_snapshot(path) { "snapshots" } else { "doctests" };
    Some(ChangedAssertion {
        old: old.into_iter().map(|output| output.shown.clone()).collect(),
        new: unused.into_iter().map(|output| output.shown).collect(),
        ..change(path, &(String::new(), name.to_owned()), line, "no longer expect what they did")
    })
}

impl ChangedAssertion {
    /// Whether a person who gave these names meant it. A name may have its path before it.
    pub fn is_among(&self, names: &[String]) -> bool {
        names.iter().any(|name| *name == self.name || *name == format!("{}:{}", self.path, self.name))
    }

    pub fn problem(&self) -> Problem {
        Problem::new(Check::Assertions, format!("{}: {} {}", self.path, self.name, self.change))
    }
}

pub(super) fn change(path: &str, (class, name): &Key, line: usize, what: &str) -> ChangedAssertion {
    let name = Some(test_name(class, name)).filter(|name| !name.is_empty()).unwrap_or("top-level".to_owned());
    let (path, change) = (path.to_owned(), what.to_owned());
    ChangedAssertion { name, path, line, change, old: Vec::new(), new: Vec::new(), accepted: false }
}

/// The function of that name in its file, or else in the file that it was moved to.
pub(super) fn find<'s>(suite: &'s Suite, path: &str, key: &Key) -> Option<(&'s String, &'s Function)> {
    let in_file = |(path, file): (&'s String, &'s SourceFile)| Some((path, file.functions.get(key)?));
    let elsewhere = || suite.0.iter().filter(|_| !key.1.is_empty()).find_map(in_file);
    suite.0.get_key_value(path).and_then(in_file).or_else(elsewhere)
}

/// The functions that `rewritten`, the rules' work on `original`, has in the same places under other names.
pub fn renames(original: &Suite, rewritten: &Suite) -> Renames {
    let mut renames = Renames::new();
    for (before, after) in original.0.iter().filter_map(|(path, before)| Some((before, rewritten.0.get(path)?))) {
        let only_in = |these: &BTreeMap<Key, Function>, those: &BTreeMap<Key, Function>| {
            let mut keys: Vec<_> = these.keys().filter(|key| !those.contains_key(*key)).cloned().collect();
            keys.sort_by_key(|key| these[key].line);
            keys
        };
        let (gone, new) = (only_in(&before.functions, &after.functions), only_in(&after.functions, &before.functions));
        if gone.len() == new.len() {
            renames.extend(gone.into_iter().zip(new));
        }
    }
    renames
}

fn count_definitions(suite: &Suite) -> BTreeMap<String, usize> {
    let mut counts = BTreeMap::new();
    for (name, ..) in suite.0.values().flat_map(|file| &file.definitions) {
        *counts.entry(name.clone()).or_default() += 1;
    }
    counts
}

/// The old and the new code in which `now` differs from the latest form, unless it keeps one of the forms.
fn differences(forms: &[Function], now: &Function) -> Option<(Vec<String>, Vec<String>)> {
    let mut all = forms.iter().rev().map(|form| differences_from(form, forms, now));
    let latest = all.next()??;
    all.all(|other| other.is_some()).then_some(latest)
}

fn differences_from(earlier: &Function, forms: &[Function], now: &Function) -> Option<(Vec<String>, Vec<String>)> {
    // A branch by hand may have one assertion as the rules write it, and the next as it was.
    let alike: Vec<_> = forms.iter().filter(|form| form.assertions.len() == earlier.assertions.len()).collect();
    let mut unused: Vec<_> = now.assertions.iter().map(|(_, assertion)| assertion).collect();
    let mut old = Vec::new();
    for (at, (_, assertion)) in earlier.assertions.iter().enumerate() {
        let is_it = |later: &&Assertion| alike.iter().any(|form| keeps(later, &form.assertions[at].1, now.family));
        match unused.iter().position(is_it) {
            Some(found) => _ = unused.remove(found),
            None => old.push(shown(assertion)),
        }
    }
    let mut new: Vec<_> = unused.into_iter().filter(|_| !old.is_empty()).map(shown).collect();
    let is_same = |one: &Value, other: &Value| one.name == other.name && one.literals == other.literals;
    let lost = |value: &&Value| value.is_constant && !now.values.iter().any(|later| is_same(value, later));
    // A name that only an added assertion uses is no concern of the old ones.
    let gained = |value: &&Value| {
        earlier.names.contains(&value.name)
            && (value.is_constant || earlier.values.iter().filter(lost).any(|gone| gone.name == value.name))
            && !forms.iter().flat_map(|form| &form.values).any(|other| is_same(value, other))
    };
    old.extend(earlier.values.iter().filter(lost).map(|value| value.shown.clone()));
    new.extend(now.values.iter().filter(gained).map(|value| value.shown.clone()));
    (!old.is_empty() || !new.is_empty() || (now.is_empty && !earlier.is_empty)).then_some((old, new))
}

/// Whether `later` demands what `earlier` did, as often, and with nothing new that could stop it.
fn keeps(later: &Assertion, earlier: &Assertion, family: Family) -> bool {
    let mut unused: Vec<_> = earlier.guards.iter().collect();
    let was_there = |guard: &Guard| {
        let found = unused.iter().position(|old| old.kind == guard.kind && guard.spelling.says(&old.spelling, family));
        found.map(|at| unused.remove(at)).is_some()
    };
    later.spelling.says(&earlier.spelling, family)
        && later.guards.iter().all(was_there)
        && unused.iter().all(|guard| guard.kind != GuardKind::Loop)
}

/// An assertion after what guards it.
pub(super) fn shown(assertion: &Assertion) -> String {
    let guards =
        assertion.guards.iter().rev().map(|guard| &guard.shown).filter(|shown| !shown.contains(&assertion.shown));
    let whole = assertion.guards.iter().rev().map(|guard| &guard.shown).find(|shown| shown.contains(&assertion.shown));
    guards.chain([whole.unwrap_or(&assertion.shown)]).cloned().collect::<Vec<_>>().join(" … ")
}
