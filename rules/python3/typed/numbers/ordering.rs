use std::sync::Arc;

use portwright_engine::language::python::types::{Kinds, Type, last_name, receiver};
use portwright_engine::language::python::{BindingKind, ScopeKind};
use portwright_engine::{Edit, Literals, Meta, Node, Rule, Safety};

use crate::python3::typed::rule::{Outcome, View, change, conditional, is_simple, leftover, on_nodes, quoted};
use crate::python3::writing::{is_positional, is_target};

pub(super) fn rule() -> Arc<dyn Rule> {
    let meta = Meta::new(
        "mixed-ordering",
        Safety::Safe,
        "Values of different types have no order. `None` came before all others.",
    )
    .examples(include_str!("ordering.examples.yml"));
    on_nodes(meta, &["comparison_operator", "call"], Literals::any_text(["<", ">", "max(", "min("]), check)
}

/// Whether a local variable may still hold the `None` that it was given, and nothing in its function asks.
fn is_unchecked_none<'p>(name: Node<'p>, view: View<'_, 'p>) -> bool {
    if !name.is_leaf() {
        return is_unchecked_member(name, view);
    }
    let variable = view.resolver.variable(name);
    let Some(variable) = variable.filter(|variable| variable.scope().kind() == ScopeKind::Function) else {
        return false;
    };
    let is_none = |binding: portwright_engine::language::python::Binding| {
        let default = binding
            .name
            .next_named_sibling()
            .filter(|_| binding.kind == BindingKind::Parameter && binding.name.field_name() == "name");
        binding.value().or(default).is_some_and(|value| value.kind() == "none")
    };
    variable.reaching_nearby(name).0.into_iter().any(is_none) && !variable.uses().any(asks)
}

/// Whether a mention of a value tests if it is `None`, or false.
fn asks(mention: Node) -> bool {
    let parent = mention.parent().map_or("", Node::kind);
    let is_compared =
        parent == "comparison_operator" && mention.next_named_sibling().is_some_and(|other| other.kind() == "none");
    is_compared
        || mention.field_name() == "condition"
        || matches!(parent, "not_operator" | "boolean_operator" | "conditional_expression")
}

/// The same for `self.name`, which its class sets to `None`, and for a `get` without a default.
fn is_unchecked_member<'p>(value: Node<'p>, view: View<'_, 'p>) -> bool {
    let may_be_none = match (value.kind(), receiver(value)) {
        ("attribute", Some(owner)) => owner.text() == "self" && view.types.of(value).may_be(Kinds::NONE),
        ("call", Some(table)) if last_name(value) == "get" => {
            let given: Vec<_> = value.field("arguments").into_iter().flat_map(Node::named_children).collect();
            given.len() <= 2
                && given.first().is_some_and(|&key| is_simple(key))
                && given.get(1).is_none_or(|default| default.kind() == "none")
                && is_simple(table)
                && view.types.of(table).may_be(Kinds::DICT | Kinds::UNKNOWN)
        }
        _ => false,
    };
    let is_same = |other: Node| other.range().len() == value.range().len() && other.text() == value.text();
    let is_set = |other: Node| {
        other.field_name() == "left"
            && other.parent().is_some_and(|statement| statement.end() < value.start())
            && is_target(other)
    };
    may_be_none && {
        let region = value
            .ancestor(&["function_definition"])
            .or_else(|| value.ancestors().find(|outer| outer.kind().ends_with("_statement")));
        !region.into_iter().flat_map(Node::descendants).any(|other| is_same(other) && (asks(other) || is_set(other)))
    }
}

/// Turns `a < b or b is None` round, so that the test for `None` comes first.
fn late_guard(node: Node, operands: [Node; 2]) -> Option<Edit> {
    let whole = node.parent().filter(|parent| parent.kind() == "boolean_operator" && node.field_name() == "left")?;
    let (joint, guard) = (whole.field("operator")?.kind(), whole.field("right")?);
    let tests = if joint == "or" { ["is", "=="] } else { ["is not", "!="] };
    let is_guard =
        operands.iter().any(|side| tests.iter().any(|test| guard.text() == format!("{} {test} None", side.text())));
    let between = portwright_engine::Part::Kept(node.end()..guard.start());
    is_guard.then(|| Edit::new(node.file(), whole.range(), [guard.into(), between, node.into()]).keeping_shape())
}

/// Kinds that have an order among themselves.
pub(super) const FAMILIES: [Kinds; 4] =
    [Kinds::NUMBERS, Kinds::STRINGS.with(Kinds::BYTEARRAY), Kinds::LIST, Kinds::TUPLE];

fn family(found: &Type) -> Option<usize> {
    FAMILIES.iter().position(|&kinds| found.is(kinds) && !found.is_presumed)
}

/// `max(a, b)` or `min(a, b)`, where one of the two may be `None`.
fn extreme<'p>(call: Node<'p>, view: View<'_, 'p>) -> Outcome {
    let function = call
        .field("function")
        .filter(|&name| matches!(name.text(), "max" | "min") && view.resolver.is_builtin(name))?;
    let [a, b] = call.field("arguments")?.named_children().collect::<Vec<_>>()[..] else { return None };
    let (none, other) = [(a, b), (b, a)].into_iter().find(|&(side, _)| is_unchecked_none(side, view))?;
    if function.text() == "min" || !is_simple(other) || !is_positional(other) {
        return leftover(
            "mixed-ordering",
            format!("{} may be `None`, which was less than all else; test for it", quoted(none)),
        );
    }
    change(conditional(call, format!(" if {} is not None else {}", none.text(), other.text())))
}

fn check<'p>(node: Node<'p>, view: View<'_, 'p>) -> Outcome {
    if node.kind() == "call" {
        return extreme(node, view);
    }
    let operator = node.field("operators").filter(|operator| matches!(operator.kind(), "<" | ">" | "<=" | ">="))?;
    let (left, right) = (node.named_child(0)?, node.named_child(1).filter(|right| right.end() == node.end())?);
    if let Some(edit) = late_guard(node, [left, right]) {
        return change(edit);
    }
    let (low, high) = if operator.kind().starts_with('<') { (left, right) } else { (right, left) };
    let guard = match (is_unchecked_none(low, view), is_unchecked_none(high, view)) {
        (true, false) => Some(format!("{} is None or ", low.text())),
        (false, true) => Some(format!("{} is not None and ", high.text())),
        (true, true) if operator.kind().ends_with('=') => {
            Some(format!("{} is None or {} is not None and ", low.text(), high.text()))
        }
        _ => None,
    };
    if let Some(guard) = guard {
        let is_operand =
            node.parent().is_some_and(|parent| matches!(parent.kind(), "boolean_operator" | "not_operator"));
        let (open, close) = if is_operand { ("(", ")") } else { ("", "") };
        return change(Edit::wrap(node, format!("{open}{guard}"), close));
    }
    // Inference is only asked where one side is plain to see, and is no number.
    let is_telling = |side: Node| matches!(side.kind(), "string" | "none" | "list" | "tuple");
    let (a, b) = (is_telling(left) || is_telling(right)).then(|| (view.types.of(left), view.types.of(right)))?;
    let differs =
        left.kind() == "none" || right.kind() == "none" || family(&a).zip(family(&b)).is_some_and(|(a, b)| a != b);
    differs.then(|| {
        leftover(
            "mixed-ordering",
            format!("{} and {} are of types that have no order; convert one", quoted(left), quoted(right)),
        )
    })?
}
