use std::sync::Arc;

use portwright_engine::language::python::types::Kinds;
use portwright_engine::{Change, Meta, Node, Refusal, Rule, Safety};

use super::{definer, owner};
use crate::python3::typed::rule::{Outcome, View, as_attribute, change, leftover, on_names};
use crate::python3::writing::{called_name, rename, ungrouped};

const RENAMED: [(&str, &str); 5] = [
    ("__nonzero__", "__bool__"),
    ("__div__", "__truediv__"),
    ("__rdiv__", "__rtruediv__"),
    ("__idiv__", "__itruediv__"),
    ("__long__", "__int__"),
];
const IGNORED: [(&str, &str); 3] = [
    ("__coerce__", "convert the other operand in each operator's method"),
    ("__hex__", "`hex()` uses `__index__`"),
    ("__oct__", "`oct()` uses `__index__`"),
];

pub(super) fn rule() -> Arc<dyn Rule> {
    let meta = Meta::new(
        "special-methods",
        Safety::Safe,
        "`__nonzero__` is `__bool__`, `__div__` is `__truediv__` and `__long__` is `__int__`.",
    )
    .examples(include_str!("renamed.examples.yml"));
    on_names(meta, &[RENAMED.map(|(old, _)| old).as_slice(), &IGNORED.map(|(old, _)| old)].concat(), check)
}

fn check<'p>(name: Node<'p>, view: View<'_, 'p>) -> Outcome {
    let old = name.text();
    if let Some((_, advice)) = IGNORED.iter().find(|(ignored, _)| *ignored == old) {
        definer(name, view).filter(|class| old == "__coerce__" || class.find("__index__").is_none())?;
        return leftover("ignored-method", format!("Python 3 never calls `{old}`; {advice}"));
    }
    let new = RENAMED.iter().find(|(known, _)| *known == old)?.1;
    if let Some((object, _)) = as_attribute(name) {
        let found = view.types.of(object);
        let is_floored = old.contains("div") && (found.is(Kinds::INT) || matches!(object.text(), "int" | "long"));
        let keeps_old = found
            .classes()
            .filter_map(|class| view.types.class(class)?.find(old))
            .any(|(class, _)| class.own(new).is_some());
        return (!keeps_old)
            .then(|| Ok(rename(name, if is_floored { new.replace("true", "floor") } else { new.to_owned() }).into()));
    }
    owner(name, view).filter(|class| class.own(new).is_none())?;
    let renamed = Change::from(rename(name, new));
    let method = name.parent().filter(|parent| parent.kind() == "function_definition" && new == "__bool__");
    let Some(body) = method.and_then(|method| method.field("body")) else { return change(renamed) };
    // `__nonzero__` could return any integer.
    let returns = body
        .descendants_where(|node| node.kind() != "function_definition")
        .filter(|node| node.kind() == "return_statement");
    let mut loose = returns.filter_map(|statement| statement.named_child(0)).filter(|&value| !is_bool(value));
    Some(loose.try_fold(renamed, |change, value| {
        let edit = match value.text() {
            "0" => rename(value, "False").into(),
            "1" => rename(value, "True").into(),
            _ => view.call("builtins.bool", value)?,
        };
        Ok::<_, Refusal>(change.and(edit))
    }))
}

fn is_bool(value: Node) -> bool {
    let value = ungrouped(value);
    match value.kind() {
        "boolean_operator" => value.named_children().all(is_bool),
        "call" => {
            matches!(called_name(value), "bool" | "any" | "all" | "isinstance" | "hasattr" | "__nonzero__" | "__bool__")
        }
        kind => matches!(kind, "true" | "false" | "not_operator" | "comparison_operator"),
    }
}
