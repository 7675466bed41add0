//! The methods of `org.junit.Assert` and `junit.framework.Assert`.

use std::sync::Arc;

use portwright_engine::language::java::{Primitive, Type};
use portwright_engine::{Context, Edit, Meta, Node, Refusal, Rule, Safety};

use super::overloads::{self, is_floating, is_open};
use super::{callee, delta, move_message, redirect};
use crate::junit5::hierarchy;
use crate::junit5::model::names::{ASSERT, ASSUME};
use crate::junit5::model::{Source, syntax};
use crate::junit5::source_rule::source_rule;
use crate::junit5::write::Outcome;

const ASSERTIONS: &str = "org.junit.jupiter.api.Assertions";

pub fn rule() -> Arc<dyn Rule> {
    let message = "Jupiter's assertions take the message last and compare arrays only in `assertArrayEquals`. \
        `assertThat` is Hamcrest's.";
    let meta = Meta::new("junit5-assertions", Safety::Safe, message)
        .corner(
            "Only three kinds of call are graded review. `assertEquals` of two values of unknown type would now fail on \
            equal arrays. A value of unknown type before a floating-point third argument is taken for a number, and \
            does not compile if it is a message. A message that repeats a call of the other arguments now makes it last.",
        ).examples(include_str!("assertions.examples.yml"));
    source_rule(meta, check)
}

fn check(source: Source, context: &mut Context) {
    // The calls of one file are in doubt for one cause.
    if let Some((call, unknown)) = source.old_calls().find_map(|(call, owner)| Some((call, owner.clone().err()?)))
        && !hierarchy::has_outside_base(source)
    {
        context.report(call, Err(unknown.into()));
    }
    for (call, owner) in source.old_calls() {
        match owner {
            Ok(ASSUME) | Err(_) => {}
            Ok(owner) => context.report(call, rewrite(source, call, *owner == ASSERT)),
        }
    }
}

fn rewrite(source: Source, call: Node, is_junit4: bool) -> Outcome {
    let (name, arguments) = (callee(call).1.text(), syntax::arguments(call));
    let needed = match name {
        "assertThat" => return redirect(source, call, "org.hamcrest.MatcherAssert", name),
        "fail" => arguments.len(),
        "assertTrue" | "assertFalse" | "assertNull" | "assertNotNull" => 1,
        "assertSame" | "assertNotSame" | "assertThrows" => 2,
        "assertEquals" | "assertNotEquals" | "assertArrayEquals" if has_delta(source, &arguments)? => 3,
        "assertEquals" | "assertNotEquals" | "assertArrayEquals" => 2,
        _ => return Err(Refusal::new("no-counterpart", format!("Jupiter has no `{name}`"))),
    };
    if call.kind() == "method_reference" {
        return rewrite_reference(source, call, name);
    }
    let has_message = arguments.len() > needed && arguments.len() > 1;
    let mut change = match (name, &arguments[usize::from(has_message)..]) {
        ("assertEquals", &[expected, actual]) if is_junit4 => compare(source, call, [expected, actual])?,
        ("fail", &[message]) if message.kind() == "null_literal" => {
            redirect(source, call, ASSERTIONS, name)?.and(Edit::replace(message, ""))
        }
        ("assertTrue" | "assertFalse", &[condition]) if is_open(source, condition) => {
            redirect(source, call, ASSERTIONS, name)?.and(Edit::wrap(condition, "(boolean) ", ""))
        }
        _ => redirect(source, call, ASSERTIONS, name)?,
    };
    match (name, &arguments[usize::from(has_message)..]) {
        ("assertEquals" | "assertNotEquals", &[expected, actual]) => {
            // JUnit 4 has its own overload for two floating-point numbers that must be equal.
            let is_floating = |value| source.java().type_of(value).is_ok_and(|found| is_floating(&found));
            if !(is_junit4 && name == "assertEquals" && [expected, actual].into_iter().any(is_floating)) {
                change.edits.extend(overloads::keep_comparing_objects(source, [expected, actual]));
            }
        }
        (_, &[_, _, delta]) => change = change.and(delta::keep_from_negative(source, delta)?),
        ("fail", _) => change = change.and(overloads::keep_lambda_void(source, call)),
        _ => {}
    }
    if (has_message || name == "fail") && arguments.first().is_some_and(|message| is_open(source, *message)) {
        change = change.and(Edit::wrap(arguments[0], "(String) ", ""));
    }
    if has_message {
        change = change.and(move_message(&arguments)?);
    }
    let presumes_delta = needed == 3 && !has_message && source.java().type_of(arguments[0]).is_err();
    Ok(if presumes_delta || (has_message && shares_a_call(&arguments)) {
        change.graded(Safety::Review)
    } else {
        change
    })
}

/// Three arguments are a message and two values, or two values and a delta.
fn has_delta(source: Source, arguments: &[Node]) -> Result<bool, Refusal> {
    let [first, second, third] = arguments[..] else { return Ok(arguments.len() == 4) };
    let java = source.java();
    let is_numeric = |found: Type| found.element().unwrap_or(&found).unboxed().is_some_and(Primitive::is_numeric);
    let rules_out = |node: &Node| java.type_of(*node).is_ok_and(|found| !is_numeric(found));

    if [second, third].iter().any(rules_out) || first.kind() == "null_literal" || is_concatenation(first) {
        return Ok(false);
    }
    match java.type_of(first) {
        Ok(found) => Ok(is_numeric(found)),
        // If this were a message after all, the call would not compile on Jupiter, so no test can change unseen.
        Err(_) if java.type_of(third).is_ok_and(|found| is_floating(&found)) => Ok(true),
        Err(unknown) => Err(Refusal::new(
            "unresolved",
            format!("the first argument may be a message or a number to compare: {unknown}"),
        )),
    }
}

fn is_concatenation(node: Node) -> bool {
    node.kind() == "string_literal"
        || (node.kind() == "binary_expression" && node.named_children().any(is_concatenation))
}

/// JUnit 4's `assertEquals` of two values.
fn compare(source: Source, call: Node, values: [Node; 2]) -> Outcome {
    let types = values.map(|value| source.java().type_of(value));
    let are_all = |test: fn(&Type) -> bool| types.iter().all(|found| found.as_ref().is_ok_and(test));
    let is_object_array = |found: &Type| found.element().is_some_and(|element| element.primitive().is_none());
    if are_all(|found| found.primitive().is_some()) && types.iter().flatten().any(is_floating) {
        let reason = "without a delta JUnit 4 fails this whatever the values, and Jupiter would compare them";
        return Err(Refusal::new("always-fails", reason));
    }
    let known: Vec<_> = types.iter().flatten().collect();
    let are_arrays = !known.is_empty() && known.iter().copied().all(is_object_array);
    let change = redirect(source, call, ASSERTIONS, if are_arrays { "assertArrayEquals" } else { "assertEquals" })?;
    Ok(if known.is_empty() || (are_arrays && known.len() == 1) { change.graded(Safety::Review) } else { change })
}

/// As in `assertEquals(words.next(), 3, words.next().length())`.
fn shares_a_call(arguments: &[Node]) -> bool {
    let is_getter =
        |call: &Node| ["get", "is", "to", "size", "length"].iter().any(|verb| syntax::name(*call).starts_with(verb));
    let is_repeated =
        |call: Node| arguments[1..].iter().flat_map(|it| syntax::calls(*it)).any(|it| it.text() == call.text());
    syntax::calls(arguments[0]).filter(|call| !is_getter(call)).any(is_repeated)
}

/// A reference does not show whether a message is passed, but the interface that it stands for does.
fn rewrite_reference(source: Source, reference: Node, name: &str) -> Outcome {
    let takes_one = || {
        let call = reference.parent().and_then(Node::parent).map_or("", syntax::name);
        let expected = source.java().expected_type(reference);
        expected.map_or(call == "ifPresent", |expected| expected.is("java.util.function.Consumer"))
    };
    if name == "fail" || takes_one() {
        return redirect(source, reference, ASSERTIONS, name);
    }
    Err(Refusal::new("method-reference", format!("`{name}` may be given a message here; write a lambda that calls it")))
}
