//! Assertions and assumptions.

mod assertions;
mod assumptions;
mod delta;
mod overloads;

use std::sync::Arc;

use portwright_engine::{Change, Edit, Node, Part, Refusal, Rule};

use super::model::{Source, names, syntax};
use super::write::{self, Outcome};

pub fn rules() -> Vec<Arc<dyn Rule>> {
    vec![assertions::rule(), assumptions::rule()]
}

/// The qualifier and the method's name in a call or a method reference.
fn callee(call: Node<'_>) -> (Option<Node<'_>>, Node<'_>) {
    match call.field("name") {
        Some(name) => (call.field("object"), name),
        None => (call.named_child(0), call.named_children().last().unwrap_or(call)),
    }
}

/// Makes `call` call `method` of `class`, with a qualifier if it had one and the class's name is free.
fn redirect(source: Source, call: Node, class: &str, method: &str) -> Outcome {
    let (qualifier, name) = callee(call);
    let is_taken = || {
        let present = source.java().class_in_scope(names::simple(class), call);
        present.is_ok_and(|present| present.is_some_and(|present| present.name() != class))
    };
    let needs_qualifier = call.kind() == "method_reference" || call.field("type_arguments").is_some();
    let Some(qualifier) = qualifier else {
        return write::replace(source, name, &format!("{{{{{class}.{method}}}}}"), &[]);
    };
    if needs_qualifier || (!matches!(qualifier.kind(), "this" | "super") && !is_taken()) {
        let renamed = (name.text() != method).then(|| Edit::replace(name, method));
        return Ok(write::replace(source, qualifier, &format!("{{{{{class}}}}}"), &[])?.and(Change::from_iter(renamed)));
    }
    let parts = write::code(source, call, &format!("{{{{{class}.{method}}}}}"), &[])?;
    Ok(Change::from(Edit::new(call.file(), call.start()..name.end(), parts)).releasing_names_in(qualifier))
}

/// Moves the first of several arguments to the end. The text between the first two goes with it.
fn move_message(arguments: &[Node]) -> Outcome {
    let (message, second, last) = (arguments[0], arguments[1], arguments[arguments.len() - 1]);
    // Jupiter could take `null` for a supplier of the message.
    if message.kind() == "null_literal" {
        return Ok(Edit::new(message.file(), message.start()..second.start(), []).into());
    }
    let mut changed = message.descendants().filter_map(syntax::assigned).map(Node::text);
    let is_read = |name: &str| arguments[1..].iter().flat_map(|it| it.descendants()).any(|node| node.text() == name);
    if let Some(variable) = changed.find(|name| is_read(name)) {
        let reason = format!("the message changes `{variable}`, and Jupiter would evaluate it last");
        return Err(Refusal::new("message-has-effect", reason));
    }
    let parts = [second.start()..last.end(), message.end()..second.start(), message.range()].map(Part::Kept);
    Ok(Edit::new(message.file(), message.start()..last.end(), parts).enclosing().into())
}
