use std::sync::Arc;

use portwright_engine::language::python::is_imported_elsewhere;
use portwright_engine::{Answer, Change, Edit, Meta, Node, Refusal, Rule, Safety};

use crate::python3::typed::rule::{Outcome, View, change, on_removed};
use crate::python3::writing::rename;

/// Each old name, its new one, and whether that is a builtin.
const NAMES: [(&str, &str, bool); 5] = [
    ("imap", "map", true),
    ("izip", "zip", true),
    ("ifilter", "filter", true),
    ("ifilterfalse", "filterfalse", false),
    ("izip_longest", "zip_longest", false),
];

pub(super) fn rule() -> Arc<dyn Rule> {
    let meta = Meta::new(
        "itertools",
        Safety::Safe,
        "`imap`, `izip` and `ifilter` are builtins, and the others lost their `i`.",
    )
    .examples(include_str!("itertools.examples.yml"));
    on_removed(meta, &["identifier", "import_from_statement"], &NAMES.map(|(old, ..)| old), check)
}

fn replacement(old: &str) -> Option<(&'static str, bool)> {
    NAMES.iter().find(|(name, ..)| *name == old).map(|&(_, new, is_builtin)| (new, is_builtin))
}

fn check<'p>(node: Node<'p>, view: View<'_, 'p>) -> Outcome {
    if view.resolver.is_probe(node, &["ImportError", "AttributeError"]) {
        return None;
    }
    if node.kind() == "import_from_statement" {
        return (view.resolver.name_of(&view.resolver.module(node.field("module_name")?))? == "itertools")
            .then(|| imported(node, view));
    }
    let (new, is_builtin) = replacement(node.text())?;
    let whole = node.parent().filter(|_| node.field_name() == "attribute").unwrap_or(node);
    let is_written_out = whole != node || view.resolver.variable(node).is_none();
    if !is_written_out || view.resolver.resolves(whole, &format!("itertools.{}", node.text())) != Answer::Yes {
        return None;
    }
    if !is_builtin {
        return change(rename(node, new));
    }
    Some(
        view.symbol(whole, &format!("builtins.{new}"))
            .map(|builtin| Change::from(rename(whole, builtin)).releasing_names_in(whole)),
    )
}

fn imported<'p>(statement: Node<'p>, view: View<'_, 'p>) -> Result<Change, Refusal> {
    let (mut edits, mut dropped) = (Vec::new(), Vec::new());
    let project = view.context.project();
    for entry in statement.fields("name") {
        let old = entry.field("name").unwrap_or(entry);
        let variable = entry.field("alias").or(entry.named_child(0)).and_then(|name| view.resolver.variable(name));
        let (Some((new, is_builtin)), Some(variable)) = (replacement(old.text()), variable) else { continue };
        let is_kept = variable.bindings().len() > 1
            || is_imported_elsewhere(project, project.file(entry.file()), variable.name());
        let is_taken = !is_builtin && variable.scope().lookup(new).is_some();
        match (is_builtin, entry == old) {
            (false, false) => edits.push(rename(old, new)),
            (false, true) if is_kept || is_taken => edits.push(rename(old, format!("{new} as {}", old.text()))),
            (true, _) if is_kept && variable.name() != new => {
                let reason =
                    format!("`{}` is imported from here, or bound again; make it the builtin `{new}`", variable.name());
                return Err(Refusal::new("re-exported", reason));
            }
            _ => {
                for name in variable.uses().filter(|name| name.text() != new) {
                    edits.push(rename(
                        name,
                        if is_builtin { view.symbol(name, &format!("builtins.{new}"))? } else { new.into() },
                    ));
                }
                if is_builtin { dropped.push(entry) } else { edits.push(rename(old, new)) }
            }
        }
    }
    match dropped.len() == statement.fields("name").count() {
        true => edits.push(Edit::delete(statement)),
        false => edits.extend(Edit::delete_from_list(&dropped)),
    }
    Ok(Change::from_iter(edits))
}
