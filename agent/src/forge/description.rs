//! The text of a pull request: the verdict, what a person must decide, what changed and why, and what was not checked.

use std::collections::{BTreeMap, BTreeSet};

use super::markdown::{code, first_of, list, places, prose, section, sentence};
use crate::host::process::{quoted, shell_line};
use crate::outcome::{
    Author, ChangedAssertion, Class, Commit, Coverage, DerivedRule, Example, Lines, Outcome, Progress, RuleChanges,
    Tests, Upgrade, VersionChange,
};
use crate::text::regex;

const MOST_NAMES: usize = 8;

pub fn description(outcome: &Outcome) -> String {
    description_with(outcome, None)
}

/// `notice` stands right after the verdict.
pub(super) fn description_with(outcome: &Outcome, notice: Option<String>) -> String {
    let causes = outcome
        .diagnostics
        .iter()
        .filter(|_| !outcome.problems.is_empty())
        .map(|cause| (code(&cause.message), cause.path.as_deref().map(|path| (path, cause.line.unwrap_or(1)))));
    let parts = [
        Some(verdict(outcome)),
        notice,
        section("Why it fails", at_places(causes)),
        section("Before you merge", decisions(outcome)),
        section("Upgrades", upgrades(outcome)),
        section("Held back", held(outcome)),
        section("What changed, and why", changes(outcome)),
        section("Not checked", unchecked(outcome)),
        authors(outcome),
    ];
    parts.into_iter().flatten().collect::<Vec<_>>().join("\n\n") + "\n"
}

fn verdict(outcome: &Outcome) -> String {
    let Outcome { target, tests: Tests { baseline, passing, .. }, coverage, .. } = outcome;
    let versions = if outcome.upgrades.is_empty() { "this branch's versions" } else { "the versions below" };
    let aim = if target.is_pack() { prose(&target.title()) } else { versions.to_owned() };
    let coverage = match *coverage {
        Coverage { before: Some(before), after: Some(after) } if format!("{before:.1}") == format!("{after:.1}") => {
            format!(", and line coverage stays at {after:.1}%")
        }
        Coverage { before: Some(before), after: Some(after) } => {
            format!(", and line coverage goes from {before:.1}% to {after:.1}%")
        }
        _ => String::new(),
    };
    match outcome.class {
        None if *baseline == 1 => format!("This moves the project to {aim}. Its one test still passes{coverage}."),
        None => {
            format!("This moves the project to {aim}. All {baseline} tests that passed before still pass{coverage}.")
        }
        Some(Class::Unverified) => format!(
            "This moves the project to {aim}, and is **unverified**: no test passed before the change, so only the build and the sources were checked."
        ),
        Some(class) => {
            let flag = if target.is_pack() { format!(" --target {}", quoted(target.source())) } else { String::new() };
            let again = code(&format!("portwright gate .{flag} --base {:.10}", outcome.base));
            format!(
                "This move to {aim} is **not finished** (`{class}`). Of {baseline} tests that passed before, {passing} pass{coverage}. \
                 After a fix, {again} checks the branch again."
            )
        }
    }
}

/// Keeps the order in which the keys come first.
fn grouped<K: Ord + Clone, V>(items: impl Iterator<Item = (K, V)>) -> Vec<(K, Vec<V>)> {
    let (mut groups, mut places) = (Vec::<(K, Vec<V>)>::new(), BTreeMap::new());
    for (key, value) in items {
        let place = *places.entry(key.clone()).or_insert_with(|| {
            groups.push((key, Vec::new()));
            groups.len() - 1
        });
        groups[place].1.push(value);
    }
    groups
}

fn lines<'p>(places: impl Iterator<Item = (&'p str, usize)>) -> Lines {
    let mut lines = Lines::new();
    places.for_each(|(path, line)| _ = lines.entry(path.to_owned()).or_default().insert(line));
    lines
}

/// Each text once, with all its places.
fn at_places<'p>(items: impl Iterator<Item = (String, Option<(&'p str, usize)>)>) -> impl Iterator<Item = String> {
    grouped(items).into_iter().map(|(text, at)| match lines(at.into_iter().flatten()) {
        at if at.is_empty() => text,
        at => format!("{text} ({})", places(&at)),
    })
}

fn decisions(outcome: &Outcome) -> impl Iterator<Item = String> {
    let failures = outcome.problems.iter().map(|problem| format!("[ ] {}", code(&problem.message)));
    let leftovers = outcome.leftovers.iter().map(|it| {
        (format!("[ ] Not changed: {}", sentence(&it.reason)), Some((&*it.path, it.branch_line.unwrap_or(it.line))))
    });
    let by_model = outcome
        .commits
        .iter()
        .filter(|commit| matches!(commit.author, Author::Agent { .. } | Author::Shared { .. }))
        .map(|commit| {
            let reason = commit.reason.as_ref().filter(|it| **it != commit.subject);
            let reason = reason.map_or(String::new(), |it| format!(" Its reason: {}", sentence(it)));
            format!("[ ] **A model wrote** commit {:.10}: {}{reason}", commit.id, sentence(&commit.subject))
        });
    let assertions = outcome.changed_assertions.iter().map(changed_assertion);
    assertions.chain(failures).chain(by_model).chain(at_places(leftovers))
}

fn changed_assertion(ChangedAssertion { name, path, line, change, old, new, accepted }: &ChangedAssertion) -> String {
    const SHOWN: usize = 5;
    let side = |label: &str, lines: &[String]| -> String {
        lines.iter().take(SHOWN).map(|line| format!("\n  - {label}: {}", code(line))).collect()
    };
    let (mark, place) = (if *accepted { "[x]" } else { "[ ]" }, code(&format!("{path}:{line}")));
    let flag = code(&shell_line(["--accept-assertion", name]));
    let state =
        if *accepted { format!("It was accepted with {flag}.") } else { format!("If that is right, pass {flag}.") };
    format!("{mark} {place}: {} {change}. {state}{}{}", code(name), side("Old", old), side("New", new))
}

fn moved(component: &str, from: Option<&str>, to: Option<&str>) -> String {
    let (name, version) =
        (code(component), |it: &str| if it.is_empty() { String::new() } else { format!(" {}", prose(it)) });
    match (from, to) {
        (Some(""), Some(to)) => format!("{name} to{}", version(to)),
        (Some(from), Some("")) => format!("{name} is no longer held at{}", version(from)),
        (Some(from), Some(to)) if from == to => format!("{name}{} is now required by name", version(to)),
        (Some(from), Some(to)) => format!("{name}{} to{}", version(from), version(to)),
        (None, to) => format!("{name}{} is added", version(to.unwrap_or(""))),
        (Some(from), None) => format!("{name}{} is removed", version(from)),
    }
}

fn upgrade(Upgrade { component, from, to, .. }: &Upgrade) -> String {
    moved(component, Some(from.as_deref().unwrap_or("")), Some(to))
}

/// Those with one reason stand together.
fn with_reasons(items: impl Iterator<Item = (Option<String>, String)>) -> impl Iterator<Item = String> {
    grouped(items).into_iter().flat_map(|group| match group {
        (None, items) => items,
        (Some(why), items) if items.len() == 1 => vec![format!("{}. {why}", items[0])],
        (Some(why), items) => vec![format!("{why}\n  - {}", first_of(items, 60, "\n  - ", "more"))],
    })
}

fn upgrades(outcome: &Outcome) -> impl Iterator<Item = String> {
    // What was asked for is on the branch even if that fails. Its reason is then the failure, which is told above.
    let made = outcome.upgrades.iter().filter(|it| it.status == Progress::Done || it.is_required);
    let made = made
        .filter(|it| !it.is_required || it.from.as_ref() != Some(&it.to))
        .map(|it| ((it.status == Progress::Done).then(|| sentence(&it.reason)), upgrade(it)));
    let by_rules = outcome.versions.iter().map(|VersionChange { component, from, to, why }| {
        // A rule's message speaks of the code that it finds.
        let why = why.as_ref().map(|why| sentence(&why.replacen("This version", "The old version", 1)));
        (why, moved(component, from.as_deref(), to.as_deref()))
    });
    with_reasons(made.chain(by_rules))
}

fn held(outcome: &Outcome) -> impl Iterator<Item = String> {
    let held = outcome.upgrades.iter().filter(|it| it.status == Progress::Held && !it.is_required);
    with_reasons(held.map(|it| (Some(sentence(&it.reason)), upgrade(it))))
}

fn changes(outcome: &Outcome) -> impl Iterator<Item = String> {
    let derived = outcome.upgrades.iter().flat_map(|upgrade| {
        upgrade.rules.iter().map(|DerivedRule { old, new, changes, evidence }| {
            let (component, count) = (code(&upgrade.component), counted(*changes, "place"));
            format!(
                "{} becomes {} in {count}.\n  - Evidence from {component}: {}",
                code(old),
                code(new),
                sentence(evidence)
            )
        })
    });
    // A result from before `changes` was recorded still has its caveats.
    let reviews = outcome.review.iter().filter(|_| outcome.changes.is_empty() && outcome.versions.is_empty());
    let reviews = reviews.filter(|_| outcome.target.is_pack() && outcome.upgrades.is_empty());
    let reviews = reviews.map(|it| (format!("{}: {}", code(&it.rule), prose(&it.corner)), Some((&*it.path, it.line))));
    outcome.changes.iter().map(change).chain(derived).chain(at_places(reviews))
}

fn change(RuleChanges { why, cause, lines, example, caveats, .. }: &RuleChanges) -> String {
    let example = example.iter().map(|Example { old, new }| match &**old {
        "" => format!("\n  - Adds {}", code(new)),
        _ => format!("\n  - {} becomes {}", code(old), code(new)),
    });
    let cause = cause.iter().map(|cause| {
        let said = regex(r"^(?:Caused by: |\d{4}-\d\d-\d\d.*? : )").replace(cause, "");
        format!("\n  - Without it the build reports {}", code(&said))
    });
    let caveats = caveats.iter().map(|caveat| {
        let at = if caveat.lines == *lines { String::new() } else { format!(" ({})", places(&caveat.lines)) };
        format!("\n  - **Note:** {}{at}", sentence(&caveat.text))
    });
    format!("{} ({}){}", sentence(why), places(lines), example.chain(cause).chain(caveats).collect::<String>())
}

fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

fn unchecked(Outcome { unverified, skipped, problems, diagnostics, .. }: &Outcome) -> impl Iterator<Item = String> {
    let tests = |label: &str, names: Vec<&String>| {
        let shown = first_of(names.iter().map(|name| code(name)).collect(), MOST_NAMES, ", ", "more");
        (!names.is_empty()).then(|| format!("{label}: {shown}."))
    };
    let failing = BTreeSet::from_iter(&unverified.failing);
    let idle = unverified.tests.iter().filter(|test| !failing.contains(test));
    let unrun = unverified.edits.iter().filter_map(|place| place.rsplit_once(':'));
    let unrun = lines(unrun.filter_map(|(path, line)| Some((path, line.parse().ok()?))));
    let harmless = diagnostics.iter().filter(|_| problems.is_empty());
    (unverified.checks.iter().map(|check| sentence(check)))
        .chain(harmless.map(|it| format!("The build reports {}, which costs no test that passed.", code(&it.message))))
        .chain(tests("Tests that fail, and that did not pass before either", Vec::from_iter(&unverified.failing)))
        .chain(tests("Tests that failed or were skipped before the change", idle.collect()))
        .chain(unverified.files.iter().chain(&unverified.assertions).map(|line| sentence(line)))
        .chain(skipped.iter().map(|file| format!("{} was not migrated: {}", code(&file.path), sentence(&file.reason))))
        .chain((!unrun.is_empty()).then(|| format!("Changed lines that no test runs: {}.", places(&unrun))))
}

fn authors(Outcome { fixes, commits, turns, cost_usd, .. }: &Outcome) -> Option<String> {
    let authors = [
        (fixes.rules, "rules"),
        (fixes.derived, "derived rules"),
        (fixes.repairs, "repairs"),
        (fixes.shared, "a model's rules from other repositories"),
        (fixes.agent, "a model"),
    ];
    let lines = authors.iter().filter(|(lines, _)| *lines > 0).map(|(lines, author)| format!("{lines} by {author}"));
    let cost = (*turns > 0 || *cost_usd > 0.0)
        .then(|| format!(" Cost: ${cost_usd:.2} in {}.", counted(*turns as usize, "turn")));
    Some(format!(
        "<details><summary>Made by Portwright. Changed lines: {}.{}</summary>\n{}\n\n</details>",
        lines.collect::<Vec<_>>().join(", "),
        cost.unwrap_or_default(),
        list(commits.iter().map(commit))?
    ))
}

fn commit(Commit { subject, author, rules, .. }: &Commit) -> String {
    let counts: Vec<_> = rules.iter().map(|(rule, count)| format!("{} ({count})", code(rule))).collect();
    let by = match author {
        Author::Rules { pack } => format!("the rules of {}: {}", code(pack), first_of(counts, 60, ", ", "more")),
        Author::Derived { component } => format!("the rules derived from {}", code(component)),
        Author::Repair { rule } => format!("the repair {}", code(rule)),
        Author::Shared { rule } => format!("the rule {}, which a model wrote for another repository", code(rule)),
        Author::Agent { turn: 0 } => "a model, for what the rules left".to_owned(),
        Author::Agent { turn } => format!("a model, in turn {turn}"),
    };
    format!("{}, by {by}", prose(subject))
}
