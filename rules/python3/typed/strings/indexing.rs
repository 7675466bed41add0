use std::sync::Arc;

use portwright_engine::language::python::types::{Kinds, Step, call_taking, last_name, positional};
use portwright_engine::{Change, Edit, Meta, Node, Rule, Safety};

use crate::python3::typed::rule::{Outcome, View, around, change, is_simple, leftover, on_steps, quoted};
use crate::python3::writing::{fresh_name, is_target};

pub(super) fn rule() -> Arc<dyn Rule> {
    let meta =
        Meta::new("bytes-items", Safety::Review, "An item of `bytes` is an int, where it was a string of one byte.")
            .corner("A slice past the end is empty, where the index raised `IndexError`.")
            .examples(include_str!("indexing.examples.yml"));
    on_steps(meta, check)
}

/// The `ord(node)` that takes it.
fn ord_of(node: Node) -> Option<Node> {
    call_taking(node).filter(|&call| call.field("function").is_some_and(|name| name.text() == "ord"))
}

fn unwrapped(call: Node, inner: Node) -> Edit {
    Edit::new(call.file(), call.range(), [inner.into()]).enclosing().keeping_shape()
}

fn check<'p>(node: Node<'p>, step: Step, view: View<'_, 'p>) -> Outcome {
    let parent = node.parent().filter(|_| step == Step::TakenApart)?;
    let index = parent
        .field("subscript")
        .filter(|index| node.field_name() == "value" && index.kind() != "slice" && !is_target(parent));
    let takes_items = call_taking(node).is_some_and(|call| match last_name(call) {
        "join" | "iter" => positional(call).count() == 1,
        "map" | "imap" => positional(call).next().is_some_and(|function| function.text() != "ord"),
        name => matches!(
            name,
            "list"
                | "tuple"
                | "set"
                | "frozenset"
                | "sorted"
                | "reversed"
                | "enumerate"
                | "zip"
                | "izip"
                | "filter"
                | "cycle"
                | "choice"
        ),
    });
    // `map(ord, …)` is the business of the rule for `map`.
    if let Some(call) = call_taking(node)
        .filter(|&call| last_name(call) == "imap" && !takes_items && view.types.of(node).seems(Kinds::BYTES))
    {
        return change(Edit::replace(positional(call).next()?, "int"));
    }
    if index.is_none() && node.field_name() != "right" && !takes_items {
        return None;
    }
    let found = Some(view.types.of(node)).filter(|found| found.may_be(Kinds::BYTES))?;
    // Code that asks for the version already allows for ints.
    if node.ancestor(&["function_definition"]).is_some_and(|function| {
        function.descendants().any(|each| each.text() == "ord" && view.resolver.only_on(each).is_some())
    }) {
        return None;
    }
    let is_position = |index: Node| {
        Some(view.types.of(index)).is_some_and(|own| own.may_be(Kinds::INT) || (own.is_open() && !found.is_open()))
    };
    if index.is_some_and(|index| !is_position(index)) {
        return None;
    }
    // `ord` takes a character, which a tuple that also comes here would hardly hold.
    let excluded = if index.is_some() && ord_of(parent).is_some() { Kinds::TUPLE } else { Kinds::EMPTY };
    if found.may_be(!(Kinds::STRINGS | Kinds::UNKNOWN | Kinds::NONE | excluded)) {
        return leftover(
            "bytes-items",
            format!("{} may be bytes, whose items are now ints, or another sequence", quoted(node)),
        );
    }
    let is_pure = found.seems(Kinds::BYTES);
    match index {
        Some(index) => item(parent, index, is_pure, view),
        None => items(node, is_pure, view),
    }
}

fn item(subscript: Node, index: Node, is_pure: bool, view: View) -> Outcome {
    if let Some(call) = ord_of(subscript).filter(|_| is_pure) {
        return change(unwrapped(call, subscript));
    }
    let is_guarded = subscript.ancestor(&["try_statement"]).is_some_and(|guard| guard.text().contains("IndexError"));
    let is_sum = matches!(index.kind(), "identifier" | "attribute")
        || index.field("operator").is_some_and(|operator| operator.kind() == "+");
    let end = match index.text().parse::<i64>() {
        _ if is_guarded && is_pure => None,
        Ok(-1) => Some(String::new()),
        Ok(position) => Some((position + 1).to_string()),
        Err(_) => (is_sum && is_simple(index) && !index.text().contains('/')).then(|| format!("{} + 1", index.text())),
    };
    match end {
        Some(end) => change(Edit::wrap(index, "", format!(":{end}"))),
        None if is_pure => Some(
            view.symbol(subscript, "builtins.bytes").map(|bytes| around(subscript, [bytes, "([".into()], "])").into()),
        ),
        None => change(Edit::wrap(index, "", ":][:1")),
    }
}

/// What a loop binds to each item of `node`, also through `zip`.
fn loop_target(node: Node) -> Option<Node> {
    let Some(zip) = call_taking(node).filter(|&call| matches!(last_name(call), "zip" | "izip")) else {
        return node.parent().filter(|_| node.field_name() == "right")?.field("left");
    };
    let targets = loop_target(zip).filter(|targets| targets.kind().contains("pattern"))?;
    targets.named_child(positional(zip).position(|each| each == node)?)
}

fn items<'p>(node: Node<'p>, is_pure: bool, view: View<'_, 'p>) -> Outcome {
    let target = loop_target(node);
    let variable = target.filter(|target| target.is_leaf() && is_pure).and_then(|name| view.resolver.variable(name));
    if let (Some(target), Some(variable)) = (target, variable) {
        let unwraps: Option<Change> = variable
            .reached_by(target)
            .map(|name| Some(unwrapped(ord_of(name).filter(|_| variable.reaching(name).len() == 1)?, name)))
            .collect();
        if let Some(unwraps) = unwraps {
            return change(unwraps);
        }
    }
    let (name, text) = (fresh_name(node, if is_pure { "byte" } else { "at" }), node.text());
    match (is_pure, is_simple(node) && !text.contains('/')) {
        (true, _) => {
            Some(view.symbol(node, "builtins.bytes").map(|bytes| {
                around(node, ["[".into(), bytes, format!("([{name}]) for {name} in ").into()], "]").into()
            }))
        }
        (false, true) => {
            change(around(node, [format!("[{text}[{name}:{name} + 1] for {name} in range(len(").into()], "))]"))
        }
        (false, false) => {
            leftover("bytes-items", format!("{} may be text or bytes, whose items are now ints", quoted(node)))
        }
    }
}
