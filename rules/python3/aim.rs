//! Which Python 3 the rules go to, and which of them apply to a project.

use std::sync::Arc;

use portwright_engine::ecosystem::{Ecosystem, Role, lowest_runtime};
use portwright_engine::language::python::{aim, aim_at};
use portwright_engine::rule::example::{Example, Examples, Expected};
use portwright_engine::rule::{Around, Wrapped};
use portwright_engine::{Context, File, Meta, Project, Rule};

use super::dialect::is_on_3;

/// The rules that take Python 2 out of a project's files, whichever version each of those is on.
const OF_PYTHON2: [&str; 4] = ["classifiers", "python-version", "setup-options", "c-extension"];
/// Those for which a file of Python 2 has rules of its own.
const OF_PYTHON3: [&str; 2] = ["universal-newlines", "loads-encoding"];
/// The one whose edit needs Python 3.10, and that a library can do without.
const ENTRY_POINTS: &str = "entry-points";

/// The 9 of `3.9`.
pub(super) fn minor_of(version: &str) -> Option<u32> {
    version.strip_prefix("3.")?.split('.').next()?.parse().ok()
}

pub(super) fn new_version(project: &Project) -> String {
    format!("3.{}", aim(project))
}

/// Whether an edit may use what came in this minor version, and leave the project's users where they are.
pub(super) fn may_use(project: &Project, minor: u32) -> bool {
    let input = project.input();
    let lowest = || lowest_runtime(input, Ecosystem::Python).as_deref().and_then(minor_of);
    Role::of(input) == Role::Application || !is_on_3(project) || lowest().is_some_and(|lowest| lowest >= minor)
}

/// Fills in `<<to>>` and `<<digits>>`, as for a rule in YAML.
pub(super) fn for_version(mut meta: Meta, to: u32) -> Meta {
    let fill = move |text: &str| text.replace("<<to>>", &format!("3.{to}")).replace("<<digits>>", &format!("3{to}"));
    let filled = move |mut example: Example| {
        example.before = fill(&example.before);
        if let Expected::After(after) = &mut example.expected {
            *after = fill(after);
        }
        example
    };
    let examples = meta.examples;
    meta.examples = Examples::later(move || examples.iter().cloned().map(filled).collect());
    meta.message = fill(&meta.message);
    meta
}

#[derive(Clone)]
struct Aimed {
    to: u32,
    applies: fn(&Project, Option<&File>) -> bool,
}

pub(super) fn aimed(rule: Arc<dyn Rule>, to: u32) -> Arc<dyn Rule> {
    let applies: fn(&Project, Option<&File>) -> bool = match &*rule.meta().id {
        id if OF_PYTHON2.contains(&id) => |project, _| !is_on_3(project),
        id if OF_PYTHON3.contains(&id) => |_, file| !file.is_some_and(File::is_old_dialect),
        ENTRY_POINTS => |project, _| may_use(project, 10),
        _ => |_, _| true,
    };
    Wrapped::shared(rule, Aimed { to, applies })
}

impl Around for Aimed {
    fn around(&self, file: Option<&File>, context: &mut Context, check: impl FnOnce(&mut Context)) {
        if (self.applies)(context.project(), file) {
            check(context);
        }
    }

    fn for_project(&self, project: &Project) -> Option<Self> {
        aim_at(project, self.to);
        None
    }
}
