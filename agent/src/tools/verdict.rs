//! A judgement in words: root causes first, and without the frames of test runners.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use anyhow::Result;
use portwright_engine::Project;
use regex::Regex;
use schemars::JsonSchema;
use serde::Deserialize;

use super::ROOM;
use super::read::numbered;
use crate::diagnosis::{self, Diagnostic};
use crate::gate::Judgement;
use crate::locate;
use crate::outcome::{ChangedAssertion, Check, Class};
use crate::text::regex;
use crate::text::{clipped, listed, one_line};
use crate::toolchain::{Build, TestResult, Verdict};
use crate::workspace::Workspace;

const MOST_CAUSES: usize = 12;
const MOST_PROBLEMS: usize = 8;
/// The causes that are shown with their code and their trace.
const DETAILED: usize = 3;
/// Of each exception in a JVM's trace. The project's own frames are always shown.
const LIBRARY_FRAMES: usize = 3;

/// A Python frame outside the project with its code, as Python and as pytest write it.
static LIBRARY_FRAME: LazyLock<Regex> =
    LazyLock::new(|| regex(r#"(?m)^(?: *File "(?:/|\.\./|<).*|(?:/|\.\./|<).*:\d+: in .*)\n(?:    .*\n)*"#));
static NOISE: LazyLock<Regex> = LazyLock::new(|| {
    regex(concat!(
        r"(?m)^E? *[~^]+ *\n",
        r"|^\s+at (?:[\w.]+/)?(?:org\.junit|junit|org\.testng|org\.apache\.maven|org\.codehaus\.plexus\.classworlds|org\.gradle|jdk\.internal|java\.lang\.reflect)\..*\n",
        r"|^\s+at .*(?:node:internal|node_modules/(?:mocha|jest|@?vitest)).*\n",
    ))
});

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct RunBuild {
    /// Show the lines of the build's output that match this regular expression.
    search: Option<String>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct RunTest {
    /// Run only the tests whose names hold this, which is quick, and show their whole failures.
    pub test: Option<String>,
}

impl RunBuild {
    pub fn describe(&self, judgement: &Judgement, workspace: &Workspace) -> Result<String> {
        let output = &judgement.build.ran.output;
        if let Some(pattern) = self.search.as_deref().filter(|pattern| !pattern.is_empty()) {
            let pattern = Regex::new(pattern)?;
            let mut seen = BTreeSet::new();
            let lines = output.lines().filter_map(|line| around_match(line, &pattern));
            let found = listed(lines.filter(|line| seen.insert(line.clone())), 40);
            return Ok(if found.is_empty() { "No line matches.".to_owned() } else { found });
        }
        if judgement.build.completed {
            return Ok(format!("The build works. {}", headline(judgement)));
        }
        Ok(describe(judgement, workspace))
    }
}

/// Maven puts the cause at the end of a long line.
fn around_match(line: &str, pattern: &Regex) -> Option<String> {
    let start = line.floor_char_boundary(pattern.find(line)?.start().saturating_sub(100));
    Some(format!("{}{}", if start > 0 { "…" } else { "" }, one_line(&line[start..], 400)))
}

pub(crate) fn failures(judgement: &Judgement, part: &str) -> String {
    format!("{}\n{}", named_failures(&judgement.build, part).trim_end(), headline(judgement))
}

/// What a build showed that ran only the tests whose names hold `part`.
pub(crate) fn of_part(build: &Build, part: &str, workspace: &Workspace) -> String {
    if build.completed {
        return format!(
            "Only these tests ran; run_test without `test` gives the gate's verdict.\n{}",
            named_failures(build, part)
        );
    }
    let diagnostics = diagnosis::diagnose(build, &[]);
    let class = Some(diagnostics.first().map_or(Class::BuildToolDrift, diagnosis::class_of));
    describe(&Judgement { build: build.clone(), diagnostics, class, ..Judgement::default() }, workspace)
}

fn named_failures(build: &Build, part: &str) -> String {
    let has_name = build.tests.iter().any(|test| test.is_named(part));
    // A module that cannot be loaded has no test of that name.
    let is_meant = |test: &&TestResult| test.is_named(part) || (!has_name && test.is_load_failure());
    let named: Vec<_> = build.tests.iter().filter(is_meant).collect();
    let failed: Vec<_> = named.iter().filter(|test| test.verdict == Verdict::Failed).collect();
    let room = ROOM * 2 / 3 / failed.len().clamp(1, MOST_PROBLEMS);
    let traces = listed(failed.iter().map(|test| format!("\n{}:\n{}", test.name(), trace(test, room))), MOST_PROBLEMS);
    format!("{} tests have such a name, and {} of them fail.\n{traces}", named.len(), failed.len())
}

fn headline(Judgement { class, passing, needed, build, .. }: &Judgement) -> String {
    match class {
        None if *needed == 0 => {
            "Every check holds, but the project has no tests, so the branch stays unverified.".to_owned()
        }
        None => format!("The gate is passed, with all {passing} tests."),
        Some(Class::BaselineBroken) => "The tests do not work on the old runtime, so nothing can be judged.".to_owned(),
        Some(class) if build.completed => format!("The gate fails ({class}). {passing} of {needed} tests pass."),
        Some(class) if !build.tests.is_empty() => {
            format!("The gate fails ({class}). The build stops after some tests.")
        }
        Some(class) => format!("The gate fails ({class}). The build stops before the tests."),
    }
}

pub(crate) fn describe(judgement: &Judgement, workspace: &Workspace) -> String {
    let Judgement { build, problems, diagnostics, .. } = judgement;
    let mut parts = vec![headline(judgement)];
    if judgement.class.is_none() {
        return parts.concat();
    }
    // One fault shows in many tests, each time with other values in its message.
    let mut causes: Vec<(&Diagnostic, usize)> = Vec::new();
    for cause in diagnostics {
        let is_same = |other: &Diagnostic| {
            (&other.path, other.line) == (&cause.path, cause.line)
                && (cause.line.is_some() || other.message == cause.message)
        };
        match causes.iter_mut().find(|(other, _)| is_same(other)) {
            Some((_, more)) => *more += 1,
            None => causes.push((cause, 0)),
        }
    }
    let described = causes.iter().enumerate().map(|(rank, &(cause, more))| {
        let place = cause
            .path
            .iter()
            .map(|path| format!("{path}{}: ", cause.line.map_or(String::new(), |line| format!(":{line}"))));
        let mut text = format!("{}. {}{}", rank + 1, place.collect::<String>(), cause.message);
        text.extend(cause.test.iter().map(|test| format!(" (in {test})")));
        text.extend((more > 0).then(|| format!(" (and {more} more there)")));
        if rank < DETAILED {
            let is_new = causes[..rank].iter().all(|(earlier, _)| earlier.test != cause.test);
            let is_its_test = |test: &&TestResult| test.verdict == Verdict::Failed && Some(test.name()) == cause.test;
            let test = build.tests.iter().find(is_its_test).filter(|_| is_new);
            text.extend(test.map(|test| format!("\n{}", trace(test, 1000))));
            text.extend(code_at(cause, workspace).map(|code| format!("\n{}", clipped(&code, 1000))));
        }
        text
    });
    parts.extend(
        (!causes.is_empty()).then(|| format!("Causes, the root ones first:\n{}", listed(described, MOST_CAUSES))),
    );
    // The causes speak of the tests that fail, and explain the many that cannot be loaded.
    let (mut tests, others): (Vec<_>, Vec<_>) = problems.iter().partition(|problem| problem.check == Check::Tests);
    tests.retain(|problem| !problem.message.ends_with(" fails"));
    if tests.len() > MOST_PROBLEMS && !causes.is_empty() {
        tests.clear();
    }
    let others = listed(others.iter().chain(&tests).map(|problem| format!("- {}", problem.message)), MOST_PROBLEMS);
    parts.extend((!others.is_empty()).then(|| format!("The gate rejects:\n{others}")));
    let changes = Vec::from_iter(judgement.changed_assertions.iter().filter(|change| !change.accepted).cloned());
    parts.extend((!changes.is_empty()).then(|| changed_assertions(&changes)));
    if (!build.completed || build.tests.is_empty()) && diagnostics.iter().all(|cause| cause.path.is_none()) {
        let output = NOISE.replace_all(&build.ran.output, "");
        let output = output.trim_end();
        // A plugin reports only that its child process failed.
        let roots: BTreeSet<_> = output.lines().filter(|line| line.starts_with("Caused by: ")).collect();
        let roots = listed(roots.into_iter().map(|line| one_line(line, 300)), MOST_PROBLEMS);
        parts.extend((!roots.is_empty()).then(|| format!("The output has:\n{roots}")));
        parts.push(format!(
            "The output ends:\n{}",
            &output[output.ceil_char_boundary(output.len().saturating_sub(2000))..]
        ));
    }
    parts.join("\n\n")
}

pub(crate) fn changed_assertions(changes: &[ChangedAssertion]) -> String {
    let lines = changes.iter().flat_map(|ChangedAssertion { name, change, old, new, .. }| {
        let sides = old.iter().map(|line| ("had", line)).chain(new.iter().map(|line| ("has", line)));
        [format!("- {name} {change}")].into_iter().chain(sides.map(|(label, line)| format!("  {label}: {line}")))
    });
    format!("Only a person can accept a change to these assertions:\n{}", listed(lines, 2 * MOST_PROBLEMS))
}

/// Where to look for the first failing tests whose traces end in the tests themselves.
pub(crate) fn leads(judgement: &Judgement, open: impl FnOnce() -> Result<Project>) -> Result<String> {
    let is_unexplained = |cause: &&Diagnostic| diagnosis::class_of(cause) == Class::BehaviourChange;
    let causes = || judgement.diagnostics.iter().filter(is_unexplained);
    let counts = |test: &&TestResult| causes().any(|cause| cause.test == Some(test.name()));
    let failed = judgement.build.tests.iter().filter(|test| test.verdict == Verdict::Failed);
    let failed: Vec<_> = failed.filter(counts).take(DETAILED).collect();
    if failed.is_empty() {
        return Ok(String::new());
    }
    let project = open()?;
    let lead = |test: &TestResult| {
        let places = locate::behind_test(&project, &test.name(), &trace(test, ROOM))?.lines();
        (!places.is_empty()).then(|| format!("\n- {}: {}", test.name(), places.join(", ")))
    };
    let leads: String = failed.into_iter().filter_map(lead).collect();
    Ok(if leads.is_empty() {
        leads
    } else {
        format!("\n\nThese traces do not show the cause. It is likely in:{leads}")
    })
}

fn code_at(cause: &Diagnostic, workspace: &Workspace) -> Option<String> {
    let (path, line) = (cause.path.as_ref().filter(|path| !path.contains(".git/"))?, cause.line?);
    Some(numbered(&workspace.read(path)?, line.saturating_sub(5)..=line.saturating_add(3)))
}

/// Of the libraries' frames, only those next to the error stay.
fn trace(test: &TestResult, room: usize) -> String {
    let failure = format!("{}\n", test.failure.trim_end());
    // pytest starts with the message that the traceback ends with.
    let failure = failure.find("Traceback (most recent call last)").map_or(&*failure, |start| &failure[start..]);
    let own = LIBRARY_FRAME.replace_all(failure, |frame: &regex::Captures| {
        let rest = &failure[frame.get_match().end()..];
        if rest.contains("File \"") || rest.contains(": in ") { String::new() } else { frame[0].to_owned() }
    });
    let owner = format!("at {}.", Vec::from_iter(test.class.split('.').take(2)).join("."));
    let (own, mut frames) = (NOISE.replace_all(&own, ""), 0);
    let shown = own.lines().filter(|line| {
        frames = if line.trim_start_matches('\t').starts_with("at ") { frames + 1 } else { 0 };
        frames <= LIBRARY_FRAMES || line.contains(&owner)
    });
    clipped(Vec::from_iter(shown).join("\n").trim_end(), room)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_search_shows_a_match_at_the_end_of_a_long_line() {
        let shown = around_match(&format!("{} NoSuchMethodError: a.b", "ä".repeat(900)), &regex("NoSuch")).unwrap();
        assert!(shown.starts_with("…ä") && shown.ends_with("NoSuchMethodError: a.b"), "{shown}");
    }

    #[test]
    fn a_long_java_trace_keeps_each_cause_and_the_project_s_frames() {
        let frames = "\tat org.lib.A.b(A.java:1)\n".repeat(50);
        let failure = format!("Outer\n{frames}\tat com.shop.Cart.add(Cart.java:7)\n{frames}Caused by: Inner\n{frames}");
        let (class, verdict) = ("com.shop.CartTest".to_owned(), Verdict::Failed);
        let test = TestResult { class, method: "adds".into(), case: String::new(), verdict, failure, millis: 0 };
        let few = "\n\tat org.lib.A.b(A.java:1)".repeat(3);
        assert_eq!(
            trace(&test, 1000),
            format!("Outer{few}\n\tat com.shop.Cart.add(Cart.java:7)\nCaused by: Inner{few}")
        );
    }
}
