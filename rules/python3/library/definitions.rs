//! Whether the project has a member of its own with the name of one that left the library.

use std::sync::Mutex;

use portwright_engine::language::python::{Class, Resolver};
use portwright_engine::{Answer, Node, Project};
use rustc_hash::FxHashMap;

use crate::python3::is_python;
use crate::python3::tokens::is_name_byte;

/// For each name that was asked about, the first file that defines it.
#[derive(Default)]
struct Definers(Mutex<FxHashMap<String, Option<String>>>);

/// Goes by the text, since few files need parsing for this: `def name`, `self.name =`, or an indented `name =`.
fn defines(text: &str, name: &str) -> bool {
    memchr::memmem::find_iter(text.as_bytes(), name).any(|at| {
        let (before, after) = (&text[..at], &text[at + name.len()..]);
        let is_assigned = after.trim_start_matches(' ').strip_prefix('=').is_some_and(|rest| rest.starts_with(' '));
        let is_field = before.ends_with("self.") || (before.ends_with([' ', '\t']) && in_class_body(before));
        !after.bytes().next().is_some_and(is_name_byte) && (before.ends_with("def ") || (is_assigned && is_field))
    })
}

/// Whether the line that `before` ends in is directly in a class.
fn in_class_body(before: &str) -> bool {
    let mut lines = before.lines().rev();
    let Some(blanks) = lines.next().filter(|line| line.trim().is_empty()) else { return false };
    let is_outer = |line: &&str| !line.trim().is_empty() && line.len() - line.trim_start().len() < blanks.len();
    lines.find(is_outer).is_some_and(|line| line.trim_start().starts_with("class "))
}

fn definer(project: &Project, name: &str) -> Option<String> {
    let mut known = project.memo(Definers::default).0.lock().unwrap_or_else(|poisoned| poisoned.into_inner());
    let search = || {
        let mut files = project.files().filter(|file| is_python(file));
        files.find(|file| file.text().is_ok_and(|text| defines(text, name))).map(|file| file.path().to_owned())
    };
    known.entry(name.to_owned()).or_insert_with(search).clone()
}

/// Whether `object.name` is the library's member rather than one that the project defines.
pub(super) fn is_library_member(resolver: Resolver, object: Node, name: &str) -> Answer {
    let method = object.ancestors().filter(|outer| outer.kind() == "function_definition");
    let class =
        method.filter(|_| matches!(object.text(), "self" | "cls")).find_map(|method| Class::owning(resolver, method));
    let Some(path) = definer(resolver.project(), name) else { return Answer::Yes };
    match class {
        Some(class) => {
            let is_own = |base: &portwright_engine::language::python::Base| match base {
                portwright_engine::language::python::Base::Class(class) => {
                    class.own(name).is_some() || defines(class.node().text(), name)
                }
                _ => false,
            };
            (!class.lineage().iter().any(is_own)).into()
        }
        None => Answer::Unknown(format!("`{}` may be an object whose `{name}` is defined in {path}", object.text())),
    }
}
