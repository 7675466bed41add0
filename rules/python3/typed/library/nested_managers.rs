use std::sync::Arc;

use portwright_engine::{Change, Edit, Meta, Node, Part, Rule, Safety};

use super::call_into;
use crate::python3::typed::rule::{Outcome, View, change, on_names};
use crate::python3::writing::{arguments, is_positional};

pub(super) fn rule() -> Arc<dyn Rule> {
    let meta = Meta::new(
        "nested-managers",
        Safety::Review,
        "`with` takes several managers itself; `contextlib.nested` is gone.",
    )
    .corner("Each manager is now entered before the next one is made.")
    .examples(include_str!("nested_managers.examples.yml"));
    on_names(meta, &["nested"], check)
}

fn check<'p>(name: Node<'p>, view: View<'_, 'p>) -> Outcome {
    let call = call_into("contextlib", name, view)?;
    let item = call
        .ancestors()
        .take(2)
        .find(|outer| outer.kind() == "with_item")
        .filter(|item| item.start() == call.start())?;
    let managers =
        Some(arguments(call)).filter(|all| !all.is_empty() && all.iter().all(|each| is_positional(*each)))?;
    let alias = call.parent()?.field("alias").and_then(|alias| alias.named_child(0));
    let targets: Vec<_> = alias.into_iter().flat_map(Node::named_children).collect();
    if alias.is_some_and(|alias| !matches!(alias.kind(), "tuple" | "list") || targets.len() != managers.len()) {
        return None;
    }
    // Only parentheses let the managers stay on several lines.
    let (open, close) = if call.text().contains(['\n', '\r']) { ("(", ")") } else { ("", "") };
    let mut parts = vec![Part::from(open)];
    for (index, &manager) in managers.iter().enumerate() {
        parts.extend(index.checked_sub(1).map(|before| Part::Kept(managers[before].end()..manager.start())));
        parts.push(manager.into());
        parts.extend(targets.get(index).map(|target| format!(" as {}", target.text()).into()));
    }
    parts.push(close.into());
    change(
        Change::from(Edit::new(item.file(), item.range(), parts).enclosing())
            .releasing_names_in(call.field("function")?),
    )
}
