//! No lint finding is new.

use std::collections::HashMap;

use crate::code::modules::is_behind_version_test;
use crate::outcome::{Check, Problem};
use crate::toolchain::Finding;

const SYNTAX_ERROR: &str = "invalid-syntax";
const UNDEFINED_NAME: &str = "F821";

fn problem(finding: &Finding) -> Problem {
    Problem::new(Check::Lint, format!("{}:{}: {} {}", finding.path, finding.line, finding.code, finding.message))
}

/// Lines move and messages quote them, so findings are counted by file and code.
pub fn new_findings(before: &[Finding], after: &[Finding]) -> Vec<Problem> {
    let mut known = HashMap::<_, Vec<&str>>::new();
    before.iter().for_each(|finding| known.entry((&finding.path, &finding.code)).or_default().push(&finding.message));
    // ruff reports nothing else of a file that it cannot parse, so there is nothing to compare with.
    let was_unreadable =
        |path: &String| before.iter().any(|finding| finding.path == *path && finding.code == SYNTAX_ERROR);
    let mut fresh: Vec<_> = after.iter().filter(|finding| !was_unreadable(&finding.path)).collect();
    for needs_same_message in [true, false] {
        fresh.retain(|finding| {
            let Some(messages) = known.get_mut(&(&finding.path, &finding.code)) else { return true };
            let at = messages.iter().position(|message| !needs_same_message || *message == finding.message);
            at.map(|at| messages.swap_remove(at)).is_none()
        });
    }
    fresh.into_iter().map(problem).collect()
}

/// The syntax errors and undefined names of Python 3 code that its Python 2 original did not have.
pub fn ported_faults(original: &[Finding], ported: &[Finding], read: impl Fn(&str) -> Option<String>) -> Vec<Problem> {
    let is_old = |finding: &Finding| {
        original
            .iter()
            .any(|old| old.path == finding.path && (old.code == SYNTAX_ERROR || old.message == finding.message))
    };
    let is_fault = |finding: &&Finding| match finding.code.as_str() {
        SYNTAX_ERROR => !is_old(finding),
        UNDEFINED_NAME => {
            !is_old(finding)
                && !read(&finding.path).is_some_and(|text| is_behind_version_test(&finding.path, &text, finding.line))
        }
        _ => false,
    };
    ported.iter().filter(is_fault).map(problem).collect()
}

/// A line for each file in which a name is undefined.
pub fn undefined_names(findings: &[Finding]) -> Vec<String> {
    let mut undefined: Vec<_> = findings.iter().filter(|finding| finding.code == UNDEFINED_NAME).collect();
    undefined.dedup_by_key(|finding| &finding.path);
    undefined.into_iter().map(|finding| problem(finding).message).collect()
}
