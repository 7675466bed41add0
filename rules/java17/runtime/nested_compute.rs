//! A `HashMap` that is changed from inside its own `computeIfAbsent`.

use std::sync::Arc;

use portwright_engine::language::java::Resolver;
use portwright_engine::{Answer, Literals, Meta, Node, Rule};

use crate::java17::common::rule::on_nodes;
use crate::java17::common::{syntax, variables};

pub fn rule() -> Arc<dyn Rule> {
    let message = "Since Java 9 a HashMap throws ConcurrentModificationException if the function of \
     computeIfAbsent adds to it; use get and put.";
    let meta =
        Meta::detector("nested-compute-if-absent", message).examples(include_str!("nested_compute.examples.yml"));
    on_nodes(meta, &["method_invocation"], Literals::any_word(["computeIfAbsent"]), move |call, context| {
        if syntax::name(call) == "computeIfAbsent" && reenters(Resolver::new(context.project()), call).unwrap_or(false)
        {
            context.leftover(call, "nested-compute", message);
        }
    })
}

fn reenters(java: Resolver, call: Node) -> Option<bool> {
    let (map, function) = (call.field("object")?, *syntax::arguments(call).get(1)?);
    let method = call.ancestor(&["method_declaration"]);
    let adds = |inner: Node| match inner.field("object") {
        Some(object) if object.kind() != "this" => {
            object.text() == map.text()
                && matches!(syntax::name(inner), "put" | "putIfAbsent" | "computeIfAbsent" | "remove")
        }
        _ => method.is_some_and(|method| {
            syntax::name(inner) == syntax::name(method)
                && java.target(inner).is_ok_and(|target| java.target(method) == Ok(target))
        }),
    };
    // What a nested lambda or class does may happen later.
    let mut now = function
        .descendants_where(|node| node == function || !matches!(node.kind(), "lambda_expression" | "class_body"));
    if !now.any(|inner| inner.kind() == "method_invocation" && adds(inner)) {
        return Some(false);
    }
    let created = variables::declaration_of(java, map).and_then(|declarator| declarator.field("value")).unwrap_or(map);
    Some(java.is_a(&java.type_of(created).ok()?, "java.util.HashMap") == Answer::Yes)
}
