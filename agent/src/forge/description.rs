//! The text of a pull request. Whatever comes from the repository stands in code spans, so it mentions nobody.

use std::collections::{BTreeMap, BTreeSet};

use crate::host::process::shell_line;
use crate::outcome::{Author, ChangedAssertion, Class, Commit, DerivedRule, Outcome, Progress, Upgrade};

/// GitHub takes 65,536 characters, and each list gets a share of them.
const LIST_SIZE: usize = 9000;

pub fn description(outcome: &Outcome) -> String {
    let Outcome { tests, coverage, unverified, fixes, target, .. } = outcome;
    let verdict = match outcome.class {
        None => format!("This migrates the project to {}, and passes Portwright's gate.", target.title()),
        Some(Class::Unverified) => format!(
            "This migrates the project to {}, and is **unverified**: no test ran, so only the build and the sources were checked.",
            target.title()
        ),
        Some(class) => format!(
            "This migration to {} is **not finished**: `{class}`. `portwright gate . --target {} --base {:.10}` judges the branch again.",
            target.title(),
            crate::host::process::quoted(target.source()),
            outcome.base
        ),
    };
    let percent = |value: Option<f64>| value.map_or("not measured".to_owned(), |value| format!("{value:.1}%"));
    let authors = [(fixes.derived, "derived rules"), (fixes.repairs, "repairs"), (fixes.agent, "the agent")];
    let lines = authors.iter().filter(|(lines, _)| *lines > 0).map(|(lines, author)| format!(", {lines} by {author}"));
    let lines = format!("{} by rules{}", fixes.rules, lines.collect::<String>());
    let is_paid = outcome.turns > 0 || outcome.cost_usd > 0.0;
    let cost = is_paid.then(|| format!(" Cost: ${:.2} in {} turns.", outcome.cost_usd, outcome.turns));
    let cost = cost.unwrap_or_default();
    let figures = format!(
        "| | Before | After |\n|---|---|---|\n| Passing tests | {} | {} |\n| Line coverage | {} | {} |\n\n\
         Changed lines: {lines}.{cost} Time: {:.0} s.",
        tests.baseline,
        tests.passing,
        percent(coverage.before),
        percent(coverage.after),
        outcome.seconds
    );
    let place = |path: &str, line: usize| code(&format!("{path}:{line}"));
    let causes = outcome.diagnostics.iter().map(|cause| {
        let at = cause.path.as_ref().map_or(String::new(), |path| place(path, cause.line.unwrap_or(1)) + ": ");
        format!("{at}{}", code(&cause.message))
    });
    let failures = outcome.problems.iter().map(|problem| format!("[ ] {}", code(&problem.message)));
    let leftovers =
        outcome.leftovers.iter().map(|each| format!("[ ] {}: {}", place(&each.path, each.line), code(&each.reason)));
    let failing = BTreeSet::from_iter(&unverified.failing);
    let untested = (unverified.checks.iter().map(|check| format!("{check}.")))
        .chain(
            unverified
                .failing
                .iter()
                .map(|test| format!("{} fails, and did not pass before the migration.", code(test))),
        )
        .chain(unverified.files.iter().chain(&unverified.assertions).map(|line| code(line)))
        .chain(
            outcome.skipped.iter().map(|file| format!("{} was not migrated: {}", code(&file.path), code(&file.reason))),
        )
        .chain(
            unverified
                .tests
                .iter()
                .filter(|test| !failing.contains(test))
                .map(|test| format!("{} failed or was skipped before the migration.", code(test))),
        )
        .chain(unverified.edits.iter().map(|edit| format!("{} changed, and no test ran it.", code(edit))));
    let mut reviews = BTreeMap::<_, Vec<_>>::new();
    outcome
        .review
        .iter()
        .for_each(|edit| reviews.entry((&edit.rule, &edit.corner)).or_default().push(place(&edit.path, edit.line)));
    let reviews = reviews.into_iter().map(|((rule, corner), places)| {
        format!("{}: {} At {}.", code(rule), corner.trim().replace('\n', " "), first_of(&places))
    });
    let sections = [
        section("Changed assertions", outcome.changed_assertions.iter().map(changed_assertion)),
        section("Causes", causes),
        section("What the gate rejects", failures),
        section("Upgrades", outcome.upgrades.iter().map(upgrade)),
        section("Leftovers", leftovers),
        section("Unverified", untested),
        section("Edits to review", reviews),
        section("Commits", outcome.commits.iter().map(commit)),
    ];
    [verdict, figures].into_iter().chain(sections.into_iter().flatten()).collect::<Vec<_>>().join("\n\n") + "\n"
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

fn upgrade(upgrade @ Upgrade { status, reason, rules, .. }: &Upgrade) -> String {
    let rule = |DerivedRule { old, new, changes, evidence }: &DerivedRule| {
        format!("\n  - {} becomes {} ({changes}). Evidence: {}", code(old), code(new), code(evidence))
    };
    let state = if *status == Progress::Held { " is **held**" } else { "" };
    format!("{}{state}: {}{}", code(&upgrade.title()), code(reason), rules.iter().map(rule).collect::<String>())
}

fn commit(Commit { subject, author, rules, .. }: &Commit) -> String {
    let counts: Vec<_> = rules.iter().map(|(rule, count)| format!("{} ({count})", code(rule))).collect();
    let by = match author {
        Author::Rules { pack } => format!("the rules of {}: {}", code(pack), counts.join(", ")),
        Author::Derived { component } => format!("the rules derived from {}", code(component)),
        Author::Repair { rule } => format!("the repair {}", code(rule)),
        Author::Agent { turn: 0 } => "**the agent**, a model, for the leftovers".to_owned(),
        Author::Agent { turn } => format!("**the agent**, a model, in turn {turn}"),
    };
    format!("{}, by {by}", code(subject))
}

fn first_of(places: &[String]) -> String {
    const SHOWN: usize = 8;
    match places.len().saturating_sub(SHOWN) {
        0 => places.join(", "),
        more => format!("{} and {more} more", places[..SHOWN].join(", ")),
    }
}

fn section(title: &str, items: impl Iterator<Item = String>) -> Option<String> {
    let (mut list, mut more) = (String::new(), 0);
    for item in items {
        if more == 0 && list.len() + item.len() < LIST_SIZE {
            list += &format!("\n- {item}");
        } else {
            more += 1;
        }
    }
    if more > 0 {
        list += &format!("\n- {more} more, in `result.json`");
    }
    (!list.is_empty()).then(|| format!("### {title}\n{list}"))
}

/// `text` as a code span of Markdown.
pub fn code(text: &str) -> String {
    let text = text.replace(char::is_control, " ");
    let longest_run = text.split(|character| character != '`').map(str::len).max().unwrap_or(0);
    let (fence, padding) = ("`".repeat(longest_run + 1), if longest_run > 0 { " " } else { "" });
    format!("{fence}{padding}{text}{padding}{fence}")
}
