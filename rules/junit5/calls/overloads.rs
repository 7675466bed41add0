//! Jupiter has many more overloads than JUnit 4. These edits keep a call, and the call round it, meaning the same.

use portwright_engine::language::java::{Primitive, Type};
use portwright_engine::{Change, Edit, Node};

use crate::junit5::model::{Source, syntax};

pub fn is_floating(found: &Type) -> bool {
    matches!(found.primitive(), Some(Primitive::Float | Primitive::Double))
}

/// Whether a call gives whatever type is asked for, so that the overload decides what it is cast to.
pub fn is_open(source: Source, value: Node) -> bool {
    let is_call = value.kind() == "method_invocation" && value.field("type_arguments").is_none();
    let method = is_call.then(|| source.java().target(value).ok()).flatten().filter(|method| method.is_generic());
    method.is_some_and(|method| {
        let is_result = |other: &Type| *other == method.result;
        matches!(method.result, Type::Variable(_)) && !method.parameters.iter().any(|it| it.mentions(&is_result))
    })
}

/// A cast, if JUnit 4 compared the two values as objects and Jupiter might compare them as numbers.
pub fn keep_comparing_objects(source: Source, values: [Node; 2]) -> Option<Edit> {
    let types = values.map(|value| source.java().type_of(value).ok());
    let is_open = values.map(|value| is_open(source, value));
    let changes = |this: usize| {
        let (own, other) = (types[this].as_ref(), types[1 - this].as_ref());
        let other_box = other.and_then(Type::unboxed);
        match own.and_then(Type::primitive) {
            _ if is_open[this] => is_open[1 - this] || other == Some(&Type::Null) || other_box.is_some(),
            Some(_) if other == Some(&Type::Null) => true,
            // JUnit 4 widens whole numbers too.
            Some(primitive) => {
                let has_fraction = [own, other]
                    .into_iter()
                    .flatten()
                    .any(|found| matches!(found.unboxed(), Some(Primitive::Float | Primitive::Double)));
                has_fraction && (other.is_none() || other_box.is_some_and(|other| other != primitive))
            }
            None => false,
        }
    };
    let value = values[(0..2).find(|&this| changes(this))?];
    // `(Object) -1.0` would be a subtraction.
    let is_primary = value.tree().language().is_primary(value);
    Some(if is_primary { Edit::wrap(value, "(Object) ", "") } else { Edit::wrap(value, "(Object) (", ")") })
}

/// Jupiter's `fail` has a result, so as the body of a lambda it fits a `Callable` as well as a `Runnable`.
pub fn keep_lambda_void(source: Source, fail: Node) -> Change {
    let lambda = fail.parent().filter(|parent| parent.kind() == "lambda_expression");
    let is_chosen_by_it = lambda.is_some_and(|lambda| may_choose_overload(source, lambda));
    Change::from_iter(is_chosen_by_it.then(|| Edit::wrap(fail, "{ ", "; }")))
}

/// Whether `function` is an argument of a method that has, or may have, overloads with as many parameters.
fn may_choose_overload(source: Source, function: Node) -> bool {
    let Some(call) = function.parent().filter(|list| list.kind() == "argument_list").and_then(Node::parent) else {
        return false;
    };
    let java = source.java();
    let overloads = java.target(call).and_then(|target| match call.kind() {
        "method_invocation" => java.methods(&target.owner, target.name()),
        _ => Ok(java.declared_members(&target.owner)?.into_iter().filter(|it| it.name() == target.name()).collect()),
    });
    let count = syntax::arguments(call).len();
    overloads.ok().is_none_or(|all| all.iter().filter(|it| it.parameters.len() == count).count() > 1)
}
