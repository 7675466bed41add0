use std::sync::Arc;

use portwright_engine::language::python::types::{Kinds, call_of, keyword, positional};
use portwright_engine::{Meta, Node, Rule, Safety};

use super::ordering::FAMILIES;
use crate::python3::typed::rule::{Outcome, View, appended, as_attribute, change, leftover, on_names, quoted};

const NONE_FIRST: &str = "key=lambda item: (item is not None, item)";

pub(super) fn rule() -> Arc<dyn Rule> {
    let message = "`None`, dictionaries and values of different types can no longer be sorted.";
    let meta = Meta::new("sorted-items", Safety::Safe, message)
        .corner("Only items whose types are known count, and not what is inside them.")
        .examples(include_str!("sorted_items.examples.yml"));
    on_names(meta, &["sorted", "sort", "min", "max"], check)
}

fn check<'p>(name: Node<'p>, view: View<'_, 'p>) -> Outcome {
    let (call, items) = if name.text() == "sort" {
        let (list, method) = as_attribute(name)?;
        let call = call_of(method).filter(|&call| positional(call).next().is_none())?;
        (call, Some(list).filter(|&list| view.types.of(list).may_be(Kinds::LIST))?)
    } else {
        let call = view.builtin_call(name).filter(|&call| positional(call).count() == 1)?;
        (call, positional(call).next()?)
    };
    let has_splat = call.field("arguments")?.named_children().any(|each| each.kind().ends_with("_splat"));
    if has_splat || keyword(call, "cmp").is_some() {
        return None;
    }
    let key = keyword(call, "key");
    let found = match key {
        Some(key) => view.types.of(key.field("body").filter(|_| key.kind() == "lambda")?),
        None => view.types.of_each(items),
    };
    // What different callers pass is not in one list.
    let is_mixed = !found.is_presumed && FAMILIES.iter().filter(|&&kinds| found.may_be(kinds)).count() > 1;
    let what = match () {
        () if found.may_be(Kinds::DICT) => "dictionaries",
        () if is_mixed => "values of different types",
        () if !found.may_be(Kinds::NONE) => return None,
        () => match appended(call, NONE_FIRST).filter(|_| key.is_none()) {
            Some(edit) => return change(edit),
            None => "`None`",
        },
    };
    leftover("mixed-ordering", format!("ordering {} may compare {what}; give a `key` that has an order", quoted(items)))
}
