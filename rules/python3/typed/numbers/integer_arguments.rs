use std::sync::Arc;

use portwright_engine::language::python::types::{Kinds, keyword, last_name, literal, positional};
use portwright_engine::{Change, Literals, Meta, Node, Rule, Safety};

use crate::python3::typed::rule::{Outcome, View, on_nodes};

const FIELDS: [&str; 7] = ["year", "month", "day", "hour", "minute", "second", "microsecond"];
const FUNCTIONS: [&str; 7] = ["date", "datetime", "time", "randint", "randrange", "factorial", "pack"];

pub(super) fn rule() -> Arc<dyn Rule> {
    let message = "`datetime`, `random`, `struct` and `%x` no longer turn a `Decimal` or a float into an int.";
    let meta = Meta::new("integer-arguments", Safety::Safe, message)
        .corner("`random` and `factorial` refused a float with a fraction, which `int` now cuts off.")
        .examples(include_str!("integer_arguments.examples.yml"));
    on_nodes(meta, &["call", "binary_operator"], Literals::any_text(FUNCTIONS.into_iter().chain(["%"])), check)
}

/// The arguments that Python 2 turned into ints.
fn converted<'p>(call: Node<'p>, view: View<'_, 'p>) -> Option<Vec<Node<'p>>> {
    let function = call.field("function").filter(|_| FUNCTIONS.contains(&last_name(call)))?;
    let fields = |names: &[&str]| {
        positional(call).take(names.len()).chain(names.iter().filter_map(|name| keyword(call, name))).collect()
    };
    match view.resolver.full_name(function)?.as_str() {
        "datetime.date" | "datetime.datetime" => Some(fields(&FIELDS)),
        "datetime.time" => Some(fields(&FIELDS[3..])),
        "random.randint" | "random.randrange" | "math.factorial" => Some(positional(call).collect()),
        "struct.pack" => {
            let format = literal::content(positional(call).next()?)?;
            let codes = literal::packed_codes(format).map(|code| "bBhHiIlLqQ".contains(code));
            Some(positional(call).skip(1).zip(codes).filter_map(|(value, is_int)| is_int.then_some(value)).collect())
        }
        _ => None,
    }
}

fn check<'p>(node: Node<'p>, view: View<'_, 'p>) -> Outcome {
    let operands = match node.kind() {
        "call" => converted(node, view)?,
        _ => (literal::formatted(node).into_iter())
            .filter_map(|(value, letter)| matches!(letter, 'x' | 'X' | 'o').then_some(value))
            .collect(),
    };
    let is_fractional = |&operand: &Node| {
        let found = view.types.of(operand);
        found.may_be(Kinds::FLOAT | Kinds::EXACT) && !found.may_be(Kinds::STRINGS | Kinds::TUPLE)
    };
    let mut changes = operands.into_iter().filter(is_fractional).map(|operand| view.call("builtins.int", operand));
    let first = changes.next()?;
    Some(changes.fold(first, |all, next| -> Result<Change, _> { Ok(all?.and(next?)) }))
}
