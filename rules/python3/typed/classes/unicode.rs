use std::sync::Arc;

use portwright_engine::language::python::Class;
use portwright_engine::language::python::types::{last_name, positional, receiver};
use portwright_engine::{Change, Edit, Meta, Node, Rule, Safety};

use super::owner;
use crate::python3::typed::rule::{Outcome, View, as_attribute, change, leftover, on_names};
use crate::python3::writing::{is_docstring, rename};

pub(super) fn rule() -> Arc<dyn Rule> {
    let meta = Meta::new(
        "unicode-method",
        Safety::Review,
        "`__unicode__` is `__str__`, in place of one that only encoded its result.",
    )
    .corner("`str()` of an instance of a class that had only `__unicode__` now gives that text too.")
    .examples(include_str!("unicode.examples.yml"));
    on_names(meta, &["__unicode__"], check)
}

/// The value of a method that is one `return`, without any `encode` or `decode` round it.
fn result(method: Node) -> Option<Node> {
    let mut statements = method.field("body")?.named_children().filter(|&statement| !is_docstring(statement));
    let only = statements.next().filter(|first| first.kind() == "return_statement" && statements.next().is_none())?;
    let mut value = only.named_child(0)?;
    while value.kind() == "call" {
        value = match last_name(value) {
            "encode" | "decode" => receiver(value)?,
            "smart_str" | "force_bytes" => positional(value).next()?,
            _ => break,
        };
    }
    Some(value)
}

/// Whether a method gives what this other one does.
fn repeats(method: Node, builtin: &str) -> bool {
    result(method).is_some_and(|value| {
        [format!("{builtin}(self)"), format!("self.__{builtin}__()")].iter().any(|call| call == value.text())
    })
}

/// Whether a class's `__unicode__` becomes its `__str__`.
fn is_renamed(class: Class) -> bool {
    let asks_str = class
        .own_method("__unicode__")
        .is_some_and(|method| method.text().contains("str(self)") || method.text().contains("__str__"));
    let is_once = |name| {
        class.own(name).is_some_and(|variable| variable.bindings().len() == 1 && variable.uses().next().is_none())
    };
    let gives_way = |method: Node| {
        let is_plain = method.parent().and_then(Node::parent) == Some(class.node()) && is_once("__str__");
        is_plain
            && (repeats(method, "unicode")
                || result(method).is_some_and(|own| {
                    class.own_method("__unicode__").and_then(result).is_some_and(|other| other.text() == own.text())
                }))
    };
    class.own("__unicode__").is_some()
        && !asks_str
        && (class.own("__str__").is_none() || class.own_method("__str__").is_some_and(gives_way))
}

/// Whether `node` is in a `__str__` that this rule deletes.
pub(in crate::python3::typed) fn is_merged<'p>(node: Node<'p>, view: View<'_, 'p>) -> bool {
    let name = node.ancestor(&["function_definition"]).and_then(|method| method.field("name"));
    name.filter(|name| name.text() == "__str__").and_then(|name| owner(name, view)).is_some_and(is_renamed)
}

fn check<'p>(name: Node<'p>, view: View<'_, 'p>) -> Outcome {
    if let Some((object, _)) = as_attribute(name) {
        let found = view.types.of(object);
        let mut known = found
            .objects
            .iter()
            .filter_map(|object| Some(view.types.class(object.place())?.find("__unicode__")?.0))
            .peekable();
        let is_gone = if known.peek().is_some() {
            known.all(is_renamed)
        } else {
            view.types.classes_with("__unicode__").all(is_renamed)
        };
        return (is_gone && !is_merged(name, view)).then(|| Ok(rename(name, "__str__").into()));
    }
    let class = owner(name, view)?;
    if !is_renamed(class) {
        let (text, native) = (class.own_method("__unicode__")?, class.own_method("__str__")?);
        let is_related = [text, native].iter().any(|method| {
            ["unicode(self)", "str(self)", ".__unicode__", ".__str__"].iter().any(|call| method.text().contains(call))
        });
        let is_same = result(text).zip(result(native)).is_some_and(|(a, b)| a.text() == b.text());
        return (!is_related && !is_same).then(|| {
            leftover("two-texts", "`__str__` and `__unicode__` differ, and only `__str__` is called now; merge them")
        })?;
    }
    let present = Class::new(view.resolver, view.resolver.variable(name)?.scope().node())?;
    let removal = present
        .own_method("__str__")
        .filter(|_| view.resolver.variable(name).is_some_and(|own| own.first_binding().name == name))
        .map(remove);
    change(Change::from_iter([rename(name, "__str__")].into_iter().chain(removal)))
}

/// Deletes a method with the blank lines before it, or after it if it comes first.
fn remove(method: Node) -> Edit {
    let text = method.tree().text();
    let last = method.descendants().rev().find(|node| node.is_leaf() && !node.is_extra()).unwrap_or(method);
    let range = match method.previous_named_sibling() {
        Some(_) => text.line_end(text[..method.start()].trim_end().len())..text.line_end(last.end()),
        None => method.start()..text.len() - text[text.line_end(last.end())..].trim_start().len(),
    };
    Edit::new(method.file(), range, [])
}
