//! Apps of App Engine's `python27` runtime.

mod config;
mod flask;
mod runtime;
mod unavailable;

use std::sync::Arc;

use portwright_engine::language::python::Scopes;
use portwright_engine::project::Access;
use portwright_engine::{File, Project, Rule};

use super::is_python;

pub(super) fn rules(to: u32) -> Vec<Arc<dyn Rule>> {
    vec![flask::rule(), runtime::rule(to), unavailable::rule()]
}

/// The project's own modules under `folder` whose text holds `clue`.
fn modules<'p>(project: &'p Project, folder: &str, clue: &str) -> Vec<(&'p File, &'p Scopes)> {
    let files = project.files().filter(|file| {
        is_python(file)
            && matches!(file.access(), Access::Editable | Access::OutsidePaths)
            && (folder.is_empty() || file.path().strip_prefix(folder).is_some_and(|rest| rest.starts_with('/')))
            && file.text().is_ok_and(|text| memchr::memmem::find(text.as_bytes(), clue.as_bytes()).is_some())
    });
    files.filter_map(|file| Some((file, Scopes::of(file)?))).collect()
}

/// The full names that a module imports.
fn imported(scopes: &Scopes) -> impl Iterator<Item = (portwright_engine::Node<'_>, String)> {
    scopes.imports().flat_map(super::library::Entry::all).map(|entry| (entry.node, entry.full_name()))
}
