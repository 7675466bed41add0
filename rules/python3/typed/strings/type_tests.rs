use std::sync::Arc;

use portwright_engine::language::python::types::{Kinds, TypeTest, call_taking, last_name, positional};
use portwright_engine::{Edit, Meta, Node, Rule, Safety};

use crate::python3::typed::rule::{Outcome, View, change, on_names};
use crate::python3::writing::rename;

pub(super) fn rule() -> Arc<dyn Rule> {
    let meta = Meta::new("str-tests", Safety::Review, "A test for `str` that meant bytes is a test for `bytes`.")
        .corner("Text that was a `str` now takes the branch of `unicode`.")
        .examples(include_str!("type_tests.examples.yml"));
    on_names(meta, &["str"], check)
}

/// The `x` of `assertIsInstance(x, str)` and of `assertEqual(type(x), str)`.
fn asserted_subject(class: Node) -> Option<Node> {
    let first = class.previous_named_sibling()?;
    match last_name(call_taking(class)?) {
        "assertIsInstance" => Some(first),
        assertion if assertion.contains("Equal") && last_name(first) == "type" => positional(first).next(),
        _ => None,
    }
}

fn check<'p>(name: Node<'p>, view: View<'_, 'p>) -> Outcome {
    let test = TypeTest::naming(name)
        .filter(|test| test.listed().iter().all(|class| !matches!(class.text(), "unicode" | "bytes" | "basestring")));
    let subject = test.map(|test| test.subject).or_else(|| asserted_subject(name))?;
    if !view.resolver.is_builtin(name) {
        return None;
    }
    let found = Some(subject)
        .filter(|&subject| view.types.may_be_bytes(subject))
        .map(|subject| view.types.of(subject))
        .unwrap_or_default();
    if test.is_some_and(TypeTest::str_means_bytes) || (found.may_be(Kinds::BYTES) && !found.may_be(Kinds::NATIVE)) {
        return Some(view.symbol(name, "builtins.bytes").map(|bytes| rename(name, bytes).into()));
    }
    let is_isinstance = test.map_or(call_taking(subject) == call_taking(name), |test| test.node.kind() == "call");
    match (found.may_be(Kinds::BYTES), test.is_some_and(|test| test.classes != name)) {
        (true, true) => change(Edit::replace(name, "str, bytes")),
        (true, false) if is_isinstance => change(rename(name, "(str, bytes)")),
        _ => None,
    }
}
