use std::sync::Arc;

use portwright_engine::language::PYTHON;
use portwright_engine::{Change, Context, Edit, Literals, Meta, Native, Node, Part, Rule, Safety};

use crate::python3::handler::is_guarded;
use crate::python3::writing::{arguments, called_name};

const SCOPES: &[&str] = &["function_definition", "lambda", "generator_expression"];

pub(super) fn rule() -> Arc<dyn Rule> {
    let message = "A `StopIteration` that leaves a generator is a `RuntimeError`, and no longer ends it.";
    let meta = Meta::new("stop-iteration", Safety::Safe, message)
        .old_dialect_only()
        .examples(include_str!("stop_iteration.examples.yml"));
    Native::on_nodes(
        meta,
        &[PYTHON],
        &["raise_statement", "call"],
        Literals::any_word(["StopIteration", "next"]),
        check,
    )
    .local()
    .shared()
}

fn is_advance(node: Node) -> bool {
    let is_method = node.field("function").is_some_and(|function| function.kind() == "attribute");
    called_name(node) == "next" && arguments(node).len() == usize::from(!is_method)
}

fn check(node: Node, context: &mut Context) {
    let is_raise = node.kind() == "raise_statement"
        && node
            .named_child(0)
            .is_some_and(|raised| raised.field("function").unwrap_or(raised).text() == "StopIteration");
    let Some(function) =
        node.ancestor(SCOPES).filter(|outer| (is_raise || is_advance(node)) && outer.kind() == SCOPES[0])
    else {
        return;
    };
    let mut own = function.descendants_where(|inner| inner == function || !SCOPES.contains(&inner.kind()));
    if !own.any(|inner| inner.kind() == "yield")
        || is_guarded(node, &["StopIteration", "Exception", "BaseException", ""])
    {
        return;
    }
    if is_raise {
        return context.rewrite(node, Edit::replace(node, "return"));
    }
    let Some(statement) = node.ancestors().find(|outer| outer.parent().is_some_and(|parent| parent.kind() == "block"))
    else {
        return;
    };
    match guarded(statement) {
        _ if statement.descendants().find(|&inner| is_advance(inner)) != Some(node)
            && statement.kind() == "expression_statement" => {}
        Some(change) => context.rewrite(node, change),
        None => context.leftover(
            node,
            "stop-iteration",
            "if the iterator can run out here, catch `StopIteration` and return",
        ),
    }
}

/// A simple statement in a `try` that ends the generator.
fn guarded(statement: Node) -> Option<Change> {
    let (text, start) = (statement.tree().text(), statement.start());
    let shares_line = !text.starts_line(start) || statement.next_sibling().is_some_and(|next| next.kind() == ";");
    if statement.kind() != "expression_statement" || shares_line {
        return None;
    }
    let line = format!("{}{}", text.newline(start), text.indentation(start));
    let unit = if line.ends_with('\t') { "\t" } else { text.indent_unit() };
    let range = start..text.line_end(statement.end());
    let parts = [
        format!("try:{line}{unit}").into(),
        Part::Kept(range.clone()),
        format!("{line}except StopIteration:{line}{unit}return").into(),
    ];
    Some(Edit::new(statement.file(), range, parts).enclosing().into())
}
