use std::sync::Arc;

use portwright_engine::language::python::types::{call_on, last_name};
use portwright_engine::{Edit, Meta, Node, Rule, Safety};

use crate::python3::literal::Literal;
use crate::python3::typed::rule::{Outcome, View, change, leftover, on_names};

pub(super) fn rule() -> Arc<dyn Rule> {
    let meta =
        Meta::new("class-bodies", Safety::Safe, "The class body that a metaclass gets now holds `__qualname__`.")
            .examples(include_str!("class_bodies.examples.yml"));
    on_names(meta, &["__init__", "__new__"], check)
}

fn check<'p>(name: Node<'p>, view: View<'_, 'p>) -> Outcome {
    let method = name.parent().filter(|method| method.kind() == "function_definition")?;
    let mut bases = method.ancestor(&["class_definition"])?.field("superclasses")?.named_children();
    let body = method.field("parameters")?.named_child(3).filter(|body| body.is_leaf());
    let body = body.filter(|_| bases.any(|base| last_name(base) == "type" || last_name(base).contains("Meta")))?;
    let is_walked = |read: Node| {
        let whole =
            call_on(read).filter(|&call| ["keys", "items", "values"].iter().any(|all| last_name(call).ends_with(all)));
        whole.is_some()
            || read.field_name() == "right" && read.parent().is_some_and(|outer| outer.kind().starts_with("for_"))
    };
    view.resolver.variable(body)?.uses().find(|&read| is_walked(read))?;
    let text = method.text();
    let listed = method.descendants().filter_map(Literal::of).find(|literal| {
        literal.body == "__module__"
            && literal.node.parent().is_some_and(|list| matches!(list.kind(), "tuple" | "list" | "set"))
    });
    // Code that picks members by their look also passes over the new one.
    let picks = ["startswith(", "isinstance(", "callable(", "hasattr(", "isupper(", "[0]", "[:2]", "inspect."];
    match listed {
        _ if text.contains("__qualname__") => None,
        Some(module) => change(Edit::insert_after(module.node, format!(", {0}__qualname__{0}", module.quotes()))),
        None if picks.iter().any(|test| text.contains(test)) => None,
        None => leftover("class-body", format!("`{}` now also holds `__qualname__`; pass over it", body.text())),
    }
}
