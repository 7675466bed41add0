use std::sync::Arc;

use portwright_engine::language::PYTHON;
use portwright_engine::language::python::{Resolver, Scopes, Target, standard};
use portwright_engine::{Context, File, Literals, Meta, Native, Node, Project, Rule};

use super::entry::{Entry, runs_only_on_2};
use super::table::{TABLE, package_of};
use crate::python3::is_python;
use crate::python3::writing::last_name;

/// Starts of names that are the same on both versions. Those in `sys` are documented, or a program's own.
const STABLE: [&str; 4] = ["os._exit", "sys._", "ssl._create_", "ctypes._"];

pub(super) fn rule() -> Arc<dyn Rule> {
    let meta =
        Meta::detector("private-names", "A private name of the standard library may be gone, or be something else.")
            .old_dialect_only()
            .examples(include_str!("private_names.examples.yml"));
    Native::on_files(meta.language(PYTHON), is_python, Literals::none(), check).shared()
}

fn is_private(name: &str) -> bool {
    name.starts_with('_') && !name.starts_with("__")
}

fn is_unknown(full: &str) -> bool {
    full.rsplit_once('.').is_some_and(|(_, last)| is_private(last))
        && standard::is_module(package_of(full))
        && TABLE.get(full).is_none()
        && !STABLE.iter().any(|start| full.starts_with(start))
}

/// Each private name from outside the project: the node that uses it, its site, and its full name.
fn uses<'p>(project: &'p Project, file: &'p File) -> impl Iterator<Item = (Node<'p>, Node<'p>, String)> {
    let resolver = Resolver::new(project);
    let nodes = Scopes::of(file).into_iter().flat_map(|scopes| scopes.tree().root().descendants());
    let names = move |node: Node<'p>| match node.kind() {
        "attribute" if is_private(last_name(node)) && !node.text().starts_with("self.") => {
            match &resolver.targets(node)[..] {
                [Target::External(full)] => vec![(node, node, full.clone())],
                _ => Vec::new(),
            }
        }
        "import_from_statement" => {
            let is_outside = |module| matches!(resolver.module(module), Target::External(_));
            let entries =
                Entry::all(node).filter(|entry| is_private(entry.name.text()) && entry.from.is_some_and(is_outside));
            entries.map(|entry| (node, entry.node, entry.full_name())).collect()
        }
        _ => Vec::new(),
    };
    nodes.flat_map(names)
}

fn check<'p>(file: &'p File, context: &mut Context<'p>) {
    let (project, input) = (context.project(), context.project().input());
    // No rule writes such a name, and the input is parsed already.
    if input.files().nth(file.id().index()).is_some_and(|before| uses(input, before).next().is_none()) {
        return;
    }
    let resolver = Resolver::new(project);
    for (node, site, full) in uses(project, file).filter(|(.., full)| is_unknown(full)) {
        if !runs_only_on_2(resolver, node) && !resolver.is_probe(node, &["AttributeError", "ImportError"]) {
            let reason = format!("`{full}` is private, and may differ or be gone in Python 3; use a public name");
            context.leftover(site, "private-name", reason);
        }
    }
}
