//! An outcome in a few lines.

use portwright_agent::host::process::shell_line;
use portwright_agent::outcome::{Progress, Upgrade};
use portwright_agent::{Outcome, Status};

use crate::format::text::count;

const SHOWN: usize = 5;

pub fn lines(outcome: &Outcome) -> Vec<String> {
    let Outcome { tests, coverage, unverified, fixes, .. } = outcome;
    let mut lines = vec![outcome.verdict()];
    let mut add = |label: &str, items: Vec<String>| {
        let more = (items.len() > SHOWN).then(|| format!("and {} more", items.len() - SHOWN));
        let shown = items.into_iter().take(SHOWN).chain(more).enumerate();
        lines.extend(shown.map(|(index, item)| format!("  {:11}{item}", if index == 0 { label } else { "" })));
    };
    let causes = outcome.diagnostics.iter().map(|cause| match (&cause.path, cause.line) {
        (Some(path), Some(line)) => format!("{path}:{line}: {}", cause.message),
        _ => cause.message.clone(),
    });
    add("cause", causes.collect());
    add("gate", outcome.problems.iter().map(|problem| problem.message.clone()).collect());
    for change in outcome.changed_assertions.iter().take(SHOWN) {
        let flag = shell_line(["--accept-assertion", &change.name]);
        let state =
            if change.accepted { format!("accepted with {flag}") } else { format!("if this is right, pass {flag}") };
        add("assertion", vec![format!("{}:{}: {state}", change.path, change.line)]);
        add("  old", change.old.clone());
        add("  new", change.new.clone());
    }
    for (label, status) in [("upgraded", Progress::Done), ("held", Progress::Held)] {
        let upgrades =
            outcome.upgrades.iter().filter(|it| it.status == status && !(it.is_required && status == Progress::Held));
        let line =
            |it: &Upgrade| if status == Progress::Held { format!("{}: {}", it.title(), it.reason) } else { it.title() };
        add(label, upgrades.map(line).collect());
    }
    if !outcome.commits.is_empty() {
        let others = [(fixes.derived, "derived"), (fixes.shared, "shared")].into_iter().filter(|(lines, _)| *lines > 0);
        let others: String = others.map(|(lines, kind)| format!("{lines} by {kind} rules, ")).collect();
        let commits = count(outcome.commits.len(), "commit");
        add(
            "branch",
            vec![format!(
                "{}, {commits}; {} by rules, {others}{} by repairs",
                outcome.branch,
                count(fixes.rules, "line"),
                fixes.repairs
            )],
        );
    }
    if let Some(agent) = &outcome.agent {
        let (lines, turns) = (count(fixes.agent, "line"), count(outcome.turns as usize, "turn"));
        let work = format!(
            "{lines} by {}; {}, {turns}, ${:.2}",
            agent.model,
            count(agent.calls as usize, "call"),
            outcome.cost_usd
        );
        let dropped = agent.minimal_diff.filter(|diff| diff.after < diff.before);
        let dropped =
            dropped.map(|diff| format!("{} before its needless hunks were dropped", count(diff.before, "line")));
        add(
            "agent",
            [work]
                .into_iter()
                .chain(dropped)
                .chain(agent.stopped.iter().map(|why| format!("stopped: {why}")))
                .collect(),
        );
    }
    if tests.baseline > 0 {
        add("tests", vec![format!("{} of {} still pass", tests.passing, tests.baseline)]);
        add(
            "coverage",
            Vec::from_iter(
                coverage
                    .before
                    .zip(coverage.after)
                    .map(|(before, after)| format!("{before:.1}% before, {after:.1}% after")),
            ),
        );
    }
    let open = [
        (tests.unverified, "test"),
        (unverified.assertions.len(), "assertion"),
        (outcome.leftovers.len(), "leftover"),
        (unverified.edits.len(), "changed line"),
        (outcome.skipped.len(), "skipped file"),
    ];
    let open = open.into_iter().filter(|(number, _)| *number > 0).map(|(number, noun)| count(number, noun));
    let open: Vec<_> = open.chain(unverified.checks.iter().cloned()).collect();
    add(
        "unverified",
        (!open.is_empty()).then(|| open.join(", ")).into_iter().chain(unverified.files.iter().cloned()).collect(),
    );
    add("failing", unverified.failing.iter().map(|test| format!("{test}, which did not pass before")).collect());
    add("published", outcome.pull_request.iter().cloned().collect());
    add("results", vec![outcome.out.display().to_string()]);
    if outcome.status == Status::Failed {
        add("log", vec![outcome.out.join(&outcome.log).display().to_string()]);
        add("reproduce", vec![outcome.reproduce.clone()]);
    }
    lines
}
