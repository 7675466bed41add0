use std::sync::Arc;

use portwright_engine::language::python::types::{call_of, last_name, positional};
use portwright_engine::language::python::{Base, Class};
use portwright_engine::{Edit, Meta, Node, Rule, Safety};

use crate::python3::typed::rule::{Outcome, View, as_attribute, change, is_simple, on_names};

/// These are complete after `__new__`, and have the `__init__` of `object`.
const IMMUTABLE: [&str; 7] = ["float", "frozenset", "int", "long", "str", "tuple", "unicode"];

pub(super) fn rule() -> Arc<dyn Rule> {
    let message = "`object.__new__` and `object.__init__` refuse the arguments that they used to ignore.";
    let meta =
        Meta::new("object-constructors", Safety::Safe, message).examples(include_str!("constructors.examples.yml"));
    on_names(meta, &["__new__", "__init__"], check)
}

fn check<'p>(name: Node<'p>, view: View<'_, 'p>) -> Outcome {
    let (owner, method) = as_attribute(name)?;
    let (call, is_new) = (call_of(method)?, name.text() == "__new__");
    let is_super = owner.kind() == "call" && last_name(owner) == "super";
    let arguments = call.field("arguments")?;
    let kept = positional(call).next().filter(|_| is_new || !is_super);
    let mut extra = arguments.named_children().skip(usize::from(kept.is_some())).peekable();
    let (first, is_bound) = (*extra.peek()?, kept.is_some() || (is_super && !is_new));
    let ignores = |base: &str| base == "object" || (!is_new && IMMUTABLE.contains(&base));
    let reaches_object = match is_super {
        true => has_only_plain_bases(call, name.text(), view)?,
        false => view.resolver.is_builtin(owner) && ignores(owner.text()),
    };
    (reaches_object && is_bound && extra.all(is_simple)).then_some(())?;
    change(Edit::new(call.file(), kept.map_or(first.start(), Node::end)..arguments.end() - 1, []))
}

/// Whether `super()` finds the method in `object`. A mixin's finds it in whatever it is mixed with.
fn has_only_plain_bases<'p>(call: Node<'p>, method: &str, view: View<'_, 'p>) -> Option<bool> {
    let class = Class::new(view.resolver, call.ancestor(&["class_definition"])?)?;
    let mut outside = Vec::new();
    for base in class.lineage().into_iter().skip(1) {
        match base {
            Base::Class(own) if own.own(method).is_none() => {}
            Base::External(name) if name == "builtins.object" => {}
            Base::External(name) => outside.push(name),
            _ => return Some(false),
        }
    }
    let is_mixed_in = view.types.reads_of(class.name()).any(|read| {
        read.parent().is_some_and(|bases| bases.field_name() == "superclasses" && bases.named_child(1).is_some())
    });
    Some(match (method, &outside[..]) {
        ("__new__", []) => !is_mixed_in,
        ("__init__", [base]) => IMMUTABLE.contains(&base.trim_start_matches("builtins.")),
        _ => false,
    })
}
