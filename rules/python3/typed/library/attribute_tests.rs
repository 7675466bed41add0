use std::sync::Arc;

use portwright_engine::language::python::types::{Kinds, positional};
use portwright_engine::{Edit, Meta, Node, Rule, Safety};

use crate::python3::literal::Literal;
use crate::python3::typed::rule::{Outcome, View, around, change, is_simple, leftover, on_names, quoted};

pub(super) fn rule() -> Arc<dyn Rule> {
    let message = "Strings have `__iter__`, dictionaries have no `iteritems` and iterators no `next`, so `hasattr` asks another way.";
    let meta = Meta::new("attribute-tests", Safety::Review, message)
        .corner("An object that has only the old method no longer passes the test.")
        .examples(include_str!("attribute_tests.examples.yml"));
    on_names(meta, &["hasattr", "getattr"], check)
}

fn check<'p>(function: Node<'p>, view: View<'_, 'p>) -> Outcome {
    let call = view.builtin_call(function)?;
    let (subject, name) = (positional(call).next()?, Literal::of(positional(call).nth(1)?)?);
    let is_test = function.text() == "hasattr";
    let new = match name.body {
        "__iter__" if is_test || positional(call).count() == 3 => return iterable(call, subject, is_test, view),
        _ if !is_test => return None,
        "iteritems" | "iterkeys" | "itervalues" => &name.body["iter".len()..],
        "has_key" => "keys",
        // A linked node has a `next` that is no method.
        "next" if !view.types.reads_of("next").any(|read| read.field_name() != "function" && !read.is_leaf()) => {
            "__next__"
        }
        _ => return None,
    };
    let asks_both = call.ancestor(&["block", "module"])?.text().contains(&format!("{}{new}{0}", name.quotes()));
    let lacks_new = view
        .types
        .classes_with(name.body)
        .any(|class| name.body != "next" && class.find(new).is_none() && class.is_self_contained());
    match (asks_both, lacks_new) {
        (true, _) => None,
        (_, true) => {
            leftover("dict-or-look-alike", format!("a dictionary no longer has `{}`; test for `{new}` too", name.body))
        }
        _ => change(Edit::text(call.file(), name.place(0..name.body.len()), new)),
    }
}

fn iterable<'p>(call: Node<'p>, subject: Node<'p>, is_test: bool, view: View<'_, 'p>) -> Outcome {
    let found = view.types.of(subject);
    let holder = call.ancestors().find(|outer| !matches!(outer.kind(), "boolean_operator" | "not_operator"))?;
    let condition = holder.field("condition").unwrap_or(holder).text();
    let is_handled = condition.contains(&format!("not isinstance({}, ", subject.text()));
    if is_handled || !(found.may_be(Kinds::STRINGS | Kinds::UNKNOWN) || found.is_presumed) {
        return None;
    }
    let scope = view.resolver.scopes(call)?.scope_at(call);
    if !is_test || !is_simple(subject) || ["str", "bytes"].iter().any(|name| scope.lookup(name).is_some()) {
        return leftover(
            "iterable-string",
            format!("if {} is a string, it now has `__iter__`; exclude strings", quoted(subject)),
        );
    }
    let stands_alone = call.field_name() == "condition"
        || matches!(
            call.parent()?.kind(),
            "boolean_operator" | "assignment" | "return_statement" | "parenthesized_expression"
        );
    let (open, close) = if stands_alone { ("", "") } else { ("(", ")") };
    change(around(call, [open.into()], format!(" and not isinstance({}, (str, bytes)){close}", subject.text())))
}
