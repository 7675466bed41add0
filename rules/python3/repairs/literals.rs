use std::sync::Arc;

use portwright_engine::diagnostic::{Diagnostic, On};
use portwright_engine::language::python::types::{last_name, positional, receiver};
use portwright_engine::{Change, Context, Edit, Meta, Node, Rule, Safety};

use super::{example, line_repair};
use crate::python3::literal::Literal;

#[rustfmt::skip]
const METHODS: [&str; 15] = [
    "count", "endswith", "find", "index", "lstrip", "partition", "replace", "rfind", "rindex", "rpartition", "rsplit",
    "rstrip", "split", "startswith", "strip",
];

pub(super) fn rule() -> Arc<dyn Rule> {
    let failing = |before, after| example("needs-bytes", &[], before, after);
    let meta = Meta::new("repair-literals", Safety::Review, "Search bytes for a literal of bytes.")
        .corner("The line no longer takes text.")
        .on(On::code("needs-bytes"))
        .example(failing("a = b.replace('-', '')\n", "a = b.replace(b'-', b'')\n"))
        .example(failing("a = ':' in b\n", "a = b':' in b\n"))
        .example(failing("a = 'b'.split(',')\n", "a = 'b'.split(',')\n"));
    line_repair(meta, mend)
}

fn mend(node: Node, _: &Diagnostic, _: &Context) -> Option<Change> {
    let (searched, operands): (_, Vec<_>) = match node.field("operators").map_or(node.kind(), Node::kind) {
        "call" if METHODS.contains(&last_name(node)) => (receiver(node)?, positional(node).collect()),
        "in" | "not in" => (node.named_child(1)?, Vec::from_iter(node.named_child(0))),
        _ => return None,
    };
    let is_plain = |literal: &Literal| matches!(literal.prefix, "" | "r") && literal.body.is_ascii();
    let literals = operands.into_iter().filter_map(Literal::of).filter(is_plain);
    let edits: Vec<_> = literals.map(|literal| Edit::insert_before(literal.node, "b")).collect();
    (!edits.is_empty() && Literal::of(searched).is_none()).then(|| Change::from_iter(edits))
}
