use std::sync::Arc;

use portwright_engine::language::python::types::{Kinds, Type};
use portwright_engine::rule::example::Example;
use portwright_engine::{Change, Edit, Literals, Meta, Node, Rule, Safety};

use crate::python3::typed::rule::{Outcome, TypedRule, View, change, quoted};

pub(super) fn rule() -> Arc<dyn Rule> {
    let meta = Meta::new("division", Safety::Safe, "`/` of two integers no longer rounds down; `//` does.")
        .corner("Where the types come from the project's own calls, another caller may pass a float. Such edits are graded review.")
        .example(Example::rewrites("n = 45\nn /= 10\na = 7 / 2 * 3.0, len(b) / n\n", "n = 45\nn //= 10\na = 7 // 2 * 3.0, len(b) // n\n"))
        .example(Example::rewrites("def half(n):\n    return n / 2\nhalf(3)\n", "def half(n):\n    return n // 2\nhalf(3)\n"))
        .example(Example::rewrites("def f(s, n):\n    return s[:n / 2], '-' * (n / 3)\n", "def f(s, n):\n    return s[:n // 2], '-' * (n // 3)\n"))
        .example(Example::unchanged("def f(n):\n    return n / 2.0, float(n) / 2, 3.0 * 7 / 2\n"))
        .example(Example::unchanged("from __future__ import division\na = 7 / 2\n"))
        .example(Example::leftover("def half(n):\n    return n / 2\n"))
        .example(Example::leftover("def half(n):\n    return n / 2\nhalf(3), half(3.0)\n"));
    TypedRule::on_nodes(meta, &["binary_operator", "augmented_assignment"], Literals::any_text(["/"]), check)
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
    let is_used_as_int = |(operand, found): &(Node, &Type)| {
        !found.may_be(Kinds::FLOAT | Kinds::EXACT) && view.types.must_be_int(*operand)
    };
    if view.types.must_be_int(result) || doubtful.iter().all(is_used_as_int) {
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
