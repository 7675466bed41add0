//! Newer idioms that a migration does not need. They run only with `--style`, after the rules that it does need.

mod boxing;
mod diamond;
mod double_brace;
mod map_entries;
mod null_checks;
mod pattern_instanceof;
mod text_block;
mod try_with_resources;

use std::sync::Arc;

use portwright_engine::language::java::Resolver;
use portwright_engine::{Change, Literals, Meta, Node, Rule, Safety};

use super::common::rule::on_nodes;

pub(super) fn rules() -> Vec<Arc<dyn Rule>> {
    vec![
        try_with_resources::rule(),
        double_brace::rule(),
        map_entries::rule(),
        pattern_instanceof::rule(),
        null_checks::rule(),
        diamond::rule(),
        boxing::rule(),
        text_block::rule(),
    ]
}

fn meta(id: &str, message: &str) -> Meta {
    Meta::new(id, Safety::Style, message).phase(1)
}

/// A rule that says nothing where it has no change: the old idiom still works.
fn optional(
    meta: Meta,
    kinds: &[&'static str],
    literals: Literals,
    change: fn(Resolver, Node) -> Option<Change>,
) -> Arc<dyn Rule> {
    on_nodes(meta, kinds, literals, move |node, context| {
        if let Some(change) = (!node.has_error()).then(|| change(Resolver::new(context.project()), node)).flatten() {
            context.rewrite(node, change);
        }
    })
}

/// The statement that follows `statement` in its block, with no comment between them.
fn next_statement(statement: Node) -> Option<Node> {
    statement.next_sibling().filter(|next| next.is_named() && !next.is_comment())
}
