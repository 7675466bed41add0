use std::sync::Arc;

use portwright_engine::language::python::types::{Kinds, call_taking, last_name, positional};
use portwright_engine::{Change, Meta, Node, Refusal, Rule, Safety};

use crate::python3::typed::rule::{Outcome, View, appended, around, on_nodes};
use crate::python3::writing::{rename, ungrouped, values};

pub(super) fn rule() -> Arc<dyn Rule> {
    let meta = Meta::new(
        "float-text",
        Safety::Review,
        "`str` and `print` gave twelve digits of a float, and now give all.",
    )
    .corner("Only a float that is surely computed keeps its twelve digits. Drop the edit if more digits do no harm.")
    .examples(include_str!("float_text.examples.yml"));
    on_nodes(meta, &["identifier", "print"], portwright_engine::Literals::any_word(["str", "print"]), check)
}

/// Whether a value is a float that arithmetic may have given more than twelve digits.
fn is_long_float<'p>(node: Node<'p>, view: View<'_, 'p>) -> bool {
    let is_computed = |value: Node| match ungrouped(value) {
        value if value.kind() == "call" => !matches!(last_name(value), "round" | "float" | "floor" | "ceil" | "len"),
        value => value.kind() == "binary_operator" && value.field("left").is_some_and(|left| left.kind() != "string"),
    };
    values(view.resolver, node).into_iter().any(is_computed)
        && Some(view.types.of(node)).is_some_and(|found| found.kinds == Kinds::FLOAT && !found.is_presumed)
}

fn check<'p>(word: Node<'p>, view: View<'_, 'p>) -> Outcome {
    if word.text() == "str" {
        let call = view
            .builtin_call(word)
            .filter(|&call| positional(call).next().is_some_and(|value| is_long_float(value, view)))?;
        // `Decimal(str(x))` wants the shortest digits that mean the float, which it now gets.
        if call_taking(call).is_some_and(|outer| last_name(outer) == "Decimal") {
            return None;
        }
        let digits = appended(call, "\".12\"")?;
        return Some(
            view.symbol(word, "builtins.format").map(|format| Change::from_iter([rename(word, format), digits])),
        );
    }
    let statement = word.parent().filter(|parent| parent.kind() == "print_statement")?;
    let formatted = |value| -> Result<_, Refusal> {
        Ok(around(value, [view.symbol(value, "builtins.format")?, "(".into()], ", \".12\")"))
    };
    Some(statement.fields("argument").filter(|&value| is_long_float(value, view)).map(formatted).collect())
}
