use std::sync::Arc;

use portwright_engine::language::python::types::{Kinds, Type};
use portwright_engine::{Change, Edit, Literals, Meta, Node, Rule, Safety};

use crate::python3::typed::rule::{Outcome, View, change, on_nodes, quoted};
use crate::python3::writing::ungrouped;

pub(super) fn rule() -> Arc<dyn Rule> {
    let meta = Meta::new("division", Safety::Safe, "`/` of two integers no longer rounds down; `//` does.")
        .corner("Where the types come from the project's own calls or from how the values are used, another caller may pass a float. Such edits are graded review.").examples(include_str!("division.examples.yml"));
    on_nodes(meta, &["binary_operator", "augmented_assignment"], Literals::any_text(["/"]), check)
}

/// Whether each term is an integer wherever it is known, or is used as only an integer can be.
fn seems_int(node: Node, view: View) -> bool {
    let node = ungrouped(node);
    match node.field("operator").map(Node::kind) {
        Some("+" | "-" | "*" | "%" | "//" | "/") => node.named_children().all(|term| seems_int(term, view)),
        _ => view.types.of(node).may_be(Kinds::INT) || view.types.must_be_int(node),
    }
}

fn is(operation: Node, operator: &str, value: &str) -> bool {
    operation.field("operator").is_some_and(|own| own.kind().trim_end_matches('=') == operator)
        && operation.field("right").is_some_and(|own| own.text() == value)
}

/// `(n + 7) / 8`, which means nothing unless `/` rounds down.
fn rounds_up([left, right]: [Node; 2]) -> bool {
    right.text().parse::<i64>().is_ok_and(|n| n > 2 && is(ungrouped(left), "+", &(n - 1).to_string()))
}

/// `n / 8 * 8`, and `n / 8` beside `n % 8`.
fn is_integer_idiom(node: Node, [left, right]: [Node; 2]) -> bool {
    let divisor = right.text();
    let rounds_down = node
        .ancestors()
        .find(|outer| outer.kind() != "parenthesized_expression")
        .is_some_and(|outer| is(outer, "*", divisor));
    let takes_rest =
        |other: Node| is(other, "%", divisor) && other.field("left").is_some_and(|own| own.text() == left.text());
    // Only the code nearby is searched, so that a long function does not cost its square.
    const NEARBY: usize = 4000;
    let function = node.ancestor(&["function_definition"]);
    let text = node.tree().text();
    let start = function.map_or(node.start(), |own| own.start().max(node.start().saturating_sub(NEARBY)));
    let end = function.map_or(node.start(), |own| own.end().min(node.end() + NEARBY));
    let mut signs = memchr::memchr_iter(b'%', &text.as_bytes()[start..end]).map(|at| start + at);
    rounds_down || signs.any(|at| node.tree().covering(at..at + 1).parent().is_some_and(takes_rest))
}

fn check<'p>(node: Node<'p>, view: View<'_, 'p>) -> Outcome {
    let operator = node.field("operator").filter(|operator| matches!(operator.kind(), "/" | "/="))?;
    if view.resolver.scopes(node)?.has_future("division") {
        return None;
    }
    let operands = [node.field("left")?, node.field("right")?];
    let is_unchanged =
        |side: &Type| side.is(Kinds::FLOAT | Kinds::EXACT | Kinds::OBJECT | Kinds::TIMEDELTA | Kinds::STRINGS);
    // The right side is often a literal, which settles it.
    let right = Some(view.types.of(operands[1])).filter(|right| !is_unchanged(right))?;
    let left = Some(view.types.of(operands[0])).filter(|left| !is_unchanged(left))?;
    let floors = |safety| change(Change::from(Edit::replace(operator, format!("/{}", operator.text()))).graded(safety));
    if left.is(Kinds::INT) && right.is(Kinds::INT) {
        return floors(if left.is_presumed || right.is_presumed { Safety::Review } else { Safety::Safe });
    }
    let result = if node.kind() == "binary_operator" { node } else { operands[0] };
    let doubtful: Vec<_> =
        operands.into_iter().zip([&left, &right]).filter(|(_, found)| !found.is(Kinds::INT)).collect();
    let has_fraction = [&left, &right].iter().any(|found| found.may_be(Kinds::FLOAT | Kinds::EXACT | Kinds::TIMEDELTA));
    let seems_whole =
        || is_integer_idiom(node, operands) || doubtful.iter().all(|(operand, _)| seems_int(*operand, view));
    if view.types.must_be_int(result) || rounds_up(operands) || (!has_fraction && seems_whole()) {
        return floors(Safety::Review);
    }
    let (first, found) = doubtful[0];
    let reason = match found.may_be(Kinds::INT) && found.may_be(Kinds::FLOAT | Kinds::EXACT | Kinds::OBJECT) {
        true => format!(
            "{} is an integer on only some paths; decide whether those should still round down, with `//`",
            quoted(first)
        ),
        false => format!("the type of {} is not known; write `//` if both sides are integers", quoted(first)),
    };
    view.undecided(&doubtful.iter().map(|(operand, _)| *operand).collect::<Vec<_>>(), "int-or-float", reason)
}
