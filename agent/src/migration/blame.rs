//! Tells a fault of our own edit from one of the project's libraries.

use super::Migration;
use crate::diagnosis::Diagnostic;
use crate::text::regex;

impl Migration<'_> {
    /// The rule that wrote the very name, version or build file that a diagnostic complains of.
    pub(super) fn rule_at_fault(&self, cause: &Diagnostic) -> Option<String> {
        let version = regex(r"\d+(?:\.\w+)+");
        let mut edits = self.history.iter().rev().flat_map(|(_, layer)| &layer.edits);
        let is_new = |name: &str, path: &str| {
            !self.workspace().read_at(&self.workspace().base, path).is_some_and(|text| text.contains(name))
        };
        let at_fault = edits.find(|edit| {
            let wrote = |detail: &str| {
                cause.field(detail).is_some_and(|name| edit.replacement.contains(name) && is_new(name, &edit.path))
            };
            let wrote_version = || {
                let missing = version.find_iter(&cause.message).map(|found| found.as_str()).next();
                missing.is_some_and(|missing| edit.replacement.contains(missing) && is_new(missing, &edit.path))
            };
            let is_there = cause.path.as_ref() == Some(&edit.path);
            match &*cause.code {
                "missing-package" => is_there && wrote("package"),
                "missing-artifact" => wrote("artifact") || wrote_version(),
                "missing-requirement" => wrote("requirement") || wrote_version(),
                "bad-build-file" => is_there,
                _ => false,
            }
        });
        at_fault.map(|edit| edit.rule.to_string())
    }
}
