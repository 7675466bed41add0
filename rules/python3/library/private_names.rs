use std::sync::Arc;

use portwright_engine::language::PYTHON;
use portwright_engine::language::python::{Target, standard};
use portwright_engine::{Context, Literals, Meta, Native, Node, Rule};

use super::entry::{Entry, runs_only_on_2};
use super::table::{TABLE, package_of};
use crate::python3::writing::{last_name, resolve};

/// Starts of names that are the same on both versions. Those in `sys` are documented, or a program's own.
const STABLE: [&str; 4] = ["os._exit", "sys._", "ssl._create_", "ctypes._"];

pub(super) fn rule() -> Arc<dyn Rule> {
    let meta =
        Meta::detector("private-names", "A private name of the standard library may be gone, or be something else.")
            .old_dialect_only()
            .examples(include_str!("private_names.examples.yml"));
    Native::on_nodes(
        meta,
        &[PYTHON],
        &["attribute", "import_from_statement"],
        Literals::any_text(["._", " _", ",_", "(_"]),
        check,
    )
    .shared()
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

fn check(node: Node, context: &mut Context) {
    if node.kind() == "attribute" && (!is_private(last_name(node)) || node.text().starts_with("self.")) {
        return;
    }
    let Some((resolver, node)) = resolve(context, node) else { return };
    let names = match node.field("module_name").map(|module| resolver.module(module)) {
        Some(Target::External(_)) => Entry::all(node).map(|entry| (entry.node, entry.full_name())).collect(),
        Some(_) => return,
        None => match &resolver.targets(node)[..] {
            [Target::External(full)] => vec![(node, full.clone())],
            _ => return,
        },
    };
    for (site, full) in names.into_iter().filter(|(_, full)| is_unknown(full)) {
        if !runs_only_on_2(resolver, node) && !resolver.is_probe(node, &["AttributeError", "ImportError"]) {
            let reason = format!("`{full}` is private, and may differ or be gone in Python 3; use a public name");
            context.leftover(site, "private-name", reason);
        }
    }
}
