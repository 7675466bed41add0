//! Tells a fault of our own edit from one of the project's libraries.

use std::sync::LazyLock;

use portwright_engine::run::Edited;
use regex::Regex;

use super::Diagnostic;
use crate::text::regex;

static VERSION: LazyLock<Regex> = LazyLock::new(|| regex(r"\d+(?:\.\w+)+"));

/// Names the rule, in the detail `rule`, that wrote the very name, version or line that `cause` complains of.
///
/// `was_there` tells whether a file of the base held some text already.
pub fn blame<'e>(
    cause: &mut Diagnostic,
    edits: impl IntoIterator<Item = &'e Edited>,
    was_there: impl Fn(&str, &str) -> bool,
) {
    let version = VERSION.find(&cause.message).map(|found| found.as_str());
    let is_at_fault = |edit: &&Edited| {
        let wrote = |text: Option<&str>| {
            text.is_some_and(|text| edit.replacement.contains(text) && !was_there(&edit.path, text))
        };
        let is_there = cause.path.as_ref() == Some(&edit.path);
        match &*cause.code {
            "missing-package" => is_there && wrote(cause.field("package")),
            "missing-class" => wrote(cause.field("class")),
            "missing-artifact" => wrote(cause.field("artifact")) || wrote(version),
            "missing-requirement" => wrote(cause.field("requirement")) || wrote(version),
            "resolve-failed" => is_there && cause.line.is_some_and(|line| (edit.line..=edit.end_line).contains(&line)),
            "bad-build-file" => is_there,
            _ => false,
        }
    };
    let rule = edits.into_iter().find(is_at_fault).map(|edit| edit.rule.to_string());
    cause.details.extend(rule.map(|rule| ("rule".to_owned(), rule)));
}
