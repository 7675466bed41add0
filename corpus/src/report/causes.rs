//! Why runs failed: by class, and by what several have in common.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::sync::LazyLock;

use portwright_agent::diagnosis::Diagnostic;
use portwright_agent::outcome::OpenLeftover;
use portwright_agent::text::regex;
use portwright_agent::{Class, Outcome};
use regex::Regex;
use serde::Serialize;

use super::{Subject, patch};
use crate::results::Status;

const MOST_EXAMPLES: usize = 3;
const MOST_BLOCKERS: usize = 30;
/// No one rule mends these, so they stand last however many there are.
const UNEXPLAINED: &str = "assertions that fail for no known cause";
const MOST_SITES: usize = 30;
const LONGEST_NAME: usize = 90;
/// What a diagnostic can name, the most telling first.
const SUBJECTS: [&str; 8] = ["requirement", "library", "package", "module", "artifact", "class", "symbol", "name"];

#[derive(Serialize, schemars::JsonSchema)]
pub struct Failure {
    /// A failure class, or `error` for the runs that could not be tried.
    pub class: String,
    pub meaning: &'static str,
    pub count: usize,
    /// One run for each of its most frequent causes.
    pub evidence: Vec<Evidence>,
    pub example_diff: Option<ExampleDiff>,
}

#[derive(Serialize, schemars::JsonSchema)]
pub struct Evidence {
    pub run: usize,
    pub text: String,
    /// How many runs have this cause.
    pub alike: usize,
}

/// A hunk that holds the line on which a run failed.
#[derive(Serialize, schemars::JsonSchema)]
pub struct ExampleDiff {
    pub run: usize,
    pub path: String,
    pub hunk: patch::Hunk,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, schemars::JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Source {
    Diagnostic,
    Leftover,
}

#[derive(Serialize, schemars::JsonSchema)]
pub struct Blocker {
    pub source: Source,
    pub name: String,
    pub example: String,
    /// The failed runs that have it.
    pub runs: Vec<usize>,
    /// Over those runs.
    pub sites: usize,
    /// The first few in each run.
    #[serde(default)]
    pub examples: Vec<Site>,
}

#[derive(Serialize, schemars::JsonSchema)]
pub struct Site {
    pub run: usize,
    pub text: String,
    pub path: Option<String>,
    /// On the branch.
    pub line: Option<usize>,
    /// What stands there.
    pub code: Option<String>,
}

pub fn evidence(outcome: &Outcome) -> Option<String> {
    outcome.class?;
    let of_gate = || outcome.problems.first().map(|problem| problem.message.clone());
    outcome.diagnostics.first().map(placed).or_else(of_gate)
}

fn placed(cause: &Diagnostic) -> String {
    match (&cause.path, cause.line) {
        (Some(path), Some(line)) => format!("{path}:{line}: {}", cause.message),
        _ => cause.message.clone(),
    }
}

/// What is the same for one cause in any repository: its code, and what it names or its message without the values.
/// `None` for an assertion that failed, which shows an effect and names no cause.
fn name_of(cause: &Diagnostic) -> Option<String> {
    static ASSERTION: LazyLock<Regex> =
        LazyLock::new(|| regex(r"^(\S*(Assertion\w*|ComparisonFailure)|Failed|assert|[Ee]xpected)\b"));
    static MIXED: LazyLock<Regex> =
        LazyLock::new(|| regex(r#"\bb['"].*['"] [!=]= ['"]|[^b]['"][^'"]*['"] [!=]= b['"]"#));
    static ASIDE: LazyLock<Regex> = LazyLock::new(|| regex(r"\. Did you mean.*| \(/.*|^Caused by: "));
    static VALUE: LazyLock<Regex> =
        LazyLock::new(|| regex(r#"('[A-Za-z_][\w.]*')|\Bb?'[^']*'|"[^"]*"|\b(0x)?\d[\w.:-]*"#));
    if let Some(subject) = SUBJECTS.iter().find_map(|key| cause.details.get(*key)) {
        return Some(format!("{} {subject}", cause.code));
    }
    if !["test-failed", "compile-error", "syntax-error"].contains(&&*cause.code) {
        return Some(cause.code.clone());
    }
    let message = ASIDE.replace_all(&cause.message, "");
    if ASSERTION.is_match(&message) {
        return MIXED.is_match(&message).then(|| "bytes are compared with text".to_owned());
    }
    let shape = VALUE
        .replace_all(&message, |found: &regex::Captures| found.get(1).map_or("…", |name| name.as_str()).to_owned());
    Some(shape[..shape.floor_char_boundary(LONGEST_NAME)].to_owned())
}

fn grouped<'s, K: Ord>(
    subjects: impl Iterator<Item = &'s Subject<'s>>,
    key: impl Fn(&Subject) -> K,
) -> Vec<(K, Vec<&'s Subject<'s>>)> {
    let mut groups = BTreeMap::<_, Vec<_>>::new();
    subjects.for_each(|subject| groups.entry(key(subject)).or_default().push(subject));
    let mut groups = Vec::from_iter(groups);
    groups.sort_by_key(|(_, members)| Reverse(members.len()));
    groups
}

pub(super) fn failures(subjects: &[&Subject]) -> Vec<Failure> {
    let cause = |subject: &Subject| {
        let diagnosed = subject.outcome().and_then(|outcome| outcome.diagnostics.first()).and_then(name_of);
        diagnosed.or(subject.line.evidence.clone())
    };
    let failure = |(class, members): (String, Vec<&Subject>)| {
        let by_cause = grouped(members.iter().copied(), cause);
        let evidence = by_cause.iter().take(MOST_EXAMPLES).map(|(_, alike)| Evidence {
            run: alike[0].place,
            text: alike[0].line.evidence.clone().unwrap_or_default(),
            alike: alike.len(),
        });
        Failure {
            class,
            meaning: meaning(members[0].line.class),
            count: members.len(),
            evidence: evidence.collect(),
            example_diff: by_cause.iter().flat_map(|(_, alike)| alike).find_map(|subject| example_diff(subject)),
        }
    };
    let failed = subjects.iter().copied().filter(|subject| subject.line.status != Status::Passed);
    grouped(failed, |subject| subject.stored.run.verdict()).into_iter().map(failure).collect()
}

fn example_diff(subject: &Subject) -> Option<ExampleDiff> {
    let outcome = subject.outcome().filter(|outcome| outcome.head != outcome.base)?;
    let files = patch::read(&subject.stored.folder, outcome, &[]);
    let cause = outcome.diagnostics.first()?;
    let (file, line) = (files.into_iter().find(|file| cause.path.as_ref() == Some(&file.path))?, cause.line?);
    let mut hunk = file.hunks.into_iter().find(|hunk| hunk.holds(line))?;
    hunk.shorten_around(line);
    Some(ExampleDiff { run: subject.place, path: file.path, hunk })
}

pub(super) fn blockers(subjects: &[&Subject]) -> Vec<Blocker> {
    let mut found = BTreeMap::<_, Blocker>::new();
    for subject in subjects {
        // No rule mends these.
        let is_blocked =
            subject.line.class.is_some_and(|class| !matches!(class, Class::BaselineBroken | Class::Environment));
        let Some(outcome) = subject.outcome().filter(|_| is_blocked) else { continue };
        let site = |text: &String, path: Option<&String>, line: Option<usize>| {
            let source = outcome.sources.iter().find(|it| (Some(&it.path), Some(it.line)) == (path, line));
            Site {
                run: subject.place,
                text: text.clone(),
                path: path.cloned(),
                line,
                code: source.map(|it| it.code.clone()),
            }
        };
        // These only say which step failed, when another diagnostic says why.
        let is_step = |cause: &Diagnostic| {
            ["plugin-failed", "gradle-failed", "fork-failed", "build-failed"].contains(&&*cause.code)
        };
        let causes = outcome.diagnostics.iter().enumerate().filter(|(place, cause)| *place == 0 || !is_step(cause));
        let diagnostics = causes.map(|(_, cause)| {
            let name = name_of(cause).unwrap_or(UNEXPLAINED.to_owned());
            (Source::Diagnostic, name, site(&cause.message, cause.path.as_ref(), cause.line))
        });
        let named: Vec<_> = outcome.diagnostics.iter().filter_map(|cause| cause.path.as_ref()).collect();
        let may_be_cause =
            |it: &&OpenLeftover| it.code == "needs-upgrade" || named.is_empty() || named.contains(&&it.path);
        let leftovers = outcome.leftovers.iter().filter(may_be_cause).map(|it| {
            (Source::Leftover, format!("{} {}", it.rule, it.code), site(&it.reason, Some(&it.path), it.branch_line))
        });
        for (source, name, site) in diagnostics.chain(leftovers) {
            let example = site.text.clone();
            let new =
                || Blocker { source, name: name.clone(), example, runs: Vec::new(), sites: 0, examples: Vec::new() };
            let blocker = found.entry((source, name.clone())).or_insert_with(new);
            blocker.sites += 1;
            let of_run = blocker.examples.iter().filter(|it| it.run == site.run).count();
            blocker.examples.extend((blocker.examples.len() < MOST_SITES && of_run < MOST_EXAMPLES).then_some(site));
            if blocker.runs.last() != Some(&subject.place) {
                blocker.runs.push(subject.place);
            }
        }
    }
    let mut found: Vec<_> = found.into_values().collect();
    found.sort_by_key(|blocker| (blocker.name == UNEXPLAINED, Reverse((blocker.runs.len(), blocker.sites))));
    found.truncate(MOST_BLOCKERS);
    found
}

fn meaning(class: Option<Class>) -> &'static str {
    class.map_or("It could not be tried, crashed or was stopped.", |class| match class {
        Class::DepUpgradeRequired => "A dependency does not work on the new runtime.",
        Class::BuildToolDrift => "The build tool, a plugin or the build's settings do not fit the new runtime.",
        Class::CustomAnnotation => "An annotation processor fails on the new compiler.",
        Class::TestFlake => "Tests failed, and passed when they were run again.",
        Class::SyntaxEdgeCase => "Code does not compile or load on the new runtime.",
        Class::BudgetExhausted => "The time, the turns or the money ran out.",
        Class::CoverageRegression => "All tests pass, but they run less of the code.",
        Class::LintRegression => "All tests pass, but a linter finds something new.",
        Class::BehaviourChange => "A test that passed now fails, is missing or asserts something else.",
        Class::BaselineBroken => "On the old runtime it does not build or no test passes, so nothing can be judged.",
        Class::BadEdit => "A name, a version or a build file that one of our rules wrote is wrong.",
        Class::Unverified => "It has no tests. The branch builds, and nothing vouches for its behaviour.",
        Class::Environment => "A registry or this machine failed. The next run tries again.",
    })
}
