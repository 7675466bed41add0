//! What can be decided about a change before it is tried.

use std::path::{Component, Path};

use crate::base::{Refusal, Safety};
use crate::edit::{Change, Edit};
use crate::project::{File, Project};
use crate::rule::{Choice, Meta, Pack};

/// Why the user's choices or the files' standing forbid a change, if they do.
pub(super) fn check(
    project: &Project,
    pack: &Pack,
    choice: &Choice,
    rule: &Meta,
    change: &Change,
) -> Result<(), Refusal> {
    let is_chosen =
        |id: &str| pack.rules.iter().map(|rule| rule.meta()).any(|other| &*other.id == id && choice.includes(other));
    let absent = if choice.includes(rule) {
        rule.needs.iter().map(String::as_str).find(|id| !is_chosen(id))
    } else {
        Some(&*rule.id)
    };
    if let Some(absent) = absent {
        return Err(Refusal::new("needs-skipped-rule", format!("this needs the rule {absent}, which is not selected")));
    }
    if choice.safe_only && change.safety.or(rule.safety) == Some(Safety::Review) {
        let corner = rule.corner.as_ref().map_or(String::new(), |corner| format!(": {corner}"));
        return Err(Refusal::new(
            "needs-review",
            format!("the fix is graded review, and only safe ones were asked for{corner}"),
        ));
    }
    for edit in &change.edits {
        let file = project.file(edit.file);
        let Protection(protection) = file.memo(|| Protection(file.protection()));
        protection.clone().map_or(Ok(()), Err)?;
        check_ranges(file, edit, rule)?;
    }
    change.new_files.iter().try_for_each(|(path, text)| check_new_file(project, path, text))
}

struct Protection(Option<Refusal>);

fn check_ranges(file: &File, edit: &Edit, rule: &Meta) -> Result<(), Refusal> {
    let text = file.text().map_err(|cause| Refusal::new("unreadable", format!("{} {cause}", file.path())))?;
    if edit.kept().chain([&edit.range]).all(|range| text.get(range.clone()).is_some()) {
        return Ok(());
    }
    Err(Refusal::new("rule-fault", format!("the rule {} made an edit outside {}", rule.id, file.path())))
}

fn check_new_file(project: &Project, path: &str, text: &str) -> Result<(), Refusal> {
    if !Path::new(path).components().all(|part| matches!(part, Component::Normal(name) if name != ".git")) {
        return Err(Refusal::new("rule-fault", format!("{path} is not a place for a file of the project")));
    }
    match project.find(path) {
        Some(file) if !file.is_removed() && file.text().is_ok_and(|present| present.lines().eq(text.lines())) => Ok(()),
        Some(_) => Err(Refusal::new(
            "file-exists",
            format!("the fix needs a new file {path}, and there is another of that name"),
        )),
        None => project.blank_file(path).protection().map_or(Ok(()), Err),
    }
}

/// Whether a change would rewrite what its own rule wrote in this run.
pub(super) fn rewrites_own_text(project: &Project, rule: &Meta, change: &Change) -> bool {
    change.edits.iter().filter(|edit| !edit.is_shared()).any(|edit| {
        let history = project.file(edit.file).history();
        history
            .is_some_and(|history| edit.overwritten().into_iter().any(|range| history.descends_from(range, &rule.id)))
    })
}

/// Whether a change would leave everything as it is.
pub(super) fn is_idle(project: &Project, change: &Change) -> bool {
    let keeps_text = |edit: &Edit| {
        let writes_symbol = edit.parts.iter().any(|part| matches!(part, crate::edit::Part::Symbol { .. }));
        let is_same = |text: &str| {
            edit.kept().all(|kept| text.get(kept.clone()).is_some())
                && text.get(edit.range.clone()) == Some(&edit.replacement(text))
        };
        !writes_symbol && !edit.removes_file() && project.file(edit.file).text().is_ok_and(|text| is_same(text))
    };
    change.new_files.iter().all(|(path, _)| project.find(path).is_some()) && change.edits.iter().all(keeps_text)
}
